/** Loads the files that the Worker needs. */

import { EngineError } from "./errors.mjs";

/**
 * Reads one of the engine's files. The buffer is transferred to the Worker, so each call needs a new one.
 *
 * @callback ReadFile
 * @param {string} name
 * @param {{signal: AbortSignal, onBytes: (count: number) => void}} load
 *   Call `onBytes` to report how much of this file has arrived so far.
 * @returns {Promise<ArrayBuffer>}
 */

/**
 * Read the engine's files from a web folder, whatever MIME types its server gives them.
 *
 * @param {string | URL} folder Ends with a slash. May be relative to the page.
 * @returns {ReadFile}
 */
export function readFrom(folder) {
  return async (name, { signal, onBytes }) => {
    const url = new URL(name, new URL(folder, document.baseURI)).href;
    try {
      // "no-cache" checks with the server, so that an upgrade never mixes old files with new.
      const response = await fetch(url, { signal, cache: "no-cache" });
      if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
      return await new Response(response.body.pipeThrough(counter(onBytes))).arrayBuffer();
    } catch (error) {
      throw new EngineError("download_failed", { url, reason: /** @type {Error} */ (error).message });
    }
  };
}

/** @param {(count: number) => void} onBytes Told how many bytes have passed so far. */
function counter(onBytes) {
  let count = 0;
  return new TransformStream({
    transform(chunk, output) {
      count += chunk.length;
      onBytes(count);
      output.enqueue(chunk);
    },
  });
}
