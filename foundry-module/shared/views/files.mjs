/** Files that the user opens and saves. */

import { element } from "./element.mjs";

/**
 * @param {Blob} file
 * @returns {Promise<string>} It fails with a `TypeError` if the file is not UTF-8.
 */
export async function textOf(file) {
  return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
