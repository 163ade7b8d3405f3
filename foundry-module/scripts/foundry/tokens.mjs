/** Finds tokens. */

/**
 * @param {string} uuid
 * @returns {TokenDocument | null} The token, on any scene, if it still exists and has an actor.
 */
export function tokenOf(uuid) {
  const [, sceneId, tokenId] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  const token = sceneId ? game.scenes.get(sceneId)?.tokens.get(tokenId) : null;
  return token?.actor ? token : null;
}

/** @returns {TokenDocument[]} */
export function selectedTokens() {
  return canvas.tokens?.controlled.map((token) => token.document) ?? [];
}
