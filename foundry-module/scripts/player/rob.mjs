/** What happens when someone clicks Search, or a macro robs. */

import { Problem } from "../foundry/words.mjs";
import { canBeSearched, searchFor } from "../model/searches.mjs";
import { askToRob } from "./ask-to-rob.mjs";
import { candidates, chooseBody } from "./choose.mjs";
import { TakeWindow } from "./take-window.mjs";
import { asThief, documentOf } from "./thief.mjs";

/**
 * Show what the victim carries, or ask the GM for that if they have not approved a search.
 * @param {object} [options]
 * @param {Token | TokenDocument} [options.thief] By default the selected token, or the user's character.
 * @param {Token | TokenDocument} [options.victim] By default the user's target, or someone helpless nearby.
 */
export function search({ thief, victim } = {}) {
  return asThief(thief, async (token) => {
    const body = victim ? documentOf(victim) : await chooseBody(token, bodiesNear(token));
    if (!body) return null;
    if (!searchFor(token, body)) return askToRob(token, body, null);
    await TakeWindow.show(token, body);
    return null;
  });
}

/**
 * Ask to rob someone, with no dialog. The goods move once the GM has approved a search.
 * @param {object} [options]
 * @param {Token | TokenDocument} [options.thief] By default the selected token, or the user's character.
 * @param {Token | TokenDocument} [options.victim] By default the user's target, or someone helpless nearby.
 * @param {"coins" | "everything"} [options.take]
 * @returns {Promise<ChatMessage | null>} The request, or null if none was made. The user is told why.
 */
export function rob({ thief, victim, take } = {}) {
  return asThief(thief, async (token) => {
    if (take !== "coins" && take !== "everything") throw new Problem("take");
    const [body, ...others] = victim ? [documentOf(victim)] : bodiesNear(token);
    if (others.length) throw new Problem("which_victim");
    return askToRob(token, body, take);
  });
}

/** @param {TokenDocument} thief */
function bodiesNear(thief) {
  const bodies = candidates(thief).filter(canBeSearched);
  if (!bodies.length) throw new Problem("not_helpless");
  return bodies;
}
