/** Reads the engine's files, which are embedded in the page. */

import { EngineError } from "../../../shared/engine/errors.mjs";
import { byId } from "./dom.mjs";

/**
 * Read one of the engine's files from the page itself, as soon as the browser has parsed its block.
 * @type {import("../../../shared/engine/files.mjs").ReadFile}
 */
export async function readEmbedded(name) {
  const block = await parsed(`engine/${name}`);
  const bytes = fromBase64(block.textContent);
  if (block.dataset.encoding !== "gzip") return bytes.buffer;
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {string} id
 * @returns {Promise<HTMLElement>}
 */
function parsed(id) {
  return new Promise((resolve, reject) => {
    const look = () => {
      // A block is known to be complete only once the parser has reached the next element.
      const complete = byId(id)?.nextElementSibling;
      if (!complete && document.readyState === "loading") return;
      observer.disconnect();
      if (complete) resolve(byId(id));
      else reject(new EngineError("cut_short"));
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true });
    document.addEventListener("DOMContentLoaded", look);
    look();
  });
}

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
function fromBase64(text) {
  if ("fromBase64" in Uint8Array && typeof Uint8Array.fromBase64 === "function")
    return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
