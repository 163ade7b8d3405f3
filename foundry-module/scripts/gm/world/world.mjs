/** What every write of a GM's tab goes through. */

import { Problem } from "../../foundry/words.mjs";

export class World {
  #connection;

  /** @param {import("../../foundry/connection.mjs").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** Whether the connection has dropped, so that this tab may have missed a change. */
  get isStale() {
    return this.#connection.isStale;
  }

  /** Throw if this tab may have missed a change, as it would then act on a world that is gone. */
  assertFresh() {
    if (this.isStale) throw new Problem("stale");
  }

  /**
   * Make a write, unless the connection has dropped. It fails if the connection drops before the reply.
   * @template T
   * @param {() => Promise<T>} send
   */
  async write(send) {
    this.assertFresh();
    return this.#connection.unlessDropped(send());
  }

  /**
   * Make a write unless it is done, and check that it happened. It is no error if the write fails because
   * another tab has just made it.
   * @param {string} name What is written to.
   * @param {() => Promise<unknown>} send
   * @param {() => boolean} isDone
   */
  async once(name, send, isDone) {
    if (isDone()) return;
    try {
      await this.write(send);
    } catch (error) {
      if (!isDone()) throw error;
    }
    if (!isDone()) throw vetoed(name);
  }
}

/**
 * Wait for writes that were sent side by side. If one fails, its error is thrown only once all have ended, so that
 * a job that has stopped has no write still on its way.
 * @param {unknown[]} writes
 */
export async function sideBySide(...writes) {
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

/**
 * The error for a write that changed nothing, which is how it looks when another module's hook stops it.
 * @param {string} name
 */
export function vetoed(name) {
  return new Problem("vetoed", { name });
}
