/** Undoes a robbery: returns what the thief still has, and lists what is missing. */

import { notify, Problem, word } from "../../../foundry/words.mjs";
import { goodsText } from "../../../model/goods.mjs";
import { approvalsOn, isFor } from "../../../model/searches.mjs";
import { engine } from "../../engine.mjs";
import { victimOf } from "../../ledger/record.mjs";
import { thiefOf } from "../../ledger/robbery.mjs";
import { byHand } from "../by-hand.mjs";
import { aboutGoods, readHolder } from "./inventory.mjs";
import { markReturned } from "./lines.mjs";
import { carryOut, newPlanId, planOf, robbingOf, saveRobbery } from "./move.mjs";

/** @import { Claim } from "../../ledger/claim.mjs" */

/**
 * If the GM is giving up, the robbery stands, unless the goods are already back.
 * @param {Claim} claim
 */
export async function giveBack(claim) {
  if (!robbingOf(claim).robbery.plan && !claim.givingUp) await makePlan(claim);
  const isBack = robbingOf(claim).robbery.plan !== null && (await carryOut(claim));
  if (!isBack) {
    await saveRobbery(claim, { plan: null, missing: [] }, { status: "done" });
    return void notify("warn", word(claim.givingUp ? "robbery.still_stands" : "robbery.all_gone"));
  }
  const record = robbingOf(claim);
  await claim.step(() => markReturned(record), byHand("mark_line", record));
  const { missing, untold } = record.robbery;
  await saveRobbery(claim, { plan: null, untold: untold && missing.length > 0 }, { status: "undone" });
  if (missing.length)
    notify("warn", word("robbery.missing", { goods: goodsText(missing) }), { permanent: true });
}

/** @param {Claim} claim */
async function makePlan(claim) {
  const record = robbingOf(claim);
  const [thief, victim, { loot }] = [thiefOf(record), victimOf(record), record.robbery];
  if (!thief || !victim || !loot) throw new Problem("token_gone");
  const id = newPlanId();
  const approvals = approvalsOn(victim).toSorted(
    (one, other) => Number(isFor(other, thief)) - Number(isFor(one, thief)),
  );
  const request = {
    ...aboutGoods(victim),
    thief: readHolder(thief),
    approvals: approvals.map(({ approved }) => approved),
    id_start: id,
  };
  const { missing, ...moved } = await engine().call({ op: "give_back", ...request, loot });
  // If nothing can come back yet, the Undo is kept for when it can.
  const { arrivals, edits } = moved.transfer.to_taker;
  if (arrivals.length + edits.length)
    await saveRobbery(claim, { plan: planOf(id, moved, { victim, approvals, isUndo: true }), missing });
}
