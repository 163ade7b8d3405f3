/** Gets each die from whoever it belongs to, saves it, and only then lets it be shown. */

import { receive, roll, send, show } from "../../dice.mjs";
import { gmIds, playersOf, tokenOf } from "../../documents.mjs";
import { ID } from "../../module.mjs";
import { changed, onChange } from "../changes.mjs";
import { recipients, victimPlayers } from "../ledger/record.mjs";

/**
 * @import { Need } from "../../../shared/protocol"
 * @import { Answer, Ask } from "../../dice.mjs"
 * @import { Claim } from "../ledger/claim.mjs"
 * @import { Mugging } from "../ledger/record.mjs"
 */

/**
 * The roll that each mugging is waiting for. Calling `settle(null)` has this browser roll instead.
 * @type {Map<string, {ask: Ask, claim: Claim, settle: (answer: Answer | null) => void}>}
 */
const waits = new Map();

export function listenForRolls() {
  receive((message, sender) => {
    for (const { ask, settle } of waits.values()) {
      if (ask.user !== sender.id) continue;
      if (message.type === "here") send(ask);
      else if (message.key !== ask.key) continue;
      else if (message.type === "pass") settle(null);
      else if (message.type === "roll" && isPossible(message.total, ask.need)) settle(message);
    }
  });
  Hooks.on("userConnected", (user, connected) => {
    for (const { ask, settle } of waits.values()) if (!connected && ask.user === user.id) settle(null);
  });
  onChange(() => {
    for (const { claim, settle } of waits.values()) if (!claim.isCurrent) settle(null);
  });
}

/**
 * @param {string} id A mugging's id.
 * @returns {Ask | undefined} What this tab is waiting for.
 */
export function awaited(id) {
  return waits.get(id)?.ask;
}

/** @returns {string[]} The ids of the muggings for which this tab awaits a roll. */
export function waitingOnPlayers() {
  return [...waits.keys()];
}

/** @param {string} id A mugging's id. */
export function rollForPlayer(id) {
  waits.get(id)?.settle(null);
}

/**
 * @param {Claim} claim
 * @param {Need} need
 * @returns {Promise<{shown: Promise<void> | null}>} Resolves once the roll is saved. `shown` resolves when
 * its 3D dice have landed in this tab.
 */
export async function makeRoll(claim, need) {
  claim.check();
  const { mugging } = claim;
  const key = [mugging.id, need.name, need.dice].join(":");
  const seenBy = witnesses(mugging, need);
  const asked = playerFor(mugging, need);
  const turn = mugging.rolls.length;
  const answer =
    asked && (await wait(claim, { type: "ask", key, mugging: mugging.id, turn, need, seenBy, ...asked }));

  claim.check();
  const own = answer ? null : await roll(need.dice);
  const total = Number((answer ?? own)?.total);
  await claim.save({ rolls: [...mugging.rolls, { name: need.name, dice: need.dice, total }] });
  // Sent even if nobody was asked: an earlier tab may have left a roll window open.
  send({ type: "over", key, mugging: mugging.id, turn, tab: answer?.tab ?? null });
  return { shown: own && show(own, seenBy) };
}

/**
 * @param {Claim} claim
 * @param {Ask} ask
 * @returns {Promise<Answer | null>}
 */
function wait(claim, ask) {
  return new Promise((resolve) => {
    /** @param {Answer | null} answer */
    const settle = (answer) => {
      waits.delete(ask.mugging);
      resolve(answer);
      changed();
    };
    waits.set(ask.mugging, { ask, claim, settle });
    send(ask);
    changed();
  });
}

/**
 * @param {unknown} total
 * @param {Need} need
 */
function isPossible(total, { low, high }) {
  return Number.isInteger(total) && Number(total) >= low && Number(total) <= high;
}

/**
 * Choose who rolls, among the character's players who are online: the one who made the request, or else the
 * one whose main character it is, or else any. Null means the GM.
 * @param {Mugging} mugging
 * @param {Need} need
 * @returns {{user: string, character: string} | null}
 */
function playerFor(mugging, { by }) {
  if (by === "gm" || !game.settings.get(ID, "playersRoll")) return null;
  const token = tokenOf(by === "attacker" ? mugging.thief : mugging.victim);
  const here = playersOf(token?.actor).filter((user) => user.active);
  const user =
    here.find(({ id }) => by === "attacker" && id === mugging.author) ??
    here.find(({ character }) => character?.id === token?.actorId) ??
    here[0];
  return user && token ? { user: user.id, character: token.name } : null;
}

/**
 * Who may see a roll's 3D dice. The victim's would give away their scores, and an NPC's its weapon.
 * @param {Mugging} mugging
 * @param {Need} need
 */
function witnesses(mugging, { by }) {
  if (by === "attacker" && mugging.publicCast.weapon === null) return gmIds();
  if (by !== "victim" || mugging.audience === "gm") return recipients(mugging);
  return [...gmIds(), ...victimPlayers(mugging)];
}
