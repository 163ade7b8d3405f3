import { CLOSE_CODES, PROTOCOL } from "../constants.mjs";
import { explainFailure, socketUrl } from "./bridge-address.mjs";
import { Channel } from "./channel.mjs";
import { EngineError, Refusal } from "./errors.mjs";

/** @import { Operations } from "../protocol" */

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 30_000;

/**
 * @typedef {object} BridgeOptions
 * @property {string} url The address, as the GM typed it.
 * @property {string} token The pairing code.
 * @property {string} version The caller's version, which the bridge must share.
 * @property {number} [timeout] Milliseconds of silence that end a connection attempt or a call.
 */

/**
 * The core, behind `mug serve`.
 *
 * It connects on demand. After a failure, calls are rejected at once with the same error until a
 * pause has passed, and the pause doubles with each failure in a row.
 */
export class BridgeEngine {
  /** @type {{channel: Channel, ready: Promise<void>} | null} */
  #current = null;

  #pause = 0;
  #retryAt = 0;
  #options;

  /** @param {BridgeOptions} options */
  constructor({ url, token, version, timeout = 5000 }) {
    this.#options = { url: url.trim(), token: token.trim(), version, timeout };
  }

  /** Milliseconds until it will try to connect again. */
  get retryIn() {
    return Math.max(0, this.#retryAt - Date.now());
  }

  /** Connect and pair, unless connected. Rejects with an EngineError. */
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

  /** Disconnect, and forget any failures. Calls in progress are rejected. */
  stop() {
    this.#current?.channel.close(new EngineError("stopped"));
    this.#current = null;
    this.#pause = this.#retryAt = 0;
  }

  async #started() {
    if (!this.#current || (this.#current.channel.error && this.retryIn === 0))
      this.#current = this.#connect();
    const { channel, ready } = this.#current;
    await ready;
    return channel;
  }

  #connect() {
    const { url, timeout } = this.#options;
    const address = socketUrl(url);
    let socket;
    try {
      socket = new WebSocket(address);
    } catch {
      throw explainFailure(url);
    }
    let opened = false;
    const channel = new Channel({
      send: (text) => socket.send(text),
      close: () => socket.close(),
      timeout,
      silence: () => (opened ? new EngineError("bridge_timeout", { url }) : explainFailure(url)),
    });
    socket.onopen = () => {
      opened = true;
      socket.send(JSON.stringify({ op: "hello", protocol: PROTOCOL, token: this.#options.token }));
    };
    socket.onmessage = ({ data }) => {
      try {
        channel.receive(JSON.parse(data));
      } catch {
        channel.close(new EngineError("not_a_bridge", { url }));
      }
    };
    socket.onclose = ({ code }) =>
      channel.close(
        opened ? new EngineError(CLOSE_CODES[code] ?? "bridge_lost", { url }) : explainFailure(url),
      );
    return { channel, ready: this.#pair(channel) };
  }

  /** @param {Channel} channel */
  async #pair(channel) {
    try {
      const hello = await channel.expect();
      if (hello.version !== this.#options.version) throw this.#mismatch(hello.version);
      this.#pause = 0;
    } catch (cause) {
      const error = cause instanceof Refusal ? this.#refused(cause) : /** @type {EngineError} */ (cause);
      channel.close(error);
      if (error.code !== "stopped") {
        this.#pause = Math.min(this.#pause * 2 || FIRST_PAUSE, LONGEST_PAUSE);
        this.#retryAt = Date.now() + this.#pause;
      }
      throw error;
    }
  }

  /** @param {Refusal} refusal The answer to the hello. */
  #refused({ code, values, message }) {
    if (code === "other_protocol") return this.#mismatch(values.version);
    return new EngineError("bridge_refused", { url: this.#options.url, reason: message });
  }

  /** @param {unknown} bridge The bridge's version. */
  #mismatch(bridge) {
    const { url, version } = this.#options;
    return new EngineError("version_mismatch", { url, bridge: `${bridge}`, module: version });
  }
}
