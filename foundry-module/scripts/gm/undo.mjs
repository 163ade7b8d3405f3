/** Takes back what one mugging did, and nothing else. */

import { tokenOf } from "../documents.mjs";
import { hasReceipt, marksOf, removeMarks, setAlertness, writeValues } from "./actor-writes.mjs";
import { markUndone } from "./cards.mjs";
import { engine } from "./engine.mjs";
import { aboutVictim, victimOf } from "./record.mjs";
import { alertnessOf } from "./sheets.mjs";

/**
 * @param {import("./claim.mjs").Claim} claim
 * @param {boolean} givingUp Leave the mugging standing, unless its hit points are already given back.
 */
export async function takeBack(claim, givingUp) {
  const { mugging } = claim;
  const receipt = `${mugging.id}:undone`;
  const actor = victimOf(mugging);
  if (!actor || (givingUp && !hasReceipt(actor, receipt))) {
    const asleep = actor && mugging.timer && marksOf(actor, mugging.id, { waking: true }).length;
    return claim.save({ status: asleep ? "out" : "done" });
  }

  while (!hasReceipt(actor, receipt)) {
    const victim = aboutVictim(mugging, actor);
    const { updates } = await engine().call({ op: "undo", ...victim, taken: mugging.writes?.taken });
    claim.check();
    const unchanged = JSON.stringify(aboutVictim(mugging, actor)) === JSON.stringify(victim);
    if (unchanged && !hasReceipt(actor, receipt)) await writeValues(actor, updates, receipt);
  }
  await removeMarks(actor, mugging.id, { waking: false });
  const token = tokenOf(mugging.victim);
  if (token && alertnessOf(token) === mugging.writes?.alertness)
    await setAlertness(token, mugging.alertnessBefore);
  await markUndone(mugging);
  await claim.save({ status: "undone" });
}
