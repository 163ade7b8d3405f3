/** Who can be searched, and by whom. The GM's approval is a flag on the victim, so players can read it. */

import { flag, isDown } from "./documents.mjs";
import { core } from "./module.mjs";

/**
 * @typedef {object} Search
 * @property {string[]} occasions Why the victim was helpless. The approval ends when none of these is left.
 * @property {string} thief The UUID of the actor who was approved.
 * @property {boolean} open Whether every player's character on the scene may search too.
 * @property {"everyone" | "participants" | "gm"} audience
 * @property {string[]} approved The keys of the finds that the GM did not strike off.
 * @property {import("../shared/protocol").Find[]} finds Those that are still there.
 */

/** @param {ActiveEffect} effect */
export const makesSenseless = (effect) => core().senseless_statuses.some((id) => effect.statuses.has(id));

/**
 * @param {Actor | null | undefined} actor
 * @returns {string[]} Each mugging or other effect that has them knocked out, tied up, dying or dead.
 */
export function occasionsOf(actor) {
  const effects = actor?.appliedEffects.filter((each) => makesSenseless(each) || flag(each, "bonds")) ?? [];
  // Some systems give every effect of one status the same id.
  return effects.map((each) => flag(each, "effect")?.mugging ?? `${each.id} ${each._stats.createdTime}`);
}

/** @param {TokenDocument | null} token */
export const canBeSearched = (token) => occasionsOf(token?.actor).length > 0;

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {string | null} The problem that stops a robbery, whatever the GM has approved.
 */
export function obstacle(thief, victim) {
  if (!thief?.actor || !victim?.actor) return "token_gone";
  if (thief.actor.uuid === victim.actor.uuid) return "self";
  if (isDown(thief.actor)) return "thief_down";
  return canBeSearched(victim) ? null : "not_helpless";
}

/**
 * @param {Actor | null | undefined} victim
 * @returns {Search | null} The GM's approval, while it lasts.
 */
export function searchOn(victim) {
  const search = flag(victim, "search");
  const isWhole = [search?.occasions, search?.approved, search?.finds].every(Array.isArray);
  return isWhole && occasionsOf(victim).some((each) => search.occasions.includes(each)) ? search : null;
}

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {Search | null} The approval under which this thief may take things now.
 */
export function searchFor(thief, victim) {
  const search = obstacle(thief, victim) ? null : searchOn(victim?.actor);
  const isOfParty = thief?.actor?.hasPlayerOwner && thief.parent === victim?.parent;
  return search && (search.thief === thief?.actor?.uuid || (search.open && isOfParty)) ? search : null;
}
