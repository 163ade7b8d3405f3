import { CLOSE_CODES, PROTOCOL } from "../constants.mjs";
import { explainFailure, socketUrl } from "./bridge-address.mjs";
import { Channel } from "./channel.mjs";
import { ChannelEngine } from "./channel-engine.mjs";
import { EngineError, Refusal } from "./errors.mjs";

/**
 * @typedef {object} BridgeOptions
 * @property {string} url The address, as the GM typed it.
 * @property {string} token The pairing code.
 * @property {string} version The caller's version, which the bridge must share.
 * @property {number} [timeout] Milliseconds of silence that end a connection attempt or a call.
 */

/** Runs the core in `mug serve`, over a websocket. */
export class BridgeEngine extends ChannelEngine {
  /** @param {BridgeOptions} options */
  constructor({ url, token, version, timeout = 5000 }) {
    super(() => connect({ url: url.trim(), token: token.trim(), version, timeout }));
  }
}

/** @param {Required<BridgeOptions>} options */
function connect({ url, token, version, timeout }) {
  const address = socketUrl(url);
  let socket;
  try {
    socket = new WebSocket(address);
  } catch {
    throw explainFailure(url);
  }
  let opened = false;
  /** @param {string} code */
  const failure = (code) => (opened ? new EngineError(code, { url }) : explainFailure(url));
  const channel = new Channel({
    send: (text) => socket.send(text),
    close: () => socket.close(),
    timeout,
    timeoutError: () => failure("bridge_timeout"),
  });
  socket.onopen = () => {
    opened = true;
    socket.send(JSON.stringify({ op: "hello", protocol: PROTOCOL, token }));
  };
  socket.onmessage = ({ data }) => {
    try {
      channel.receive(JSON.parse(data));
    } catch {
      channel.close(failure("not_a_bridge"));
    }
  };
  socket.onclose = ({ code }) => channel.close(failure(CLOSE_CODES[code] ?? "bridge_lost"));
  return { channel, ready: checkHello(channel, url, version) };
}

/**
 * Wait for the reply to the hello. Close the channel if the bridge refuses or is another version.
 *
 * @param {Channel} channel
 * @param {string} url
 * @param {string} version
 */
async function checkHello(channel, url, version) {
  /** @param {unknown} theirs */
  const mismatch = (theirs) =>
    new EngineError("version_mismatch", { url, bridge: `${theirs}`, module: version });
  try {
    const hello = await channel.nextReply();
    if (hello.version !== version) channel.close(mismatch(hello.version));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "other_protocol") channel.close(mismatch(error.values.version));
    else
      channel.close(
        new EngineError("bridge_refused", {
          ...error.values,
          url,
          reason: error.message,
          reason_key: `error.${error.code}`,
        }),
      );
  }
  if (channel.error) throw channel.error;
}
