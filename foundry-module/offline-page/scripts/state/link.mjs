/**
 * The part of a link after the `#`. Version 3 is an export of just the thief, the victim and the rules,
 * compressed. Versions 1 and 2 hold a scenario, and are only read.
 */

import { withRule } from "../../../shared/own-rules.mjs";
import { ruleIdIn } from "./answers.mjs";
import { deserialize, MAX_MEGABYTES, serialize } from "./format.mjs";
import { ownRuleOf, ROLES, scenarioOf, selected } from "./state.mjs";

/** @import { Arrival, Extras } from "./arrival.mjs" */
/** @import { State } from "./state.mjs" */

const VERSION = 3;
const SLICE_BYTES = 1024;

/**
 * @param {State} state
 * @returns {State} Only what a link carries. Its rule sets are the one in play, and those that the two have answers for.
 */
function pairOf(state) {
  const own = ownRuleOf(state);
  const characters = ROLES.map((role) => ({ ...selected(state, role), preset: null }));
  const answered = characters.flatMap(({ answers }) => Object.keys(answers).map(ruleIdIn));
  const others = state.own_rules.filter(({ id }) => answered.includes(id));
  return {
    ...state,
    characters,
    rules: { ...state.rules, ...state.pending?.rules },
    own_rules: own ? withRule(others, own) : others,
    waive: scenarioOf(state).waive,
    log: [],
    pending: null,
  };
}

/** @param {State} state */
export async function fragmentOf(state) {
  const packed = new Blob([serialize(pairOf(state))]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const table = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${new URLSearchParams({ v: `${VERSION}`, table })}`;
}

/**
 * @param {string} text
 * @returns {Promise<Arrival | {scenario: string, extras: Extras} | "damaged" | "newer" | "too_big" | null>} A
 *   `scenario` is text for the core to read. Null if this is no link, but a place on the page.
 */
export async function readFragment(text) {
  const fragment = new URLSearchParams(text);
  const [version, packed, scenario] = ["v", "table", "scenario"].map((key) => fragment.get(key));
  if (Number(version) > VERSION) return "newer";
  if (packed !== null) return readTable(packed);
  if (scenario !== null) return { scenario, extras: extrasOf(fragment) };
  return version === null ? null : "damaged";
}

/**
 * @param {string} packed
 * @returns {Promise<Arrival | "damaged" | "newer" | "too_big">}
 */
async function readTable(packed) {
  let size = 0;
  const isTooBig = () => size > MAX_MEGABYTES * 1e6;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (isTooBig()) output.error();
      else output.enqueue(chunk);
    },
  });
  const unpacked = inSlices(packed).pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  const table = deserialize(await new Response(unpacked).text().catch(() => ""));
  if (isTooBig()) return "too_big";
  return typeof table === "string" ? table : { carrier: "link", table: pairOf(table) };
}

/**
 * Chromium unpacks all of a chunk before it hands any of it on, and a chunk can grow a thousandfold. So the
 * chunks must be small for the limit on size to stop it in time.
 * @param {string} base64 A `+` that was not escaped in the link has become a space.
 * @returns {ReadableStream<BufferSource>} Its bytes. The stream fails if the text is not Base64.
 */
function inSlices(base64) {
  return new ReadableStream({
    pull(output) {
      const bytes = Uint8Array.from(atob(base64.replaceAll(" ", "+")), (letter) => letter.charCodeAt(0));
      for (let at = 0; at < bytes.length; at += SLICE_BYTES)
        output.enqueue(bytes.subarray(at, at + SLICE_BYTES));
      output.close();
    },
  });
}

/** @param {URLSearchParams} fragment Its ids and rounds are ignored if they are absent or garbled. */
function extrasOf(fragment) {
  const [attacker, victim] = ROLES.map((role) => fragment.get(role)?.match(/^\w+-\w+$/)?.[0]);
  const rounds = fragment.get("rounds")?.match(/^[1-9]\d{0,8}$/);
  return { ids: attacker === victim ? {} : { attacker, victim }, rounds: rounds ? Number(rounds[0]) : null };
}
