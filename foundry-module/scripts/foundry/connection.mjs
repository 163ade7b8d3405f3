/** The module's socket. After a dropped connection, Foundry reconnects but never replays what was missed. */

import { ID } from "./module.mjs";
import { Problem } from "./words.mjs";

/** @import { Message } from "./socket" */

const CHANNEL = `module.${ID}`;

export class Connection {
  /** This browser tab's id on the socket. A reload gives it a new one. */
  tab = foundry.utils.randomID();

  /** Whether this tab may have missed a change to the world. Only a reload puts that right. */
  isStale = false;

  /** @type {Set<() => void>} Each fails one wait for the server. */
  #waits = new Set();

  constructor() {
    game.socket.on("disconnect", () => {
      this.isStale = true;
      for (const fail of this.#waits) fail();
    });
  }

  /**
   * Wait for the server, but fail if the connection drops first: the reply would never come.
   * @template T
   * @param {Promise<T>} reply
   * @returns {Promise<T>}
   */
  unlessDropped(reply) {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Problem(game.user.isGM ? "stale" : "dropped"));
      this.#waits.add(fail);
      reply.then(resolve, reject).finally(() => this.#waits.delete(fail));
    });
  }
}

/** @type {Connection | undefined} */
let current;

/** This tab's connection. It is watched from the first call, which the entry file makes. */
export function connection() {
  current ??= new Connection();
  return current;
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
