/** Foundry's own dice, and Dice So Nice. */

import { quietly } from "./words.mjs";

/**
 * Roll without showing anything. It may wait for a user who rolls physical dice.
 * @param {string} dice
 */
export function roll(dice, { allowInteractive = true } = {}) {
  return new Roll(dice).evaluate({ allowInteractive });
}

/** @returns {any} The API of Dice So Nice, if that module is active. */
export function diceSoNice() {
  return /** @type {any} */ (game).dice3d;
}

/** Show a saved roll in 3D, to the users in `seenBy` or, if that is empty, to everyone. */
export const show = quietly((/** @type {Roll} */ rolled, /** @type {string[]} */ seenBy) =>
  diceSoNice()?.showForRoll(rolled, game.user, true, seenBy.length ? seenBy : null, false),
);
