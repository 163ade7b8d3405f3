import { EngineError } from "./errors.mjs";

/** @import { Operations } from "../protocol" */
/** @import { Channel } from "./channel.mjs" */

/**
 * @template {keyof Operations} Op
 * @typedef {{op: Op} & Operations[Op]["request"]} RequestFor
 */

/** @typedef {{channel: Channel, ready: Promise<void>}} Opening A channel, usable once `ready` resolves. */

/** An engine that opens a channel to the core when it needs one, and opens another if that one closes. */
export class ChannelEngine {
  /** @type {Opening | undefined} */
  #current;

  #open;

  /** @param {() => Opening} open */
  constructor(open) {
    this.#open = open;
  }

  /** Open the channel, unless it is open. Rejects with an EngineError. */
  async start() {
    await this.#channel();
  }

  /**
   * @template {keyof Operations} Op
   * @param {RequestFor<Op>} request
   * @returns {Promise<Operations[Op]["reply"]>} Rejects with a Refusal or an EngineError.
   */
  async call(request) {
    return (await this.#channel()).call(request);
  }

  /** Close the channel, which ends its Worker or socket. Calls in progress are rejected. */
  stop() {
    this.#current?.channel.close(new EngineError("stopped"));
  }

  async #channel() {
    if (!this.#current || this.#current.channel.error) this.#current = this.#open();
    const { channel, ready } = this.#current;
    await ready;
    return channel;
  }
}
