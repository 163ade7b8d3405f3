/** Closes a request with nothing done, and tells its author why. */

import { deleteAnsweredRequests } from "./answered.mjs";
import { postDismissalCard } from "./blow/cards.mjs";
import { byHand } from "./by-hand.mjs";
import { postEmptyHanded } from "./robbery/lines.mjs";

/**
 * @param {import("../context.mjs").Context} context
 * @param {import("../ledger/claim.mjs").Claim<"dismissal">} claim
 */
export async function dismiss(context, claim) {
  const { record, body } = claim;
  const tell = body.asked === "blow" ? postDismissalCard : postEmptyHanded;
  await claim.step(() => tell(context, record), byHand("card", body));
  await claim.step(() => deleteAnsweredRequests(context, record), byHand("request", body));
  await claim.save({}, "done");
}
