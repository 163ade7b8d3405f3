/** The levels of a scene, which are its floors. They came with v14: in v13 a scene is all one level. */

/**
 * @param {TokenDocument} token
 * @returns {string | null} The id of its level, or null in v13.
 */
export const levelOf = (token) => ("level" in token ? String(token.level) : null);

/**
 * @param {TokenDocument} token
 * @returns {number} How many grid spaces tall it is.
 */
export const depthOf = (token) => ("depth" in token ? Number(token.depth) : 1);

/**
 * Go to a token's scene and level, unless the user is looking at them already.
 * @param {TokenDocument} token
 */
export async function viewLevelOf(token) {
  const level = levelOf(token);
  const isViewed =
    token.parent === canvas.scene && (!level || level === /** @type {any} */ (canvas).level?.id);
  if (!isViewed) await /** @type {any} */ (token.parent).view(level ? { level } : undefined);
}
