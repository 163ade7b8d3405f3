/** Takes back what one mugging did, and nothing else. */

import { same } from "../../../../shared/tools.mjs";
import { isOut, tokenOf } from "../../../foundry/documents.mjs";
import { engine } from "../../engine.mjs";
import { hasWoken, isReplaced, lastSaved } from "../../ledger/ledger.mjs";
import { aboutVictim, forHooks, isTakenBack, victimOf } from "../../ledger/record.mjs";
import { hasReceipt, removeEffects, setSpent, writeValues } from "../../world/actor-writes.mjs";
import { alarmOf, hasUnknownCause, setMarks, undoMarks } from "../../world/marks.mjs";
import { alertnessOf } from "../../world/sheets.mjs";
import { current } from "../../world/versions.mjs";
import { byHand } from "../by-hand.mjs";
import { markUndone } from "../cards.mjs";
import { remindOfRobberies } from "../robbery/lines.mjs";

/** @import { Mugging } from "../../ledger/record.mjs" */

/**
 * Undo a mugging. If the GM is giving up, the mugging stands, unless its hit points are already given back.
 * @param {import("../../ledger/claim.mjs").Claim} claim
 */
export async function takeBack(claim) {
  const { mugging } = claim;
  const receipt = `${mugging.id}:undone`;
  const actor = victimOf(mugging);
  const taken = mugging.writes?.taken ?? { hp: 0, temp: 0 };
  if (!actor || isReplaced(mugging.id) || (claim.givingUp && !hasReceipt(actor, receipt))) {
    await claim.save({ status: "done" });
    if (!actor || !hasReceipt(actor, receipt)) {
      if (claim.givingUp) claim.skipped.push(byHand("undo", mugging, { points: taken.hp + taken.temp }));
      return;
    }
    // An earlier tab gave the hit points back just before that save, so the undo goes on after all.
    await claim.save({ status: "undoing" });
  }

  const isWanted = () => isTakenBack(lastSaved(mugging.id) ?? mugging);
  while (!hasReceipt(actor, receipt)) {
    const victim = aboutVictim(mugging, actor);
    const { updates } = await engine().call({ op: "undo", ...victim, taken });
    claim.check();
    const unchanged = same(aboutVictim(mugging, actor), victim);
    if (unchanged && !hasReceipt(actor, receipt)) await writeValues(actor, updates, receipt, isWanted);
  }
  for (const [write, advice] of erasures(mugging, actor)) await claim.step(write, advice);
  await claim.step(() => remindOfRobberies(mugging), byHand("robbery", mugging));
  await claim.save({ status: "undone" });
  const wasOut = mugging.timer && !hasWoken(mugging);
  if (wasOut && !isOut(current(actor))) Hooks.callAll("mugging.woke", forHooks(claim.mugging));
}

/**
 * @param {Mugging} mugging
 * @param {Actor} actor
 * @returns {[() => Promise<void>, string][]} The writes that take back all but the hit points on the sheet,
 * each with what the GM must do if it is skipped.
 */
export function erasures(mugging, actor) {
  const blow = mugging.replaces ?? mugging.id;
  const giveBackTemporary = async () => {
    for (const share of mugging.writes?.from_effects ?? []) await setSpent(share, blow, { spent: false });
  };
  const removeStatuses = async () => {
    for (const id of new Set([mugging.id, blow])) await removeEffects(actor, id);
  };
  return [
    [giveBackTemporary, byHand("unspend", mugging)],
    [removeStatuses, byHand("remove", mugging)],
    [() => restoreMarks(mugging), byHand("mark", mugging)],
    [() => markUndone(mugging.id), byHand("mark_card", mugging)],
  ];
}

/**
 * Put back the victim's mark, and those of the guards whom this mugging's alarm alerted.
 * @param {Mugging} mugging
 */
async function restoreMarks({ id, replaces, victim, writes, alertnessBefore }) {
  const token = tokenOf(victim);
  if (token && hasUnknownCause(token) && alertnessOf(token) === writes?.alertness)
    await setMarks([token], alertnessBefore);
  // The alarm is undone even if the victim's token has since been deleted.
  const scene = game.scenes.get(victim.split(".")[1]);
  await undoMarks(scene?.tokens.contents ?? [], [id, replaces ?? id, alarmOf(id)], alertnessBefore);
}
