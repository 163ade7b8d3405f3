/** Plays a mugging from its approval to its card. The page may reload at any step, so each can be repeated. */

import { same } from "../../../shared/tools.mjs";
import { tokenOf } from "../../documents.mjs";
import { roundSeconds } from "../../settings.mjs";
import { engine } from "../engine.mjs";
import { entryOf, isReplaced } from "../ledger/ledger.mjs";
import { aboutVictim, forHooks, isTakenBack, restingStage, victimOf } from "../ledger/record.mjs";
import {
  addStatus,
  hasReceipt,
  removeEffects,
  setAlertness,
  setSpent,
  writeValues,
} from "../world/actor-writes.mjs";
import { startTimer } from "../world/clock.mjs";
import { alertnessOf, readMoment } from "../world/sheets.mjs";
import { markUndone, postCard, removeRequests } from "./cards.mjs";
import { makeRoll } from "./rolls.mjs";
import { erasures } from "./undo.mjs";

/**
 * @import { Claim } from "../ledger/claim.mjs"
 * @import { Operations, Outcome } from "../../../shared/protocol"
 * @import { Mugging } from "../ledger/record.mjs"
 */

/** How long to wait for 3D dice before showing the result. In a background tab they never land. */
const ANIMATION_MS = 4000;

/**
 * Roll, wound the victim, add the statuses and post the card. If the GM is giving up, a blow that has not
 * landed is called off, and one that has landed is finished as far as possible.
 * @param {Claim} claim
 */
export async function strike(claim) {
  const { givingUp } = claim;
  // First, so that the player is not left with a Withdraw button that can no longer stop anything.
  await claim.step(() => removeRequests(claim.mugging));
  if (!hasLanded(claim.mugging)) await (givingUp ? callOff(claim, "cancelled") : landBlow(claim));
  if (claim.mugging.status === "closing") return close(claim);

  await addStatuses(claim);
  await publish(claim);
  const status = claim.mugging.timer && !givingUp ? "out" : restingStage(claim.mugging);
  await claim.save({ status, basis: "" });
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

/**
 * Clean up after this tab has lost its claim. One of its writes may still have been on its way, and have
 * arrived after the victim woke or the mugging was undone.
 * @param {string} id
 */
export async function retract(id) {
  const mugging = entryOf(id)?.mugging;
  const actor = mugging && victimOf(mugging);
  if (!actor) return;
  if (isTakenBack(mugging)) for (const write of erasures(mugging, actor)) await write();
  else if (mugging.timer && ["waking", "done"].includes(mugging.status) && mugging.wakes !== false)
    await removeEffects(actor, id, { waking: true });
}

/** @param {Mugging} mugging */
function hasLanded(mugging) {
  const actor = victimOf(mugging);
  return Boolean(mugging.writes && actor && hasReceipt(actor, mugging.id));
}

/**
 * Roll the dice and write the wound. The victim is read again for every roll and before the write, so any
 * change to them counts.
 * @param {Claim} claim
 */
async function landBlow(claim) {
  const basis = JSON.parse(claim.mugging.basis);
  const { replaces } = claim.mugging;
  // Another tab may have undone the blow or spared its victim, just before this one got the claim.
  const isTooLate = replaces && (entryOf(replaces)?.mugging.status !== "done" || isReplaced(replaces));
  if (isTooLate && !claim.mugging.writes) return callOff(claim, "cancelled");
  const look = () => (replaces ? lookAtFallen : lookAtVictim)(claim.mugging);
  /** @type {Promise<void>[]} */
  const animations = [];

  while (!hasLanded(claim.mugging)) {
    const victim = look();
    if (!victim) return callOff(claim, "gone");
    /** @type {Operations["strike"]["request"] | Operations["spare"]["request"]} */
    const request = { op: replaces ? "spare" : "strike", ...basis, ...victim, rolls: claim.mugging.rolls };
    const reply = await engine().call(request);
    if ("need" in reply) {
      const { shown } = await makeRoll(claim, reply.need);
      if (shown) animations.push(shown);
      continue;
    }
    const { outcome, writes, if_spared } = reply;
    if (outcome.result === "ineligible") return callOff(claim, "ineligible", outcome);
    await Promise.race([
      Promise.all(animations.splice(0)),
      new Promise((done) => setTimeout(done, ANIMATION_MS)),
    ]);

    const isStale = () => hasLanded(claim.mugging) || !same(look(), victim);
    if (isStale()) continue;
    claim.check();
    if (!Hooks.call("mugging.preApply", forHooks({ ...claim.mugging, outcome })))
      return callOff(claim, "cancelled");
    const timer = outcome.rounds ? startTimer(outcome.rounds, roundSeconds()) : null;
    const ifSpared = if_spared ? JSON.stringify(if_spared) : "";
    const token = tokenOf(claim.mugging.victim);
    const alertnessBefore = token && !replaces ? alertnessOf(token) : claim.mugging.alertnessBefore;
    await claim.save({ ending: outcome.result, outcome, writes, timer, ifSpared, alertnessBefore });
    if (isStale()) continue;
    const { id } = claim.mugging;
    const actor = /** @type {Actor} */ (victimOf(claim.mugging));
    await writeValues(actor, writes.updates, id, () => !isCalledOff(id));
  }
}

/** @param {Mugging} mugging */
function lookAtVictim({ thief, victim, lane }) {
  const token = tokenOf(victim);
  return token?.actor?.uuid === lane ? readMoment(token, tokenOf(thief)) : null;
}

/** @param {Mugging} mugging One that spares its victim, which needs only the victim's sheet. */
function lookAtFallen(mugging) {
  const actor = victimOf(mugging);
  return actor && aboutVictim(mugging, actor);
}

/** @param {string} id */
function isCalledOff(id) {
  const mugging = entryOf(id)?.mugging;
  return mugging?.writes === null && mugging.status !== "striking";
}

/**
 * @param {Claim} claim
 * @param {string} ending
 * @param {Outcome | null} [outcome]
 */
async function callOff(claim, ending, outcome = null) {
  const planned = claim.mugging;
  await claim.save({ status: "closing", ending, outcome, writes: null, timer: null });
  // If an earlier tab's blow landed just before that save, the mugging goes on after all.
  if (hasLanded(planned)) await claim.save(planned);
}

/**
 * Write all that follows the wound. It comes second, as some systems clear statuses when hit points change.
 * @param {Claim} claim
 */
async function addStatuses(claim) {
  const { id, victim, writes, replaces } = claim.mugging;
  for (const share of writes?.from_effects ?? [])
    await claim.step(() => setSpent(share, replaces ?? id, { spent: true }));
  const fallen = victimOf(claim.mugging);
  if (replaces && fallen) {
    await claim.step(() => removeEffects(fallen, replaces, { waking: false }));
    await claim.step(() => markUndone(replaces, { spared: true }));
  }
  for (const status of writes?.marks ?? []) {
    const actor = victimOf(claim.mugging);
    if (actor) await claim.step(() => addStatus(actor, status, id));
  }
  const token = tokenOf(victim);
  if (token && writes) await claim.step(() => setAlertness(token, writes.alertness));
}

/** @param {Claim} claim */
async function publish(claim) {
  await claim.step(() => postCard(claim.mugging));
  await claim.step(() => removeRequests(claim.mugging));
}
