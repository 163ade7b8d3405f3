/** The weapons that a thief can choose from, and the name of the one chosen. */

import { tokenOf } from "../foundry/tokens.mjs";
import { word } from "../foundry/words.mjs";

/** @param {Actor} actor */
export function weaponsOf(actor) {
  return actor.items.filter(({ type }) => type.toLowerCase() === "weapon");
}

/**
 * @param {import("./requests.mjs").Request} request
 * @returns {string}
 */
export function weaponName(request) {
  const item = request.weapon && tokenOf(request.thief)?.actor?.items.get(request.weapon);
  return (item ? item.name : request.improvised) || word("ui.something_else");
}
