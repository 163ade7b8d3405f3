/** The module's socket. After a dropped connection, Foundry reconnects but never replays what was missed. */

import { ID } from "./module.mjs";
import { Problem } from "./words.mjs";

/** @import { Message } from "./socket" */

const CHANNEL = `module.${ID}`;

/** This browser tab's id on the socket. A reload gives it a new one. */
export const TAB = foundry.utils.randomID();

/** @type {Set<() => void>} Each rejects one call of `unlessDropped` that is still waiting. */
const waiting = new Set();
let dropped = false;

export function watchConnection() {
  game.socket.on("disconnect", () => {
    dropped = true;
    for (const fail of waiting) fail();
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
    const fail = () => reject(new Problem(game.user.isGM ? "stale" : "dropped"));
    waiting.add(fail);
    reply.then(resolve, reject).finally(() => waiting.delete(fail));
  });
}

/** @param {Message} message */
export function send(message) {
  game.socket.emit(CHANNEL, message);
}

/** @param {(message: Message, sender: User.Stored) => void} listener The sender comes from the server, so it cannot be faked. */
export function receive(listener) {
  game.socket.on(CHANNEL, (/** @type {Message} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message) listener(message, sender);
  });
}
