/** Opens the list of finds for a player whose search the GM has just approved. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { report } from "../../foundry/words.mjs";
import { robberyIn } from "../../model/requests.mjs";
import { approvalFor } from "../../model/searches.mjs";
import { search } from "../actions.mjs";

/** @param {ChatMessage} message One that has been deleted, as a request is when the GM has decided it. */
export function showIfApproved(message) {
  const request = message.author?.isSelf ? robberyIn(message) : null;
  const [thief, victim] = [tokenOf(request?.thief ?? ""), tokenOf(request?.victim ?? "")];
  if (thief && victim && request?.take === null && approvalFor(thief, victim))
    search({ thief, victim }).catch(report);
}
