/** What every write of a GM's tab goes through. */

import { isStale, unlessDropped } from "../../foundry/connection.mjs";
import { Problem } from "../../foundry/words.mjs";

/** Throw if this tab may have missed a change, as it would then act on a world that is gone. */
export function assertFresh() {
  if (isStale()) throw new Problem("stale");
}

/**
 * Make a write, unless the connection has dropped. It fails if the connection drops before the reply.
 * @template T
 * @param {() => Promise<T>} send
 */
export async function write(send) {
  assertFresh();
  return unlessDropped(send());
}

/**
 * Make a write unless it is done, and check that it happened. It may fail if another tab has done it.
 * @param {string} name What is written to.
 * @param {() => Promise<unknown>} send
 * @param {() => boolean} isDone
 */
export async function once(name, send, isDone) {
  if (isDone()) return;
  try {
    await write(send);
  } catch (error) {
    if (!isDone()) throw error;
  }
  if (!isDone()) throw vetoed(name);
}

/**
 * The error for a write that changed nothing, which is how it looks when another module's hook stops it.
 * @param {string} name
 */
export function vetoed(name) {
  return new Problem("vetoed", { name });
}
