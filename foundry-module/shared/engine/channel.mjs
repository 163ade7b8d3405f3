import { Refusal } from "./errors.mjs";

/** @import { EngineError } from "./errors.mjs" */

/**
 * One conversation with the core, over a Worker or a socket.
 *
 * The core answers every request, in order, so replies are matched by position and not by id. That
 * also works for a request so large that the core refuses it without reading its id.
 * Once closed, a channel stays closed.
 */
export class Channel {
  /** @type {{resolve: (reply: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @type {EngineError | null} Why the channel closed. */
  error = null;

  #transport;

  /**
   * @param {object} transport
   * @param {(text: string) => void} transport.send
   * @param {() => void} transport.close
   * @param {number} transport.timeout How many milliseconds to wait for a reply.
   * @param {() => EngineError} transport.timeoutError The error to close with when that time is up.
   */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * @param {object} request
   * @returns {Promise<any>} The reply, if it is `ok`.
   */
  async call(request) {
    if (this.error) throw this.error;
    this.#transport.send(JSON.stringify(request));
    return this.nextReply();
  }

  /** @returns {Promise<any>} The reply after those that are already awaited. */
  nextReply() {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ resolve, reject }) === 1) this.restartTimeout();
    });
  }

  /** @param {any} reply The core's next reply, parsed. */
  receive(reply) {
    const caller = this.#waiting[0];
    if (reply.ok) caller?.resolve(reply);
    else caller?.reject(new Refusal(reply.error));
    this.#waiting.shift();
    this.restartTimeout();
  }

  /** Start the timeout again, because the other side has made progress. */
  restartTimeout() {
    clearTimeout(this.#timer);
    if (this.#waiting.length === 0) return;
    this.#timer = setTimeout(() => this.close(this.#transport.timeoutError()), this.#transport.timeout);
  }

  /** @param {EngineError} error What every waiting and later call is rejected with. */
  close(error) {
    if (this.error) return;
    this.error = error;
    clearTimeout(this.#timer);
    this.#transport.close();
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }
}
