/** Finds the thief for whom a user is acting. */

import { isDown, selectedTokens, tokenOf } from "../foundry/documents.mjs";
import { Problem, report } from "../foundry/words.mjs";

/** The thieves for whom a request is being put together, so that a second click is ignored. */
const busy = new Set();

/**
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
 * @returns {TokenDocument | undefined} Whom its buttons act for: the selected token, or else the user's own mugger.
 */
export function thiefForCard(tokens) {
  const selected = selectedTokens().filter(({ uuid }) => uuid !== tokens.victim);
  const mugger = tokenOf(tokens.thief);
  return selected.length === 1 ? selected[0] : mugger?.actor?.isOwner ? mugger : undefined;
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
