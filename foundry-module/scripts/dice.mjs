/** Foundry's own dice, and the messages with which the GM's browser has a player roll them. */

import { ID } from "./module.mjs";

/**
 * @import { Need } from "../shared/protocol"
 *
 * @typedef {object} Ask
 * @property {"ask"} type
 * @property {string} key Names this roll, so that asking for it twice does not roll it twice.
 * @property {string} mugging
 * @property {number} turn How many rolls came before it.
 * @property {string} user Who is asked.
 * @property {string} character Their character's name.
 * @property {Need} need
 * @property {string[]} seenBy Who may see the dice; empty for everyone.
 *
 * @typedef {{type: "roll", key: string, total: number, tab: string}} Answer
 * @typedef {{type: "pass", key: string}} Pass The player leaves this roll to the GM.
 * @typedef {{type: "over", key: string, mugging: string, turn: number, tab: string | null}} Over
 * The roll is saved. The tab that rolled it may now show its dice.
 * @typedef {{type: "here"}} Here A player's page has loaded, and may have missed an ask.
 * @typedef {Ask | Answer | Pass | Over | Here} DiceMessage
 */

const CHANNEL = `module.${ID}`;

/** @param {DiceMessage} message */
export function send(message) {
  game.socket.emit(CHANNEL, message);
}

/** @param {(message: DiceMessage, sender: User.Stored) => void} listener The server names the sender. */
export function receive(listener) {
  game.socket.on(CHANNEL, (/** @type {DiceMessage} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message) listener(message, sender);
  });
}

/**
 * Roll without showing anything. It may wait for a user who rolls physical dice.
 * @param {string} dice
 */
export function roll(dice, { allowInteractive = true } = {}) {
  return new Roll(dice).evaluate({ allowInteractive });
}

/**
 * Show a saved roll in 3D, if Dice So Nice is there. A failed animation never holds up a mugging.
 * @param {Roll} rolled
 * @param {string[]} seenBy Empty for everyone.
 */
export async function show(rolled, seenBy) {
  const { dice3d } = /** @type {any} */ (game);
  try {
    await dice3d?.showForRoll(rolled, game.user, true, seenBy.length ? seenBy : null, false);
  } catch (error) {
    console.warn("Mugging |", error);
  }
}
