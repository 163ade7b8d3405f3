import { Channel } from "./channel.mjs";
import { EngineError } from "./errors.mjs";
import { readFrom } from "./files.mjs";

/** @import { Operations } from "../protocol" */
/** @import { ReadFile } from "./files.mjs" */

const SCRIPT = "worker.mjs";

/** Python starts without this file, so it is read meanwhile instead of holding up the others. */
const NEEDED_LAST = "pydantic_core.wasm";

/** The share of the progress bar that reading the files fills. Starting Python is the rest. */
const READING = 0.8;

/** The core, in Pyodide, in a Worker. One that fails is dropped, and the next call starts another. */
export class WorkerEngine {
  /** @type {{channel: Channel, ready: Promise<unknown>} | null} */
  #current = null;

  #read;
  #onProgress;
  #timeout;

  /**
   * @param {object} [options]
   * @param {(fraction: number) => void} [options.onProgress] Goes from 0 to 1 during a load.
   * @param {string | URL} [options.baseUrl] The folder of the engine's files; by default the module's.
   * @param {ReadFile} [options.read] Supplies the files instead, for a page that carries them.
   * @param {number} [options.timeout] Milliseconds without progress that end a load or a call.
   */
  constructor({ onProgress = () => {}, baseUrl, read, timeout = 60_000 } = {}) {
    this.#read = read ?? readFrom(baseUrl ?? new URL("../../pyodide/", import.meta.url));
    this.#onProgress = onProgress;
    this.#timeout = timeout;
  }

  /** Load the core, unless it is loaded. Rejects with an EngineError. */
  async start() {
    await this.#started();
  }

  /**
   * @template {keyof Operations} Op
   * @param {{op: Op} & Operations[Op]["request"]} request
   * @returns {Promise<Operations[Op]["reply"]>} Rejects with a Refusal or an EngineError.
   */
  async call(request) {
    return (await this.#started()).call(request);
  }

  /** End the Worker and free its memory. Calls in progress are rejected. */
  stop() {
    this.#current?.channel.close(new EngineError("stopped"));
  }

  async #started() {
    if (!this.#current || this.#current.channel.error) this.#current = this.#launch();
    const { channel, ready } = this.#current;
    await ready;
    return channel;
  }

  #launch() {
    const ended = new AbortController();
    /** @type {Worker | undefined} */
    let worker;
    let running = false;
    const channel = new Channel({
      send: (text) => worker?.postMessage(text),
      close: () => {
        ended.abort();
        worker?.terminate();
      },
      timeout: this.#timeout,
      silence: () =>
        new EngineError(running ? "worker_hung" : "load_timeout", { seconds: `${this.#timeout / 1000}` }),
    });
    /** @param {string} reason */
    const fail = (reason) =>
      channel.close(new EngineError(running ? "worker_died" : "load_failed", { reason }));

    /** @param {string} script */
    const spawn = (script) => {
      ended.signal.throwIfAborted();
      // Only a data: URL starts a Worker both on a file:// page and for a script on another origin.
      const url = `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`;
      worker = new Worker(url, { type: "module", name: "Mugging engine" });
      worker.onmessage = ({ data }) =>
        typeof data === "string" ? channel.receive(JSON.parse(data)) : fail(data.failure);
      worker.onerror = (event) => fail(event.message || SCRIPT);
      return worker;
    };

    const ready = channel.expect().then(() => {
      running = true;
      this.#onProgress(1);
    });
    this.#feed(spawn, channel, ended.signal).catch((error) =>
      error instanceof EngineError ? channel.close(error) : fail(error.message),
    );
    return { channel, ready };
  }

  /**
   * Read the files side by side, and hand each to the Worker as it arrives.
   *
   * @param {(script: string) => Worker} spawn
   * @param {Channel} channel
   * @param {AbortSignal} signal
   */
  async #feed(spawn, channel, signal) {
    /** @param {string} name */
    const text = async (name) => new TextDecoder().decode(await this.#read(name, { signal, onBytes() {} }));
    this.#onProgress(0);
    const [worker, index] = await Promise.all([text(SCRIPT).then(spawn), text("index.json")]);
    /** @type {Record<string, number>} */
    const sizes = JSON.parse(index).sizes;
    const names = Object.keys(sizes).filter((name) => name !== SCRIPT);
    const total = names.reduce((sum, name) => sum + sizes[name], 0);
    let arrived = 0;

    /** @param {string} name */
    const pass = async (name) => {
      let counted = 0;
      /** @param {number} count */
      const onBytes = (count) => {
        if (signal.aborted) return;
        arrived += Math.min(count, sizes[name]) - counted;
        counted = Math.min(count, sizes[name]);
        channel.keepAlive();
        this.#onProgress(READING * (arrived / total));
      };
      const bytes = await this.#read(name, { signal, onBytes });
      onBytes(sizes[name]);
      worker.postMessage({ name, bytes }, [bytes]);
    };
    await Promise.all(names.filter((name) => name !== NEEDED_LAST).map(pass));
    await pass(NEEDED_LAST);
  }
}
