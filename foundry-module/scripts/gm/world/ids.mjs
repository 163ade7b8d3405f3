/** How two tabs come to attempt the same write, and one of them to find it already done. */

import { Problem } from "../../words.mjs";

/**
 * A document id that depends only on `parts`. It is 64-bit FNV-1a, as plain-http pages have no crypto.subtle.
 * @param {...(string | number)} parts
 */
export function derivedId(...parts) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(parts.join("#"))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

/**
 * Make a write, and see that it happened. Its failure is no fault if someone else got there first.
 * @param {string} name What is written to.
 * @param {() => Promise<unknown>} write
 * @param {() => boolean} isDone
 */
export async function once(name, write, isDone) {
  if (isDone()) return;
  try {
    await write();
  } catch (error) {
    if (!isDone()) throw error;
  }
  if (!isDone()) throw vetoed(name);
}

/**
 * A hook that stops a write may leave no other sign than that nothing changed.
 * @param {string} name
 */
export function vetoed(name) {
  return new Problem("vetoed", { name });
}
