/** This browser's rules engine, as the settings choose it. */

import { Engine } from "../../../shared/engine/engine.mjs";
import { ID, self } from "../../foundry/module.mjs";
import { explain, notify, report, word } from "../../foundry/words.mjs";
import { registerEngineSettings } from "../../settings.mjs";

/** @typedef {Parameters<Engine["call"]>[0]} CoreRequest */

/** Starts an engine in the background, and a new one whenever the engine's settings change. */
export class ChosenEngine {
  /** @type {(() => void)[]} */
  #readyListeners = [];
  #engine;

  /** @type {Map<string, Promise<any>>} The replies to `askAhead`, by each request's JSON. */
  #ahead = new Map();

  constructor() {
    const restart = () => {
      this.#engine.stop();
      this.#engine = this.#startNew();
    };
    // Saving the settings form changes up to three of them in a row.
    registerEngineSettings(foundry.utils.debounce(restart, 100));
    this.#engine = this.#startNew();
  }

  /** @returns {Engine} */
  #startNew() {
    const engine = new Engine({
      bridge: chosenBridge(),
      onFallback: (error) => notify("warn", word("ui.fallback", { cause: explain(error) })),
      onReady: () => {
        for (const listener of this.#readyListeners) listener();
      },
    });
    engine.start().catch((error) => this.#engine === engine && report(error));
    return engine;
  }

  /** @param {() => void} listener Called when an engine has started, or works again after a failure. */
  onReady(listener) {
    this.#readyListeners.push(listener);
  }

  get works() {
    return this.#engine.works;
  }

  get active() {
    return this.#engine.active;
  }

  /** @type {Engine["start"]} */
  start = () => this.#engine.start();

  /** @type {Engine["call"]} */
  call = (request) => {
    const key = this.#ahead.size ? JSON.stringify(request) : "";
    const reply = this.#ahead.get(key);
    this.#ahead.delete(key);
    return reply ?? this.#engine.call(request);
  };

  /**
   * Begin on a request that is about to be made. The core keeps no state, so the next `call` with the same request
   * gets this reply.
   * @param {CoreRequest} request
   * @param {Promise<unknown>} until If no call has taken the reply when this resolves, it is dropped.
   */
  askAhead(request, until) {
    const [key, reply] = [JSON.stringify(request), this.#engine.call(request)];
    reply.catch(() => {}); // It is for that call to report.
    this.#ahead.set(key, reply);
    until.then(() => this.#ahead.delete(key));
  }

  /** @type {Engine["callWhenIdle"]} */
  callWhenIdle = (request) => this.#engine.callWhenIdle(request);
}

/** The bridge that the settings name, or null if they choose the built-in engine. */
export function chosenBridge() {
  if (game.settings.get(ID, "engine") !== "bridge") return null;
  const [url, token] = [game.settings.get(ID, "bridgeUrl"), game.settings.get(ID, "bridgeToken")];
  return { url, token, version: self().version };
}
