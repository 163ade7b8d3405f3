/** From approval to the card. Any step may be the last before a reload, so each can be taken again. */

import { tokenOf } from "../documents.mjs";
import { addMark, hasReceipt, setAlertness, writeValues } from "./actor-writes.mjs";
import { postCard, removeRequests } from "./cards.mjs";
import { startTimer } from "./clock.mjs";
import { engine } from "./engine.mjs";
import { forHooks, victimOf } from "./record.mjs";
import { makeRoll } from "./rolls.mjs";
import { readVictim } from "./sheets.mjs";

/** @import { Claim } from "./claim.mjs" */

/** 3D dice get this long to land before the result spoils them. In a background tab they never do. */
const ANIMATION_MS = 4000;

/**
 * @param {Claim} claim
 * @param {boolean} givingUp Write nothing more to the victim, and only say what was done.
 */
export async function strike(claim, givingUp) {
  // First, so that the player is not left with a Withdraw button that can no longer stop anything.
  await removeRequests(claim.mugging);
  if (!hasLanded(claim)) await (givingUp ? callOff(claim, "cancelled") : landBlow(claim));
  if (claim.mugging.status === "closing") return close(claim);

  if (!givingUp) await markVictim(claim);
  await publish(claim);
  await claim.save({ status: claim.mugging.timer && !givingUp ? "out" : "done", basis: "" });
  Hooks.callAll("mugging.resolved", forHooks(claim.mugging));
}

/**
 * End a request in which no blow was struck.
 * @param {Claim} claim
 */
export async function close(claim) {
  await publish(claim);
  await claim.save({ status: "done", basis: "" });
}

/** @param {Claim} claim */
function hasLanded({ mugging }) {
  const actor = victimOf(mugging);
  return Boolean(mugging.writes && actor && hasReceipt(actor, mugging.id));
}

/**
 * The victim is read afresh for every roll and once more before the write, so the blow meets them as they are.
 * @param {Claim} claim
 */
async function landBlow(claim) {
  const basis = JSON.parse(claim.mugging.basis);
  const look = () => {
    const token = tokenOf(claim.mugging.victim);
    return token?.actor?.uuid === claim.mugging.lane ? readVictim(token) : null;
  };
  /** @type {Promise<void>[]} */
  const animations = [];

  while (!hasLanded(claim)) {
    const victim = look();
    if (!victim) return callOff(claim, "gone");
    const { need, outcome, writes } = await engine().call({
      op: "strike",
      ...basis,
      ...victim,
      rolls: claim.mugging.rolls,
    });
    if (need) {
      const { shown } = await makeRoll(claim, need);
      if (shown) animations.push(shown);
      continue;
    }
    if (outcome.result === "ineligible") return callOff(claim, "ineligible", outcome);
    await Promise.race([
      Promise.all(animations.splice(0)),
      new Promise((done) => setTimeout(done, ANIMATION_MS)),
    ]);

    const isStale = () => hasLanded(claim) || JSON.stringify(look()) !== JSON.stringify(victim);
    if (isStale()) continue;
    claim.check();
    if (!Hooks.call("mugging.preApply", forHooks({ ...claim.mugging, outcome })))
      return callOff(claim, "cancelled");
    const timer = outcome.rounds ? startTimer(outcome.rounds) : null;
    await claim.save({ ending: outcome.result, outcome, writes, timer, alertnessBefore: victim.alertness });
    if (!isStale())
      await writeValues(/** @type {Actor} */ (victimOf(claim.mugging)), writes.updates, claim.mugging.id);
  }
}

/**
 * @param {Claim} claim
 * @param {string} ending
 * @param {import("./record.mjs").Outcome | null} [outcome]
 */
function callOff(claim, ending, outcome = null) {
  return claim.save({ status: "closing", ending, outcome, writes: null, timer: null });
}

/**
 * After the damage, as some systems clear statuses whenever hit points change.
 * @param {Claim} claim
 */
async function markVictim(claim) {
  const { id, victim, writes } = claim.mugging;
  for (const mark of writes?.marks ?? []) {
    claim.check();
    const actor = victimOf(claim.mugging);
    if (actor) await addMark(actor, mark, id);
  }
  const token = tokenOf(victim);
  if (token && writes) await setAlertness(token, writes.alertness);
}

/** @param {Claim} claim */
async function publish(claim) {
  claim.check();
  await postCard(claim.mugging);
  await removeRequests(claim.mugging);
}
