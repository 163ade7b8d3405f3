/** The weapons that a thief can choose from, and the name of the one chosen. */

import { ID } from "../foundry/module.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { word } from "../foundry/words.mjs";

/** @param {Actor} actor */
export function weaponsOf(actor) {
  return actor.items.filter(({ type }) => type.toLowerCase() === "weapon");
}

/** What a GM's tab has stored about the weapons of each player's character, or null if a later release stored it. */
export function storedWeapons() {
  const { version, byActor } = game.settings.get(ID, "fittestWeapons");
  return version === 1 ? byActor : null;
}

/**
 * @param {Actor.Stored} actor
 * @param {string | undefined} last What they used last time.
 * @param {import("../../shared/protocol").WeaponsReply | null | undefined} ranked The core's ranking, if it is known.
 * @returns {string} The id of the weapon to offer first, or an empty string for an improvised one.
 */
export function likeliestWeapon(actor, last, ranked) {
  const carried = weaponsOf(actor)
    .map(({ id }) => String(id))
    .filter((id) => !ranked?.not_carried.includes(id));
  return [last, ranked?.fittest, ...carried].find((id) => id === "" || carried.includes(String(id))) ?? "";
}

/**
 * @param {import("./requests.mjs").Request} request
 * @returns {string}
 */
export function weaponName(request) {
  const item = request.weapon && tokenOf(request.thief)?.actor?.items.get(request.weapon);
  return (item ? item.name : request.improvised) || word("ui.something_else");
}
