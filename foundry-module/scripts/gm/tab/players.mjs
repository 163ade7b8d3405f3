/** Waits for players: for their rolls, and for their 3D dice to land. */

import { receive, send } from "../../foundry/connection.mjs";

/**
 * @import { Need } from "../../../shared/protocol"
 * @import { RollReply, Ask, Message, Pass } from "../../foundry/socket"
 * @import { ChangeFeed } from "./changes.mjs"
 *
 * @typedef {object} Wait
 * @property {Ask} ask
 * @property {() => boolean} isWanted
 * @property {(answer: RollReply | Pass | null) => void} end With null, this browser rolls instead.
 */

/** How long a roll waits for a player who has gone, as they may only be reloading. */
const RELOAD_MS = 60_000;

export class Players {
  /** @type {Map<string, Wait>} The roll that each mugging is waiting for, by the mugging's id. */
  #waits = new Map();

  /** @type {Map<string, {user: string, done: () => void}>} The dice that are still tumbling, by their roll's key. */
  #tumbling = new Map();

  /** @type {Map<string, ReturnType<typeof setTimeout>>} By user. */
  #absences = new Map();

  #changes;

  /** @param {ChangeFeed} changes */
  constructor(changes) {
    this.#changes = changes;
    receive((message, sender) => this.#onMessage(message, sender));
    Hooks.on("userConnected", (user, connected) => this.#onPresence(String(user.id), connected));
    game.socket.on("disconnect", () => this.#stopWaiting(() => true));
    changes.listen(() => this.#stopWaiting(({ isWanted }) => !isWanted()));
  }

  /**
   * @param {string} id A mugging's id.
   * @returns {Ask | undefined} What this tab is waiting for.
   */
  awaited(id) {
    return this.#waits.get(id)?.ask;
  }

  /** @returns {string[]} The ids of the muggings for which this tab awaits a roll. */
  get awaitedMuggings() {
    return [...this.#waits.keys()];
  }

  /** @param {string} id The id of a mugging that waits for a player, in this tab or another. The GM rolls instead. */
  rollFor(id) {
    if (this.#waits.has(id)) this.#waits.get(id)?.end(null);
    else send({ type: "rollFor", mugging: id });
  }

  /**
   * @param {Ask} ask
   * @param {() => boolean} isWanted The wait ends when this becomes false.
   * @returns {Promise<RollReply | Pass | null>} Null if the GM steps in, or the player stays away.
   */
  ask(ask, isWanted) {
    return new Promise((resolve) => {
      /** @type {Wait["end"]} */
      const end = (answer) => {
        this.#waits.delete(ask.mugging);
        resolve(answer);
        this.#changes.announce();
      };
      this.#waits.set(ask.mugging, { ask, isWanted, end });
      send(ask);
      this.#changes.announce();
    });
  }

  /**
   * @param {string} key Names a roll.
   * @param {string} user Who rolled it.
   * @param {number} longest In milliseconds.
   * @returns {Promise<void>} Resolves when its 3D dice have landed on that user's screen.
   */
  landing(key, user, longest) {
    return new Promise((resolve) => {
      const done = () => {
        this.#tumbling.delete(key);
        resolve();
      };
      this.#tumbling.set(key, { user, done });
      setTimeout(done, longest);
    });
  }

  /**
   * @param {Message} message
   * @param {User.Stored} sender
   */
  #onMessage(message, sender) {
    if (message.type === "rollFor" && sender.isGM) this.#waits.get(message.mugging)?.end(null);
    if (message.type === "landed" && this.#tumbling.get(message.key)?.user === sender.id)
      this.#tumbling.get(message.key)?.done();
    for (const { ask, end } of this.#waits.values()) {
      if (ask.user !== sender.id) continue;
      if (message.type === "here") send(ask);
      else if (!("key" in message) || message.key !== ask.key) continue;
      else if (message.type === "pass") end(message);
      else if (message.type === "roll" && isPossible(message.total, ask.need)) end(message);
    }
  }

  /**
   * @param {string} id A user's.
   * @param {boolean} isConnected
   */
  #onPresence(id, isConnected) {
    clearTimeout(this.#absences.get(id));
    if (isConnected) return;
    const rollForThem = () => this.#stopWaiting(({ ask }) => ask.user === id);
    this.#absences.set(id, setTimeout(rollForThem, RELOAD_MS));
    for (const { user, done } of this.#tumbling.values()) if (user === id) done();
  }

  /** @param {(wait: Wait) => boolean} which */
  #stopWaiting(which) {
    for (const wait of this.#waits.values()) if (which(wait)) wait.end(null);
  }
}

/**
 * @param {unknown} total
 * @param {Need} need
 */
function isPossible(total, { low, high }) {
  return Number.isInteger(total) && Number(total) >= low && Number(total) <= high;
}
