/** The last step of a takedown's blow: tying the victim up. */

import { tokenOf } from "../../../foundry/tokens.mjs";
import { toAudience } from "../../../model/audience.mjs";
import { victimOf } from "../../../model/parties.mjs";
import { isTiedUp } from "../../../model/statuses.mjs";
import { dueAfter } from "../../ledger/record.mjs";
import { derivedId } from "../../world/ids.mjs";
import { mayRequest } from "../../world/permission.mjs";
import { byHand } from "../by-hand.mjs";
import { addBonds, deleteTieRequests, postTiedLine, tiedLineOf } from "../waking/captives.mjs";
import { aboutWound } from "../waking/knockout.mjs";

/**
 * @param {import("../../context.mjs").Context} context
 * @param {import("./rolls.mjs").BlowClaim} claim
 */
export async function tieAfterKnockout(context, claim) {
  const { record, body } = claim;
  const [actor, token] = [victimOf(body), tokenOf(body.victim)];
  if (!actor || !dueAfter(record)?.tie) return;
  const [advice, line] = [byHand("tie", body), derivedId(record.id, "tied")];
  await claim.step(async () => {
    const may = { ...mayRequest("tie", tokenOf(body.thief), { actor, token }), ...aboutWound(body) };
    const { barred_by, needs_gm } = await context.engine.call(may);
    claim.check();
    const isOut = !barred_by.length && !needs_gm.includes("awake");
    if (isOut && !isTiedUp(actor)) await addBonds(context, actor, record.id, line);
  }, advice);
  if (tiedLineOf(actor) !== line) return;
  await claim.step(() => postTiedLine(context, line, token, toAudience(body)), advice);
  await claim.step(() => deleteTieRequests(context, actor), byHand("request", body));
}
