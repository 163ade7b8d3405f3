import { EngineError } from "./errors.mjs";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
const LOCAL_NETWORK =
  /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+|\[f[cde][\da-f]{2}:.*\]|[^.:]+|.+\.local)$/;

/**
 * The socket's address. What was typed is never changed: only a scheme or a path that is absent
 * is supplied, and http means ws.
 *
 * @param {string} typed
 * @returns {URL}
 * @throws {EngineError} If it is no address at all.
 */
export function socketUrl(typed) {
  try {
    const url = new URL(typed.includes("://") ? typed.replace(/^http/i, "ws") : `ws://${typed}`);
    if (url.pathname === "/") url.pathname = "/ws";
    if (/^wss?:$/.test(url.protocol) && !url.hash) return url;
  } catch {
    // Reported below.
  }
  throw new EngineError("bad_address", { url: typed });
}

/**
 * Say why a socket did not open. Browsers keep the reason from scripts, so it is inferred from
 * where the page and the bridge are.
 *
 * @param {string} typed
 * @param {{protocol: string, hostname: string}} [page]
 */
export function explainFailure(typed, page = location) {
  const bridge = socketUrl(typed);
  const values = { url: typed };
  if (page.protocol === "https:" && bridge.protocol === "ws:" && !LOOPBACK.test(bridge.hostname)) {
    return new EngineError("mixed_content", values);
  }
  const reachesInward = page.hostname !== "" && distance(bridge.hostname) < distance(page.hostname);
  return new EngineError(reachesInward ? "local_network" : "bridge_unreachable", values);
}

/**
 * @param {string} hostname
 * @returns {number} 0 for this computer, 1 for the local network, 2 for the internet.
 */
function distance(hostname) {
  if (LOOPBACK.test(hostname)) return 0;
  return LOCAL_NETWORK.test(hostname) ? 1 : 2;
}
