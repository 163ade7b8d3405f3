/** Ids derived from the mugging, so that a repeated write creates nothing twice. */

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
