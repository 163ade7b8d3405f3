/**
 * What an actor's statuses say about them. Every list of statuses comes from the core, by way of the manifest.
 *
 * |                          | `isDown` | `isOut` | `isHelpless` |
 * |--------------------------|----------|---------|--------------|
 * | unconscious, dying, dead | yes      | yes     | yes          |
 * | asleep, paralysed        | yes      | yes     | yes          |
 * | awake, but tied or held  | yes      | no      | yes          |
 */

import { flag } from "../foundry/flags.mjs";
import { wants } from "../foundry/module.mjs";

/** @type {(bearer: {statuses: Set<string>}, ids: string[]) => boolean} */
const hasAny = ({ statuses }, ids) => ids.some((id) => statuses.has(id));

/** @param {Actor} actor */
export function isTiedUp(actor) {
  return actor.appliedEffects.some((effect) => flag(effect, "bonds"));
}

/** @param {Actor | null} actor Whether they cannot act: they cannot mug, rob or tie anyone, or hear an alarm. */
export function isDown(actor) {
  return actor !== null && (hasAny(actor, wants().disabling_statuses) || isTiedUp(actor));
}

/** @param {Actor} actor Whether they are still out. If so, the end of our knockout does not wake them. */
export function isOut(actor) {
  return hasAny(actor, wants().out_statuses);
}

/** @param {TokenDocument} token Whether to offer Tie up. The core also knows who is dead with no status to say so. */
export function canBeTied({ actor }) {
  return actor !== null && !isTiedUp(actor) && !actor.statuses.has("dead");
}

/**
 * Whether they can be searched. This only hides a button or refuses early: the core has the last word.
 * @param {TokenDocument | null} token
 */
export function isHelpless(token) {
  return occasionsOf(token?.actor).length > 0;
}

/**
 * @param {Actor | null | undefined} actor
 * @returns {string[]} An id for each mugging or other effect that makes them helpless. Bonds prolong the
 * occasions on which they were put on, so a search that was approved goes on when a captive wakes.
 */
export function occasionsOf(actor) {
  const effects = actor?.appliedEffects.filter(
    (effect) => hasAny(effect, wants().helpless_statuses) || flag(effect, "bonds"),
  );
  return effects?.flatMap((each) => flag(each, "bonds")?.occasions ?? occasionOf(each)) ?? [];
}

/** @param {ActiveEffect} effect Some systems give every effect of one status the same id, so its time of creation is added. */
const occasionOf = (effect) => flag(effect, "effect")?.mugging ?? `${effect.id} ${effect._stats.createdTime}`;
