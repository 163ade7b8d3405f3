/** Search and rob, for the buttons and for macros. Their code is downloaded at the first use. */

import { tokenOf } from "../foundry/documents.mjs";
import { report } from "../foundry/words.mjs";
import { robberyIn } from "../model/requests.mjs";
import { searchFor } from "../model/searches.mjs";

const code = () => import("./rob.mjs");

/** @type {typeof import("./rob.mjs").search} */
export const search = async (options) => (await code()).search(options);

/** @type {typeof import("./rob.mjs").rob} */
export const rob = async (options) => (await code()).rob(options);

/** @param {ChatMessage} message One that has been deleted. If it was this user's search, show what is found. */
export function showIfApproved(message) {
  const request = message.author?.isSelf ? robberyIn(message) : null;
  const [thief, victim] = [tokenOf(request?.thief ?? ""), tokenOf(request?.victim ?? "")];
  if (thief && victim && request?.take === null && searchFor(thief, victim))
    search({ thief, victim }).catch(report);
}
