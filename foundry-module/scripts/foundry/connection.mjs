/** The module's socket. After a drop, Foundry reconnects but never replays what was lost. */

import { ID } from "./module.mjs";
import { Problem } from "./words.mjs";

/** @import { Message } from "./socket" */

const CHANNEL = `module.${ID}`;

/** This page load's name on the socket. */
export const TAB = foundry.utils.randomID();

/** @type {Set<() => void>} */
const waiting = new Set();
let dropped = false;

export function watchConnection() {
  game.socket.on("disconnect", () => {
    dropped = true;
    for (const giveUp of waiting) giveUp();
  });
}

/** Whether this tab may have missed a change to the world. Only a reload puts that right. */
export function isStale() {
  return dropped;
}

/**
 * Wait for the server, but fail if the connection drops first: the reply would never come.
 * @template T
 * @param {Promise<T>} reply
 * @returns {Promise<T>}
 */
export function unlessDropped(reply) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Problem(game.user.isGM ? "stale" : "dropped"));
    waiting.add(giveUp);
    reply.then(resolve, reject).finally(() => waiting.delete(giveUp));
  });
}

/** @param {Message} message */
export function send(message) {
  game.socket.emit(CHANNEL, message);
}

/** @param {(message: Message, sender: User.Stored) => void} listener The server names the sender. */
export function receive(listener) {
  game.socket.on(CHANNEL, (/** @type {Message} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message) listener(message, sender);
  });
}
