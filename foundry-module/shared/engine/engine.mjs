import { BridgeEngine } from "./bridge-engine.mjs";
import { EngineError } from "./errors.mjs";
import { WorkerEngine } from "./worker-engine.mjs";

/** @import { Operations } from "../protocol" */
/** @import { BridgeOptions } from "./bridge-engine.mjs" */

const SHORTEST_WAIT = 1000;

/**
 * The bridge if there is one and it answers, and otherwise the Worker.
 *
 * The core keeps no state, so a call that the bridge drops is simply made again in the Worker.
 * During an outage no call waits for the bridge: it is tried in the background.
 */
export class Engine {
  /** @type {{timer?: ReturnType<typeof setTimeout>} | null} */
  #outage = null;

  #workerCalls = 0;
  #worker;
  #bridge;
  #onFallback;

  /**
   * @param {object} [options]
   * @param {BridgeOptions | null} [options.bridge]
   * @param {(error: EngineError) => void} [options.onFallback] Told once of each outage of the bridge.
   * @param {ConstructorParameters<typeof WorkerEngine>[0]} [options.worker]
   */
  constructor({ bridge = null, onFallback = () => {}, worker } = {}) {
    this.#worker = new WorkerEngine(worker);
    this.#bridge = bridge && new BridgeEngine(bridge);
    this.#onFallback = onFallback;
  }

  /** @returns {"worker" | "bridge"} Where the next call goes. */
  get active() {
    return this.#bridge && !this.#outage ? "bridge" : "worker";
  }

  /** Get an engine ready. Rejects with an EngineError if neither can be. */
  start() {
    return this.#use((engine) => engine.start());
  }

  /**
   * @template {keyof Operations} Op
   * @param {{op: Op} & Operations[Op]["request"]} request
   * @returns {Promise<Operations[Op]["reply"]>} Rejects with a Refusal or an EngineError.
   */
  call(request) {
    return this.#use((engine) => engine.call(/** @type {any} */ (request)));
  }

  /** Stop both engines. Calls in progress are rejected. */
  stop() {
    clearTimeout(this.#outage?.timer);
    this.#outage = null;
    this.#bridge?.stop();
    this.#worker.stop();
  }

  /**
   * @template T
   * @param {(engine: WorkerEngine | BridgeEngine) => Promise<T>} action
   * @returns {Promise<T>}
   */
  async #use(action) {
    if (this.#bridge && !this.#outage) {
      try {
        return await action(this.#bridge);
      } catch (error) {
        if (!(error instanceof EngineError) || error.code === "stopped") throw error;
        this.#fallBack(this.#bridge, error);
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
   * @param {BridgeEngine} bridge
   * @param {EngineError} error
   */
  #fallBack(bridge, error) {
    if (this.#outage) return;
    /** @type {{timer?: ReturnType<typeof setTimeout>}} */
    const outage = {};
    const wait = () => {
      if (this.#outage !== outage) return;
      outage.timer = setTimeout(
        () => bridge.start().then(end, wait),
        Math.max(bridge.retryIn, SHORTEST_WAIT),
      );
    };
    const end = () => {
      if (this.#outage !== outage) return;
      this.#outage = null;
      this.#freeWorker();
    };
    this.#outage = outage;
    wait();
    this.#onFallback(error);
  }

  /** A GM chooses the bridge to save the Worker's memory, so give it back when the bridge returns. */
  #freeWorker() {
    if (this.active === "bridge" && this.#workerCalls === 0) this.#worker.stop();
  }
}
