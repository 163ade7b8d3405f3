/** Ids derived from the mugging, so that a repeated write creates nothing twice. */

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
 * Make a write unless it is done, and check that it happened. It may fail if another tab has done it.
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
 * The error for a write that changed nothing, which is how it looks when another module's hook stops it.
 * @param {string} name
 */
export function vetoed(name) {
  return new Problem("vetoed", { name });
}
