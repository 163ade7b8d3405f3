/** Opens the list of finds for a player whose search the GM has just approved. */

import { flag } from "../../foundry/flags.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { isByGm } from "../../foundry/users.mjs";
import { report } from "../../foundry/words.mjs";
import { robberyIn } from "../../model/requests.mjs";
import { approvalFor } from "../../model/searches.mjs";
import { search } from "../actions.mjs";

/** @param {ChatMessage} message One that has been deleted, as a request is when the GM has decided it. */
export function showIfApproved(message) {
  const request = message.author?.isSelf ? robberyIn(message) : null;
  if (request?.take === null) show(tokenOf(request.thief), tokenOf(request.victim));
}

/** @param {ChatMessage} message A new one. A takedown's search ends with a line that names who asked to look. */
export function showAfterTakedown(message) {
  const { look, token } = flag(message, "news") ?? {};
  if (look?.user === game.user.id && isByGm(message)) show(tokenOf(look.thief), tokenOf(token));
}

/** @type {(thief: TokenDocument | null, victim: TokenDocument | null) => void} */
function show(thief, victim) {
  if (thief && victim && approvalFor(thief, victim)) search({ thief, victim }).catch(report);
}
