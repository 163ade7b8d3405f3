/** Plays a mugging from its approval to its card. The page may reload at any step, so each can be repeated. */

import { same } from "../../../../shared/tools.mjs";
import { isOut, tokenOf, versioned } from "../../../foundry/documents.mjs";
import { quietly } from "../../../foundry/words.mjs";
import { roundSeconds } from "../../chosen-rules.mjs";
import { engine } from "../../engine.mjs";
import { entryOf, hasWoken, isReplaced, lastSaved } from "../../ledger/ledger.mjs";
import { aboutVictim, forHooks, isTakenBack, victimOf } from "../../ledger/record.mjs";
import { addStatuses, hasReceipt, removeEffects, setSpent, writeValues } from "../../world/actor-writes.mjs";
import { startTimer } from "../../world/clock.mjs";
import { endsOnWaking, isBonds, UNCONSCIOUS } from "../../world/effects.mjs";
import { causeOfMark, setMarks } from "../../world/marks.mjs";
import { alertnessOf, readMoment } from "../../world/sheets.mjs";
import { current } from "../../world/versions.mjs";
import { byHand } from "../by-hand.mjs";
import { markUndone, postCard, removeRequests } from "../cards.mjs";
import { knockoutFrom } from "../waking/knockout.mjs";
import { Rolls } from "./rolls.mjs";
import { erasures } from "./undo.mjs";

/**
 * @import { Claim } from "../../ledger/claim.mjs"
 * @import { Operations, Outcome } from "../../../../shared/protocol"
 * @import { Mugging } from "../../ledger/record.mjs"
 */

/**
 * Roll, wound the victim, add the statuses and post the card. If the GM is giving up, a blow that has not
 * landed is called off, and one that has landed is finished as far as possible.
 * @param {Claim} claim
 */
export async function strike(claim) {
  // Delete the request at once, without waiting: its Withdraw button can no longer stop anything.
  // If it fails, `close` tries again.
  const removal = claim.confirmed.then(quietly(() => removeRequests(claim.mugging)));
  const rolls = new Rolls(claim);
  if (!hasLanded(claim.mugging))
    await (claim.givingUp ? callOff(claim, rolls, "cancelled") : landBlow(claim, rolls));
  const isStruck = claim.mugging.status === "striking";
  if (isStruck) await followWound(claim);
  await removal;
  await close(claim);
  if (isStruck) Hooks.callAll("mugging.resolved", forHooks(claim.mugging));
}

/**
 * Post the card, take the request away and finish the mugging.
 * @param {Claim} claim
 */
export async function close(claim) {
  await claim.step(() => postCard(claim.mugging), byHand("card", claim.mugging));
  await claim.step(() => removeRequests(claim.mugging), byHand("request", claim.mugging));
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
  if (isTakenBack(mugging)) for (const [write] of erasures(mugging, actor)) await write();
  else if (hasWoken(mugging)) {
    await removeEffects(actor, id, endsOnWaking);
    const token = tokenOf(mugging.victim);
    if (token && causeOfMark(token) === id && !isOut(current(actor))) await setMarks([token], "alert", id);
  }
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
 * @param {Rolls} rolls
 */
async function landBlow(claim, rolls) {
  const basis = JSON.parse(claim.mugging.basis);
  const { id, replaces } = claim.mugging;
  // Another tab may have undone the blow or spared its victim, just before this one got the claim.
  const isTooLate = replaces && (entryOf(replaces)?.mugging.status !== "done" || isReplaced(replaces));
  if (isTooLate && !claim.mugging.writes) return callOff(claim, rolls, "cancelled");
  const look = () => (replaces ? lookAtFallen : lookAtVictim)(claim.mugging);

  while (!hasLanded(claim.mugging)) {
    const victim = look();
    if (!victim) return callOff(claim, rolls, "gone");
    /** @type {Operations["strike"]["request"] | Operations["spare"]["request"]} */
    const request = { op: replaces ? "spare" : "strike", ...basis, ...victim, rolls: rolls.all };
    const reply = await rolls.keptIfFails(engine().call(request));
    if ("need" in reply) {
      await rolls.make(reply.need);
      continue;
    }
    const { outcome, writes, if_spared } = reply;
    if (outcome.result === "ineligible") return callOff(claim, rolls, "ineligible", outcome);

    const isOutdated = () => hasLanded(claim.mugging) || !same(look(), victim);
    if (isOutdated()) continue;
    claim.check();
    if (!Hooks.call("mugging.preApply", forHooks({ ...claim.mugging, outcome })))
      return callOff(claim, rolls, "cancelled");
    const timer = outcome.rounds ? startTimer(outcome.rounds, basis.round_seconds ?? roundSeconds()) : null;
    const ifSpared = if_spared ? JSON.stringify(if_spared) : "";
    const token = tokenOf(claim.mugging.victim);
    const alertnessBefore = token && !replaces ? alertnessOf(token) : claim.mugging.alertnessBefore;
    await rolls.save({ ending: outcome.result, outcome, writes, timer, ifSpared, alertnessBefore });
    await rolls.landed();
    claim.check();
    if (isOutdated()) continue;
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
  const mugging = lastSaved(id);
  return mugging?.writes === null && mugging.status !== "striking";
}

/**
 * @param {Claim} claim
 * @param {Rolls} rolls
 * @param {string} ending
 * @param {Outcome | null} [outcome]
 */
async function callOff(claim, rolls, ending, outcome = null) {
  const planned = claim.mugging;
  await rolls.save({ status: "closing", ending, outcome, writes: null, timer: null });
  // If an earlier tab's blow landed just before that save, the mugging goes on after all.
  if (hasLanded(planned)) await claim.save(planned);
}

/**
 * Write all that follows the wound. It comes second, as some systems clear statuses when hit points change.
 * @param {Claim} claim
 */
async function followWound(claim) {
  const { mugging } = claim;
  const { id, writes, replaces } = mugging;
  const actor = victimOf(mugging);
  if (!actor || !writes) return;
  if (replaces) {
    const isFromBlow = (/** @type {ActiveEffect} */ effect) => !isBonds(effect);
    await claim.step(() => removeEffects(actor, replaces, isFromBlow), byHand("revive", mugging));
    await claim.step(() => markUndone(replaces, { spared: true }), byHand("mark_card", mugging));
  }
  const flags = { knockout: versioned("knockout", knockoutFrom(mugging)) };
  const statuses = writes.marks.map((each) => (each.ids.includes(UNCONSCIOUS) ? { ...each, flags } : each));
  const rounds = mugging.outcome?.rounds;
  const named = { statuses: statuses.map(({ ids }) => ids[0]).join(", "), rounds: rounds ?? 0 };
  await claim.step(
    () => addStatuses(actor, statuses, id),
    byHand(rounds ? "knockout" : "statuses", mugging, named),
  );
  for (const share of writes.from_effects) {
    const advice = byHand("spend", mugging, { points: share.points });
    await claim.step(() => setSpent(share, replaces ?? id, { spent: true }), advice);
  }
  const token = tokenOf(mugging.victim);
  if (token) await claim.step(() => setMarks([token], writes.alertness, id), byHand("mark", mugging));
}
