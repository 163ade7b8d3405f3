/** What happens when someone clicks Search, or a macro robs. */

import { Problem } from "../../foundry/words.mjs";
import { approvalFor } from "../../model/searches.mjs";
import { isHelpless } from "../../model/statuses.mjs";
import { candidates, chooseAmong } from "../choose-victim.mjs";
import { asThief, documentOf } from "../thief.mjs";
import { requestRobbery } from "./request.mjs";
import { TakeWindow } from "./take-window.mjs";

/**
 * Show the finds if the GM has approved a search. Otherwise ask the GM to approve one.
 * @param {object} [options]
 * @param {Token | TokenDocument} [options.thief] By default the selected token, or the user's character.
 * @param {Token | TokenDocument} [options.victim] By default the user's target, or someone helpless nearby.
 */
export function search({ thief, victim } = {}) {
  return asThief(thief, async (token) => {
    const target = victim ? documentOf(victim) : await chooseAmong("search", token, helplessNear(token));
    if (!target) return null;
    if (!approvalFor(token, target)) return requestRobbery(token, target, null);
    await TakeWindow.show(token, target);
    return null;
  });
}

/**
 * Ask to rob someone, with no dialog. The loot moves once the GM has approved the request.
 * @param {object} [options]
 * @param {Token | TokenDocument} [options.thief] By default the selected token, or the user's character.
 * @param {Token | TokenDocument} [options.victim] By default the user's target, or someone helpless nearby.
 * @param {"coins" | "everything"} [options.take]
 * @returns {Promise<ChatMessage | null>} The request, or null if none was made. The user is told why.
 */
export function rob({ thief, victim, take } = {}) {
  return asThief(thief, async (token) => {
    if (take !== "coins" && take !== "everything") throw new Problem("take");
    const [target, ...others] = victim ? [documentOf(victim)] : helplessNear(token);
    if (others.length) throw new Problem("which_victim");
    return requestRobbery(token, target, take);
  });
}

/** @param {TokenDocument} thief */
function helplessNear(thief) {
  const helpless = candidates(thief).filter(isHelpless);
  if (!helpless.length) throw new Problem("not_helpless");
  return helpless;
}
