/** From approval to the card. Any step may be the last before a reload, so each can be taken again. */

import { tokenOf } from "../../documents.mjs";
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

/** 3D dice get this long to land before the result spoils them. In a background tab they never do. */
const ANIMATION_MS = 4000;

/**
 * Giving up calls off a blow that has not landed. One that has is finished as far as it can be, so that
 * the victim is as the card says.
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
 * A tab that was taken over may have had one write on its way, which arrived after the victim woke or the
 * mugging was undone.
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
 * The victim is read afresh for every roll and once more before the write, so the blow meets them as they are.
 * @param {Claim} claim
 */
async function landBlow(claim) {
  const basis = JSON.parse(claim.mugging.basis);
  const { replaces } = claim.mugging;
  // Another tab may have undone the blow or spared its victim, just before this one got the claim.
  if (
    replaces &&
    !claim.mugging.writes &&
    (entryOf(replaces)?.mugging.status !== "done" || isReplaced(replaces))
  )
    return callOff(claim, "cancelled");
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

    const isStale = () => hasLanded(claim.mugging) || JSON.stringify(look()) !== JSON.stringify(victim);
    if (isStale()) continue;
    claim.check();
    if (!Hooks.call("mugging.preApply", forHooks({ ...claim.mugging, outcome })))
      return callOff(claim, "cancelled");
    const timer = outcome.rounds ? startTimer(outcome.rounds) : null;
    const ifSpared = if_spared ? JSON.stringify(if_spared) : "";
    const token = tokenOf(claim.mugging.victim);
    const alertnessBefore = token && !replaces ? alertnessOf(token) : claim.mugging.alertnessBefore;
    await claim.save({ ending: outcome.result, outcome, writes, timer, ifSpared, alertnessBefore });
    if (isStale()) continue;
    const { id } = claim.mugging;
    await writeValues(
      /** @type {Actor} */ (victimOf(claim.mugging)),
      writes.updates,
      id,
      () => !isCalledOff(id),
    );
  }
}

/** @param {Mugging} mugging */
function lookAtVictim({ thief, victim, lane }) {
  const token = tokenOf(victim);
  return token?.actor?.uuid === lane ? readMoment(token, tokenOf(thief)) : null;
}

/** @param {Mugging} mugging One that spares its victim, for which only their sheet matters. */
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
  // Unless an earlier tab's write arrived just before that.
  if (hasLanded(planned)) await claim.save(planned);
}

/**
 * After the damage, as some systems clear statuses whenever hit points change.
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
