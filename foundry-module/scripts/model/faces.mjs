/** A token's face is its name and picture. Players may be shown less of it than the GM. */

import { word } from "../foundry/words.mjs";

/** @typedef {{name: string | null, img: string | null}} Face A part that is secret is null. */

/**
 * What every player may know: no more than hovering over the token would tell them.
 * @param {TokenDocument | null} token
 * @returns {Face}
 */
export function publicFace(token) {
  if (!token) return { name: null, img: null };
  if (token.actor?.hasPlayerOwner) return trueFace(token);
  const invisible = token.actor?.statuses.has(CONFIG.specialStatusEffects.INVISIBLE);
  if (token.hidden || invisible || isSecret(token)) return publicFace(null);
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const named = token.displayName === HOVER || token.displayName === ALWAYS;
  return { name: named ? token.name : null, img: trueFace(token).img };
}

/**
 * @param {TokenDocument | null} token
 * @returns {Face}
 */
export function trueFace(token) {
  const src = token?.texture.src;
  const isStill = src && !foundry.helpers.media.VideoHelper.hasVideoExtension(src);
  return { name: token?.name ?? null, img: isStill ? src : null };
}

/** @param {Face} face Whether there is a name or a picture to show. */
export const isShown = ({ name, img }) => Boolean(name || img);

/**
 * Whether players must not learn that the token is a creature, as with a gargoyle that poses as a statue.
 * @param {TokenDocument} token
 */
export function isSecret(token) {
  return token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET;
}

/**
 * @param {TokenDocument | null} token
 * @returns {Face} As this browser's user may see it.
 */
export function faceOf(token) {
  return game.user.isGM ? trueFace(token) : publicFace(token);
}

/** @param {Face} face */
export function nameOf(face) {
  return face.name ?? word("ui.someone");
}
