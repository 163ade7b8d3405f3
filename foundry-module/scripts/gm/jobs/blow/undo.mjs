/** Undoes what one blow did, and nothing else. */

import { same } from "../../../../shared/tools.mjs";
import { tokenOf } from "../../../foundry/tokens.mjs";
import { alarmOf, alertnessOf, causeOfMark, hasUnknownCause } from "../../../model/marks.mjs";
import { victimOf } from "../../../model/parties.mjs";
import { isOut } from "../../../model/statuses.mjs";
import { isUndone } from "../../ledger/record.mjs";
import { hasReceipt, removeEffects, setSpent, writeValues } from "../../world/actor-writes.mjs";
import { endsOnWaking } from "../../world/effects.mjs";
import { setMarks, undoMarks } from "../../world/mark-writes.mjs";
import { aboutVictim } from "../../world/sheets.mjs";
import { damageUpdates, readDamage } from "../../world/temporary-damage.mjs";
import { current } from "../../world/versions.mjs";
import { deleteAlarmLine } from "../alarm.mjs";
import { byHand } from "../by-hand.mjs";
import { hookData } from "../hook-data.mjs";
import { remindOfRobberies } from "../robbery/lines.mjs";
import { markCardUndone } from "./cards.mjs";

/**
 * @import { Context } from "../../context.mjs"
 * @import { BlowRecord } from "../../ledger/record.mjs"
 */

/**
 * If the GM is giving up, the blow stands, unless its hit points are already restored.
 * @param {Context} context
 * @param {import("./rolls.mjs").BlowClaim} claim
 */
export async function undoBlow(context, claim) {
  const { engine, world, ledger, clock } = context;
  const { record, body } = claim;
  const receipt = `${record.id}:undone`;
  const actor = victimOf(body);
  const taken = body.writes?.taken ?? { hp: 0, temp: 0 };
  if (!actor || ledger.isReplaced(record.id) || (claim.givingUp && !hasReceipt(actor, receipt))) {
    await claim.save({}, "done");
    if (!actor || !hasReceipt(actor, receipt)) {
      if (claim.givingUp) claim.skipped.push(byHand("undo", body, { points: taken.hp + taken.temp }));
      return;
    }
    // An earlier tab restored the hit points just before that save, so the undo goes on after all.
    await claim.save({}, "undoing");
  }

  const isWanted = () => isUndone(ledger.lastSaved(record) ?? record);
  const read = () => ({ victim: aboutVictim(body, actor), damage: readDamage(actor, clock.now()) });
  while (!hasReceipt(actor, receipt)) {
    const before = read();
    const { updates } = await engine.call({ op: "undo", ...before.victim, taken });
    const damage = await withoutShare(context, before.damage, firstBlowOf(record));
    claim.check();
    if (!same(read(), before) || hasReceipt(actor, receipt)) continue;
    await writeValues(
      world,
      actor,
      [...updates, ...damageUpdates(actor, damage, clock.now())],
      receipt,
      isWanted,
    );
  }
  for (const [write, advice] of undoSteps(context, record, actor)) await claim.step(write, advice);
  await claim.step(() => remindOfRobberies(context, blowIds(record), body), byHand("robbery", body));
  await claim.save({}, "undone");
  const wasOut = body.timer && !ledger.hasWoken(record.id, body.victimActorUuid);
  if (wasOut && !isOut(current(actor)))
    Hooks.callAll("mugging.woke", hookData(record.id, body, { outcome: body.outcome }));
}

/**
 * @param {Context} context
 * @param {import("../../../../shared/protocol").StoredDamage | undefined} damage The victim's temporary damage.
 * @param {string} blowId
 * @returns What is left of it without that blow's share, or undefined if it has no such share.
 */
async function withoutShare({ engine }, damage, blowId) {
  if (!damage?.shares?.some(({ blow }) => blow === blowId)) return undefined;
  const { victims } = await engine.call({
    op: "temporary_damage",
    victims: { victim: { ...damage, undo: blowId } },
  });
  return victims.victim;
}

/**
 * Clean up after this tab has lost its claim on a blow. One of its writes may still have been on its way, and have
 * arrived after the victim woke or the blow was undone.
 * @param {Context} context
 * @param {string} id
 */
export async function removeLateWrites(context, id) {
  const { world, ledger } = context;
  const record = ledger.blow(id);
  const actor = record && victimOf(record.body);
  if (!actor) return;
  if (isUndone(record)) for (const [write] of undoSteps(context, record, actor)) await write();
  else if (ledger.hasWoken(id, record.body.victimActorUuid)) {
    await removeEffects(world, actor, id, endsOnWaking);
    const token = tokenOf(record.body.victim);
    if (token && causeOfMark(token) === id && !isOut(current(actor)))
      await setMarks(world, [token], "alert", id);
  }
}

/**
 * @param {BlowRecord} record
 * @returns {string[]} Its id and, for a sparing, then that of the blow that it replaced.
 */
function blowIds(record) {
  return record.kind === "sparing" ? [record.id, record.body.replaces] : [record.id];
}

/** @type {(record: BlowRecord) => string} The id of the blow that did the damage, which a sparing leaves in place. */
const firstBlowOf = (record) => (record.kind === "sparing" ? record.body.replaces : record.id);

/**
 * @param {Context} context
 * @param {BlowRecord} record
 * @param {Actor} actor
 * @returns {[() => Promise<void>, string][]} The writes that undo all but the hit points on the sheet, each with
 * what the GM must do if it is skipped.
 */
function undoSteps(context, record, actor) {
  const [{ world }, { id, body }] = [context, record];
  const restoreTemporaryHitPoints = async () => {
    for (const share of body.writes?.from_effects ?? [])
      await setSpent(world, share, firstBlowOf(record), { spent: false });
  };
  const removeStatuses = async () => {
    for (const blowId of blowIds(record)) await removeEffects(world, actor, blowId);
  };
  return [
    [restoreTemporaryHitPoints, byHand("unspend", body)],
    [removeStatuses, byHand("remove", body)],
    [() => restoreMarks(context, record), byHand("mark", body)],
    [() => deleteAlarmLine(context, id), byHand("mark_card", body)],
    [() => markCardUndone(context, id), byHand("mark_card", body)],
  ];
}

/**
 * Put back the victim's mark, and those of the guards whom this blow's alarm alerted.
 * @param {Context} context
 * @param {BlowRecord} record
 */
async function restoreMarks({ world, ledger }, record) {
  const { victim, writes, alertnessBefore } = record.body;
  const token = tokenOf(victim);
  if (token && hasUnknownCause(token) && alertnessOf(token) === writes?.alertness)
    await setMarks(world, [token], alertnessBefore);
  const alarm = alarmOf(record.id);
  if (token) await undoMarks(world, [token], [...blowIds(record), alarm], alertnessBefore);
  // On other tokens only the alarm is undone, so that a copy of the victim keeps its mark. The victim may be deleted.
  const wokeAs = ledger.wakingsOf(record.id, record.body.victimActorUuid).map(({ body }) => body.victim);
  for (const sceneId of new Set([victim, ...wokeAs].map((uuid) => uuid.split(".")[1])))
    await undoMarks(world, game.scenes.get(sceneId)?.tokens.contents ?? [], [alarm], alertnessBefore);
}
