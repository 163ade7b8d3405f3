import { EngineError } from "./errors.mjs";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
const LOCAL_NETWORK =
  /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+|\[f[cde][\da-f]{2}:.*\]|[^.:]+|.+\.local)$/;

/**
 * The URL for the address that the GM typed. A missing scheme becomes `ws://`, a missing path
 * becomes `/ws`, and `http` is read as `ws`. Nothing else is changed.
 *
 * @param {string} typed
 * @returns {URL}
 * @throws {EngineError} If it is not a websocket address.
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
 * Say why a socket did not open. Browsers hide the reason from scripts, so it is inferred from
 * where the site and the bridge are.
 *
 * @param {string} typed
 * @param {{protocol: string, hostname: string}} [site]
 */
export function explainFailure(typed, site = location) {
  const bridge = socketUrl(typed);
  const values = { url: typed };
  if (site.protocol === "https:" && bridge.protocol === "ws:" && !LOOPBACK.test(bridge.hostname)) {
    return new EngineError("mixed_content", values);
  }
  const bridgeIsNearer = site.hostname !== "" && distance(bridge.hostname) < distance(site.hostname);
  return new EngineError(bridgeIsNearer ? "local_network" : "bridge_unreachable", values);
}

/**
 * @param {string} hostname
 * @returns {number} 0 for this computer, 1 for the local network, 2 for the internet.
 */
function distance(hostname) {
  if (LOOPBACK.test(hostname)) return 0;
  return LOCAL_NETWORK.test(hostname) ? 1 : 2;
}
