/**
 * What an actor's statuses say about them. Every list of statuses comes from the core, by way of the manifest.
 *
 * |                          | `isDown` | `isOut` | `isHelpless` |
 * |--------------------------|----------|---------|--------------|
 * | unconscious, dying, dead | yes      | yes     | yes          |
 * | asleep, paralysed        | yes      | yes     | no           |
 * | awake and tied up        | yes      | no      | yes          |
 */

import { flag } from "../foundry/flags.mjs";
import { core, wants } from "../foundry/module.mjs";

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

/**
 * Whether they can be searched or tied up. This only hides a button or refuses early: the core has the last word.
 * @param {TokenDocument | null} token
 */
export function isHelpless(token) {
  return occasionsOf(token?.actor).length > 0;
}

/**
 * @param {Actor | null | undefined} actor
 * @returns {string[]} An id for each mugging or other effect that makes them helpless.
 */
export function occasionsOf(actor) {
  const effects = actor?.appliedEffects.filter(
    (effect) => hasAny(effect, core().senseless_statuses) || flag(effect, "bonds"),
  );
  // Some systems give every effect of one status the same id, so the time of its creation is added.
  return (
    effects?.map((each) => flag(each, "effect")?.mugging ?? `${each.id} ${each._stats.createdTime}`) ?? []
  );
}
