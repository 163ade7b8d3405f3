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
      return await collect(response.body, onBytes);
    } catch (error) {
      throw new EngineError("download_failed", { url, reason: /** @type {Error} */ (error).message });
    }
  };
}

/**
 * @param {ReadableStream<Uint8Array>} stream
 * @param {(count: number) => void} onBytes
 */
async function collect(stream, onBytes) {
  const reader = stream.getReader();
  const chunks = [];
  let count = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push({ bytes: next.value, offset: count });
    count += next.value.length;
    onBytes(count);
  }
  const whole = new Uint8Array(count);
  for (const { bytes, offset } of chunks) whole.set(bytes, offset);
  return whole.buffer;
}
