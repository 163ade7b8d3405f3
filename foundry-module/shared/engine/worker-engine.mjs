/** Runs the core in a Worker, under Pyodide. */

import { Channel } from "./channel.mjs";
import { ChannelEngine } from "./channel-engine.mjs";
import { EngineError } from "./errors.mjs";
import { readFrom } from "./files.mjs";

/** @import { ReadFile } from "./files.mjs" */

const SCRIPT = "worker.mjs";

/**
 * Python starts without these large files, so they are read after the others, while Python is starting.
 * On a slow connection that saves up to half a second.
 */
const NEEDED_LAST = ["pydantic_core.wasm", "python_rest.zip"];

/** The share of the progress bar that reading the files fills. Starting Python is the rest. */
const READING_SHARE = 0.8;

/**
 * @typedef {object} WorkerOptions
 * @property {(fraction: number) => void} [onProgress] Goes from 0 to 1 during a load.
 * @property {string | URL} [baseUrl] The folder of the engine's files; by default the module's.
 * @property {ReadFile} [read] Supplies the files instead, for a page that has them embedded.
 * @property {number} [timeout] Milliseconds without progress that end a load or a call.
 */

/** @typedef {Required<Omit<WorkerOptions, "baseUrl">>} Settings */

/** Runs the core in Pyodide, in a Worker. If the Worker fails, the next call starts another. */
export class WorkerEngine extends ChannelEngine {
  /** @param {WorkerOptions} [options] */
  constructor({
    onProgress = () => {},
    baseUrl,
    read = readFrom(baseUrl ?? new URL("../../pyodide/", import.meta.url)),
    timeout = 60_000,
  } = {}) {
    super(() => launch({ onProgress, read, timeout }));
  }
}

/** @param {Settings} settings */
function launch(settings) {
  const { onProgress, timeout } = settings;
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
    timeout,
    timeoutError: () =>
      new EngineError(running ? "worker_hung" : "load_timeout", { seconds: `${timeout / 1000}` }),
  });
  /** @param {string} reason */
  const fail = (reason) =>
    channel.close(new EngineError(running ? "worker_died" : "load_failed", { reason }));

  /** @param {string} script */
  const spawn = (script) => {
    ended.signal.throwIfAborted();
    // Only a data: URL works both on a file:// page and when the files are on another origin.
    const url = `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`;
    worker = new Worker(url, { type: "module", name: "Mugging engine" });
    worker.onmessage = ({ data }) =>
      typeof data === "string" ? channel.receive(JSON.parse(data)) : fail(data.failure);
    worker.onerror = (event) => fail(event.message || SCRIPT);
    return worker;
  };

  const ready = channel.nextReply().then(() => {
    running = true;
    onProgress(1);
  });
  sendFiles(spawn, channel, ended.signal, settings).catch((error) =>
    error instanceof EngineError ? channel.close(error) : fail(error.message),
  );
  return { channel, ready };
}

/**
 * Read the files in parallel, and hand each to the Worker as it arrives.
 *
 * @param {(script: string) => Worker} spawn
 * @param {Channel} channel
 * @param {AbortSignal} signal
 * @param {Settings} settings
 */
async function sendFiles(spawn, channel, signal, { read, onProgress }) {
  /** @param {string} name */
  const text = async (name) => new TextDecoder().decode(await read(name, { signal, onBytes() {} }));
  onProgress(0);
  const [worker, index] = await Promise.all([text(SCRIPT).then(spawn), text("index.json")]);
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(index).sizes;
  const names = Object.keys(sizes).filter((name) => name !== SCRIPT);
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let arrived = 0;

  /** @param {string} name */
  const send = async (name) => {
    let counted = 0;
    /** @param {number} count */
    const onBytes = (count) => {
      if (signal.aborted) return;
      arrived += Math.min(count, sizes[name]) - counted;
      counted = Math.min(count, sizes[name]);
      channel.restartTimeout();
      onProgress(READING_SHARE * (arrived / total));
    };
    const bytes = await read(name, { signal, onBytes });
    onBytes(sizes[name]);
    worker.postMessage({ name, bytes }, [bytes]);
  };
  await Promise.all(names.filter((name) => !NEEDED_LAST.includes(name)).map(send));
  await Promise.all(NEEDED_LAST.map(send));
}
