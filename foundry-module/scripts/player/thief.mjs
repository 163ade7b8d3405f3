/** Finds the thief for whom a user is acting. */

import { selectedTokens, tokenOf } from "../foundry/tokens.mjs";
import { Problem, report } from "../foundry/words.mjs";
import { isDown } from "../model/statuses.mjs";

/** The UUIDs of the thieves whose request is being made. A second click for one of them is ignored. */
const busy = new Set();

/**
 * Check that the user owns the thief and that the thief can act, and then make a request for them.
 * @param {Token | TokenDocument | undefined} thief By default the selected token, or the user's character.
 * @param {(thief: TokenDocument) => Promise<ChatMessage | null>} makeRequest
 * @returns {Promise<ChatMessage | null>} The request, or null if none was made. The user is told why.
 */
export async function asThief(thief, makeRequest) {
  try {
    const token = thief ? documentOf(thief) : defaultThief();
    if (!token.actor?.isOwner) throw new Problem("not_yours");
    if (isDown(token.actor)) throw new Problem("thief_down");
    if (busy.has(token.uuid)) return null;
    busy.add(token.uuid);
    return await makeRequest(token).finally(() => busy.delete(token.uuid));
  } catch (error) {
    report(error);
    return null;
  }
}

/**
 * @param {Token | TokenDocument} token
 * @returns {TokenDocument}
 */
export function documentOf(token) {
  return "document" in token ? token.document : token;
}

/**
 * @param {{thief: string, victim: string}} tokens The UUIDs on a card.
 * @returns {TokenDocument | undefined} The thief for whom its buttons act: the selected token, or else the
 * card's own thief if the user owns them.
 */
export function thiefForCard(tokens) {
  const selected = selectedTokens().filter(({ uuid }) => uuid !== tokens.victim);
  const striker = tokenOf(tokens.thief);
  return selected.length === 1 ? selected[0] : striker?.actor?.isOwner ? striker : undefined;
}

/** @returns {TokenDocument} */
function defaultThief() {
  const layer = canvas.ready ? canvas.tokens : undefined;
  const { character } = game.user;
  const candidates = layer?.controlled.length
    ? layer.controlled
    : (layer?.placeables.filter((token) => character && token.document.actorId === character.id) ?? []);
  if (candidates.length !== 1) throw new Problem("no_thief");
  return candidates[0].document;
}
