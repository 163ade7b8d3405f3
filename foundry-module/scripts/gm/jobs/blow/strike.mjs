/** Plays a blow from its approval to its card. The page may reload at any step, so each step can be repeated. */

import { same } from "../../../../shared/tools.mjs";
import { versioned } from "../../../foundry/flags.mjs";
import { tokenOf } from "../../../foundry/tokens.mjs";
import { quietly } from "../../../foundry/words.mjs";
import { alertnessOf } from "../../../model/marks.mjs";
import { victimOf } from "../../../model/parties.mjs";
import { addStatuses, hasReceipt, removeEffects, setSpent, writeValues } from "../../world/actor-writes.mjs";
import { roundSeconds } from "../../world/chosen-rules.mjs";
import { startTimer } from "../../world/clock.mjs";
import { isBonds, UNCONSCIOUS } from "../../world/effects.mjs";
import { setMarks } from "../../world/mark-writes.mjs";
import { aboutVictim, readMoment } from "../../world/sheets.mjs";
import { damageUpdates } from "../../world/temporary-damage.mjs";
import { deleteAnsweredRequests } from "../answered.mjs";
import { byHand } from "../by-hand.mjs";
import { hookData } from "../hook-data.mjs";
import { knockoutFrom } from "../waking/knockout.mjs";
import { markCardUndone, postBlowCard } from "./cards.mjs";
import { Rolls } from "./rolls.mjs";
import { tieAfterKnockout } from "./tie-after-knockout.mjs";

/**
 * @import { Operations, Outcome } from "../../../../shared/protocol"
 * @import { Context } from "../../context.mjs"
 * @import { Blow, BlowRecord, Draft, Sparing } from "../../ledger/record.mjs"
 * @import { BlowClaim } from "./rolls.mjs"
 */

/**
 * Roll, wound the victim, add the statuses and post the card. If the GM is giving up, a blow that has not
 * landed is called off, and one that has landed is finished as far as possible.
 * @param {Context} context
 * @param {BlowClaim} claim
 */
export async function strike(context, claim) {
  // Delete the request at once, without waiting: its Withdraw button can no longer stop anything.
  // If that fails, `closeBlow` tries again.
  const deletion = claim.confirmed.then(quietly(() => deleteAnsweredRequests(context, claim.record)));
  const rolls = new Rolls(context, claim);
  if (!hasLanded(claim.record))
    await (claim.givingUp ? callOff(claim, rolls, "cancelled") : landBlow(context, claim, rolls));
  const isStruck = claim.record.stage === "striking";
  if (isStruck) await followWound(context, claim);
  await deletion;
  await closeBlow(context, claim);
  const { id, body } = claim.record;
  if (isStruck) Hooks.callAll("mugging.resolved", hookData(id, body, { outcome: body.outcome }));
}

/**
 * Post the card, tie the victim up if that was approved, delete the request and finish.
 * @param {Context} context
 * @param {BlowClaim} claim
 */
export async function closeBlow(context, claim) {
  await claim.step(() => postBlowCard(context, claim.record), byHand("card", claim.body));
  await tieAfterKnockout(context, claim);
  await claim.step(() => deleteAnsweredRequests(context, claim.record), byHand("request", claim.body));
  await claim.save({ basis: "" }, "done");
}

/** @param {BlowRecord} record */
function hasLanded({ id, body }) {
  const actor = victimOf(body);
  return Boolean(body.writes && actor && hasReceipt(actor, id));
}

/**
 * Roll the dice and write the wound. The victim is read again for every roll and before the write, so any
 * change to them counts.
 * @param {Context} context
 * @param {BlowClaim} claim
 * @param {Rolls} rolls
 */
async function landBlow(context, claim, rolls) {
  const { engine, world, clock } = context;
  const { record } = claim;
  const isSparing = record.kind === "sparing";
  if (isSparing && isTooLateToSpare(context, record.body)) return callOff(claim, rolls, "cancelled");
  const basis = JSON.parse(record.body.basis);
  const readVictim = () => (isSparing ? readFallen(record.body) : readStanding(context, record));

  while (!hasLanded(claim.record)) {
    const victim = readVictim();
    if (!victim) return callOff(claim, rolls, "gone");
    /** @type {Operations["strike"]["request"] | Operations["spare"]["request"]} */
    const request = { op: isSparing ? "spare" : "strike", ...basis, ...victim, rolls: rolls.all };
    const reply = await rolls.keptIfFails(engine.call(request));
    if ("need" in reply) {
      await rolls.make(reply.need);
      continue;
    }
    const { outcome, writes, if_spared, temporary_damage } = reply;
    if (outcome.result === "ineligible") return callOff(claim, rolls, "ineligible", outcome);

    const isOutdated = () => hasLanded(claim.record) || !same(readVictim(), victim);
    if (isOutdated()) continue;
    claim.check();
    if (!Hooks.call("mugging.preApply", hookData(record.id, record.body, { outcome })))
      return callOff(claim, rolls, "cancelled");
    const token = tokenOf(record.body.victim);
    await rolls.save({
      ending: outcome.result,
      outcome,
      writes,
      timer: outcome.rounds
        ? startTimer(outcome.rounds, basis.round_seconds ?? roundSeconds(), clock.now())
        : null,
      ifSpared: if_spared ? JSON.stringify(if_spared) : "",
      alertnessBefore: token && !isSparing ? alertnessOf(token) : claim.body.alertnessBefore,
    });
    await rolls.landed();
    claim.check();
    if (isOutdated()) continue;
    const actor = /** @type {Actor} */ (victimOf(record.body));
    const updates = [...writes.updates, ...damageUpdates(actor, temporary_damage, clock.now())];
    await writeValues(world, actor, updates, record.id, () => !isCalledOff(context, record));
  }
}

/**
 * What `landBlow` will first ask the core, if nothing changes.
 * @param {Draft<"blow">} job
 * @param {Context} context
 */
export function firstRequestsOfBlow(job, context) {
  const victim = readStanding(context, job);
  return victim ? [{ op: "strike", ...JSON.parse(job.body.basis), ...victim, rolls: [] }] : [];
}

/**
 * Another tab may have undone the blow or spared its victim, just before this one got the claim.
 * @param {Context} context
 * @param {Sparing} sparing
 */
function isTooLateToSpare({ ledger }, { replaces, writes }) {
  return !writes && (ledger.record(replaces)?.stage !== "done" || ledger.isReplaced(replaces));
}

/**
 * @param {Context} context
 * @param {{id: string, body: Blow}} blow
 */
function readStanding({ clock }, { id, body: { thief, victim, victimActorUuid } }) {
  const token = tokenOf(victim);
  if (token?.actor?.uuid !== victimActorUuid) return null;
  return { ...readMoment(token, tokenOf(thief), clock.now()), blow_id: id };
}

/** @param {Blow} sparing It needs only the victim's sheet. */
function readFallen(sparing) {
  const actor = victimOf(sparing);
  return actor && aboutVictim(sparing, actor);
}

/**
 * @param {Context} context
 * @param {BlowRecord} record
 */
function isCalledOff({ ledger }, record) {
  const saved = ledger.lastSaved(record);
  return saved?.body.writes === null && saved.stage !== "striking";
}

/**
 * @param {BlowClaim} claim
 * @param {Rolls} rolls
 * @param {string} ending
 * @param {Outcome | null} [outcome]
 */
async function callOff(claim, rolls, ending, outcome = null) {
  const planned = claim.record;
  await rolls.save({ ending, outcome, writes: null, timer: null }, "closing");
  // If an earlier tab's blow landed just before that save, the job goes on after all.
  if (hasLanded(planned)) await claim.save(planned.body, planned.stage);
}

/**
 * Write all that follows the wound. It comes second, as some systems clear statuses when hit points change.
 * @param {Context} context
 * @param {BlowClaim} claim
 */
async function followWound(context, claim) {
  const { world, clock } = context;
  const { record, body } = claim;
  const [actor, { id }, { writes }] = [victimOf(body), record, body];
  if (!actor || !writes) return;
  const replaces = record.kind === "sparing" ? record.body.replaces : null;
  if (replaces) {
    const isFromBlow = (/** @type {ActiveEffect} */ effect) => !isBonds(effect);
    await claim.step(() => removeEffects(world, actor, replaces, isFromBlow), byHand("revive", body));
    await claim.step(() => markCardUndone(context, replaces, { spared: true }), byHand("mark_card", body));
  }
  const flags = { knockout: versioned("knockout", knockoutFrom(body, clock.now())) };
  const statuses = writes.marks.map((each) => (each.ids.includes(UNCONSCIOUS) ? { ...each, flags } : each));
  const rounds = body.outcome?.rounds;
  const named = { statuses: statuses.map(({ ids }) => ids[0]).join(", "), rounds: rounds ?? 0 };
  await claim.step(
    () => addStatuses(world, actor, statuses, id),
    byHand(rounds ? "knockout" : "statuses", body, named),
  );
  for (const share of writes.from_effects) {
    const advice = byHand("spend", body, { points: share.points });
    await claim.step(() => setSpent(world, share, replaces ?? id, { spent: true }), advice);
  }
  const token = tokenOf(body.victim);
  if (token) await claim.step(() => setMarks(world, [token], writes.alertness, id), byHand("mark", body));
}
