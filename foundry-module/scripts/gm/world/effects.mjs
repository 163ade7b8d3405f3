/** Finds the effects that we have put on actors. */

import { flag } from "../../documents.mjs";
import { current } from "./versions.mjs";

export const UNCONSCIOUS = "unconscious";

/** @typedef {(effect: ActiveEffect) => boolean} Kind */

/**
 * @param {{flags: object}} effect An effect, or its source.
 * @returns {string | undefined} The id of the mugging that it came from, if it is ours.
 */
export function muggingOf(effect) {
  return flag(effect, "effect")?.mugging;
}

/** @type {Kind} */
export const endsOnWaking = (effect) => flag(effect, "effect")?.endsOnWaking === true;

/** @type {Kind} */
export const isKnockout = (effect) => endsOnWaking(effect) && effect.statuses.has(UNCONSCIOUS);

/** @type {Kind} */
export const isBonds = (effect) => flag(effect, "bonds") !== null;

/**
 * @param {Actor} actor
 * @param {string} mugging
 * @param {Kind} [kind]
 * @returns {ActiveEffect[]} The effects that this mugging added and that are still there.
 */
export function effectsOf(actor, mugging, kind = () => true) {
  return current(actor).effects.filter((effect) => muggingOf(effect) === mugging && kind(effect));
}
