/** Takes back what one mugging did, and nothing else. */

import { same } from "../../../shared/tools.mjs";
import { tokenOf } from "../../documents.mjs";
import { engine } from "../engine.mjs";
import { entryOf, isReplaced } from "../ledger/ledger.mjs";
import { aboutVictim, forHooks, isTakenBack, restingStage, victimOf } from "../ledger/record.mjs";
import { hasReceipt, removeEffects, setAlertness, setSpent, writeValues } from "../world/actor-writes.mjs";
import { alertnessOf } from "../world/sheets.mjs";
import { markUndone } from "./cards.mjs";
import { isKeptUnder } from "./wake.mjs";

/** @import { Mugging } from "../ledger/record.mjs" */

/**
 * Undo a mugging. If the GM is giving up, the mugging stands, unless its hit points are already given back.
 * @param {import("../ledger/claim.mjs").Claim} claim
 */
export async function takeBack(claim) {
  const { mugging } = claim;
  const receipt = `${mugging.id}:undone`;
  const actor = victimOf(mugging);
  const taken = mugging.writes?.taken ?? { hp: 0, temp: 0 };
  if (!actor || isReplaced(mugging.id) || (claim.givingUp && !hasReceipt(actor, receipt))) {
    await claim.save({ status: restingStage(mugging) });
    // If an earlier tab gave the hit points back just before that save, the undo goes on after all.
    if (!actor || !hasReceipt(actor, receipt)) return;
    await claim.save({ status: "undoing" });
  }

  const isWanted = () => isTakenBack(entryOf(mugging.id)?.mugging ?? mugging);
  while (!hasReceipt(actor, receipt)) {
    const victim = aboutVictim(mugging, actor);
    const { updates } = await engine().call({ op: "undo", ...victim, taken });
    claim.check();
    const unchanged = same(aboutVictim(mugging, actor), victim);
    if (unchanged && !hasReceipt(actor, receipt)) await writeValues(actor, updates, receipt, isWanted);
  }
  for (const write of erasures(mugging, actor)) await claim.step(write);
  await claim.save({ status: "undone" });
  const wasOut = mugging.timer && mugging.wakes === null;
  if (wasOut && !isKeptUnder(mugging, actor)) Hooks.callAll("mugging.woke", forHooks(claim.mugging));
}

/**
 * @param {Mugging} mugging
 * @param {Actor} actor
 * @returns {(() => Promise<void>)[]} The writes that take back all but the hit points on the sheet.
 */
export function erasures(mugging, actor) {
  const restoreAlertness = async () => {
    const token = tokenOf(mugging.victim);
    if (token && alertnessOf(token) === mugging.writes?.alertness)
      await setAlertness(token, mugging.alertnessBefore);
  };
  const blow = mugging.replaces ?? mugging.id;
  return [
    ...(mugging.writes?.from_effects ?? []).map((share) => () => setSpent(share, blow, { spent: false })),
    () => removeEffects(actor, mugging.id, { waking: false }),
    restoreAlertness,
    () => markUndone(mugging.id),
  ];
}
