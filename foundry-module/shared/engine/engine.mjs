/** Chooses between the bridge and the Worker. */

import { BridgeEngine } from "./bridge-engine.mjs";
import { EngineError } from "./errors.mjs";
import { WorkerEngine } from "./worker-engine.mjs";

/** @import { Operations } from "../protocol" */
/** @import { BridgeOptions } from "./bridge-engine.mjs" */
/** @import { ChannelEngine, RequestFor } from "./channel-engine.mjs" */
/** @import { WorkerOptions } from "./worker-engine.mjs" */

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 30_000;

/** How long `callWhenIdle` waits. It exceeds a round trip to Foundry's server, so it never delays a mugging's next call. */
const IDLE_MS = 500;

/**
 * Sends each call to the bridge if there is one and it answers, and otherwise to the Worker.
 *
 * The core keeps no state, so a call that the bridge drops is simply made again in the Worker.
 * During an outage no call waits for the bridge: it is tried in the background.
 */
export class Engine {
  /** @type {ReturnType<typeof setTimeout> | undefined} Set for as long as the bridge is down. */
  #retryTimer;

  #lastCall = -Infinity;
  #works = false;
  #workerCalls = 0;
  #worker;
  #bridge;
  #onFallback;
  #onReady;

  /**
   * @param {object} [options]
   * @param {BridgeOptions | null} [options.bridge]
   * @param {(error: EngineError) => void} [options.onFallback] Called once for each outage of the bridge.
   * @param {() => void} [options.onReady] Called at the first success, and at the first after each failure.
   * @param {WorkerOptions} [options.worker]
   */
  constructor({ bridge = null, onFallback = () => {}, onReady = () => {}, worker } = {}) {
    this.#worker = new WorkerEngine(worker);
    this.#bridge = bridge && new BridgeEngine(bridge);
    this.#onFallback = onFallback;
    this.#onReady = onReady;
  }

  /** Whether the last attempt to reach an engine succeeded. */
  get works() {
    return this.#works;
  }

  /** @returns {"worker" | "bridge"} Where the next call goes. */
  get active() {
    return this.#bridge && !this.#retryTimer ? "bridge" : "worker";
  }

  /** Get an engine ready. Rejects with an EngineError if neither can be. */
  start() {
    return this.#use((engine) => engine.start());
  }

  /**
   * @template {keyof Operations} Op
   * @param {RequestFor<Op>} request
   * @returns {Promise<Operations[Op]["reply"]>} Rejects with a Refusal or an EngineError.
   */
  async call(request) {
    this.#lastCall = Infinity;
    try {
      return await this.#use((engine) => engine.call(request));
    } finally {
      this.#lastCall = performance.now();
    }
  }

  /**
   * Like `call`, for work that can wait. It is sent only once no other call has been made for a moment.
   * @template {keyof Operations} Op
   * @param {RequestFor<Op>} request
   * @returns {Promise<Operations[Op]["reply"]>}
   */
  async callWhenIdle(request) {
    while (performance.now() - this.#lastCall < IDLE_MS)
      await new Promise((done) => setTimeout(done, IDLE_MS / 10));
    return this.#use((engine) => engine.call(request));
  }

  /** Stop both engines. Calls in progress are rejected. */
  stop() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#bridge?.stop();
    this.#worker.stop();
  }

  /**
   * @template T
   * @param {(engine: ChannelEngine) => Promise<T>} action
   * @returns {Promise<T>}
   */
  async #use(action) {
    try {
      const result = await this.#onEither(action);
      this.#succeeded();
      return result;
    } catch (error) {
      if (error instanceof EngineError) this.#works = false;
      throw error;
    }
  }

  #succeeded() {
    if (!this.#works) this.#onReady();
    this.#works = true;
  }

  /**
   * @template T
   * @param {(engine: ChannelEngine) => Promise<T>} action
   * @returns {Promise<T>}
   */
  async #onEither(action) {
    if (this.#bridge && !this.#retryTimer) {
      try {
        return await action(this.#bridge);
      } catch (error) {
        if (!(error instanceof EngineError) || error.code === "stopped") throw error;
        if (!this.#retryTimer) {
          this.#retry(this.#bridge, FIRST_PAUSE);
          this.#onFallback(error);
        }
      }
    }
    this.#workerCalls += 1;
    try {
      return await action(this.#worker);
    } finally {
      this.#workerCalls -= 1;
      this.#freeWorker();
    }
  }

  /**
   * Try the bridge after `pause` milliseconds, and again at doubling pauses until it answers.
   *
   * @param {ChannelEngine} bridge
   * @param {number} pause
   */
  #retry(bridge, pause) {
    const timer = setTimeout(async () => {
      try {
        await bridge.start();
        this.#retryTimer = undefined;
        this.#succeeded();
        this.#freeWorker();
      } catch {
        // Give up if `stop` was called during this attempt.
        if (this.#retryTimer === timer) this.#retry(bridge, Math.min(2 * pause, LONGEST_PAUSE));
      }
    }, pause);
    this.#retryTimer = timer;
  }

  /** A GM chooses the bridge to save the Worker's memory, so stop the Worker when the bridge is back. */
  #freeWorker() {
    if (this.active === "bridge" && this.#workerCalls === 0) this.#worker.stop();
  }
}
