/** Undoes a robbery: returns what the thief still has, and lists what is missing. */

import { notify, Problem, word } from "../../../foundry/words.mjs";
import { findsText } from "../../../model/finds.mjs";
import { thiefOf, victimOf } from "../../../model/parties.mjs";
import { approvalsOn, isFor } from "../../../model/searches.mjs";
import { byHand } from "../by-hand.mjs";
import { aboutInventory, readInventory } from "./inventory.mjs";
import { markLineUndone } from "./lines.mjs";
import { carryOut, newPlanId, planOf } from "./plan.mjs";

/**
 * @import { Context } from "../../context.mjs"
 * @import { RobberyClaim } from "./plan.mjs"
 */

/**
 * If the GM is giving up, the robbery stands, unless the loot is already returned.
 * @param {Context} context
 * @param {RobberyClaim} claim
 */
export async function undoRobbery(context, claim) {
  if (!claim.body.plan && !claim.givingUp) await makePlan(context, claim);
  const { record, body } = claim;
  const announce = () => claim.step(() => markLineUndone(context, record), byHand("mark_line", body));
  const isReturned = body.plan !== null && (await carryOut(context, claim, announce));
  if (!isReturned) {
    await claim.save({ plan: null, missing: [] }, "done");
    return void notify("warn", word(claim.givingUp ? "robbery.still_stands" : "robbery.all_gone"));
  }
  await claim.save({ plan: null, untold: body.untold && body.missing.length > 0 }, "undone");
  if (body.missing.length)
    notify("warn", word("robbery.missing", { goods: findsText(body.missing) }), { permanent: true });
}

/**
 * @param {Context} context
 * @param {RobberyClaim} claim
 */
async function makePlan({ engine }, claim) {
  const { body } = claim;
  const [thief, victim] = [thiefOf(body), victimOf(body)];
  if (!thief || !victim || !body.loot) throw new Problem("token_gone");
  const id = newPlanId();
  // The core expects the thief's own approval first.
  const approvals = approvalsOn(victim).toSorted(
    (one, other) => Number(isFor(other, thief)) - Number(isFor(one, thief)),
  );
  const request = {
    ...aboutInventory(victim),
    thief: readInventory(thief),
    approvals: approvals.map(({ approved }) => approved),
    id_start: id,
  };
  const { missing, ...moved } = await engine.call({ op: "give_back", ...request, loot: body.loot });
  // If nothing can be returned yet, no plan is saved, so that the GM can try Undo again later.
  const { arrivals, edits } = moved.transfer.to_taker;
  if (arrivals.length + edits.length)
    await claim.save({ plan: planOf(id, moved, { victim, approvals, isUndo: true }), missing });
}
