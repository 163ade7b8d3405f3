/**
 * The part of a link after the `#`. Version 3 is an export of just the thief, the victim and the rules,
 * compressed. Versions 1 and 2 hold a scenario, and are only read.
 */

import { deserialize, MAX_MEGABYTES, serialize } from "./format.mjs";
import { ownRuleOf, ROLES, scenarioOf, selected } from "./state.mjs";

/** @import { Arrival, Extras } from "./arrival.mjs" */
/** @import { State } from "./state.mjs" */

const VERSION = 3;

/**
 * @param {State} state
 * @returns {State} Only what a link carries.
 */
function pairOf(state) {
  const own = ownRuleOf(state);
  return {
    ...state,
    characters: ROLES.map((role) => ({ ...selected(state, role), preset: null })),
    rules: { ...state.rules, ...state.pending?.rules },
    own_rules: own ? [own] : [],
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
 * @returns {Promise<Arrival | {scenario: string, extras: Extras} | "damaged" | "newer" | null>} A `scenario` is
 *   text for the core to read. Null if this is no link, but a place on the page.
 */
export async function readFragment(text) {
  const fragment = new URLSearchParams(text);
  const [packed, scenario] = [fragment.get("table"), fragment.get("scenario")];
  if (Number(fragment.get("v")) > VERSION) return "newer";
  if (packed === null) return scenario === null ? null : { scenario, extras: extrasOf(fragment) };
  const table = deserialize(await unpack(packed).catch(() => ""));
  return typeof table === "string" ? table : { carrier: "link", table: pairOf(table) };
}

/** @param {string} packed Rejects if it is cut short, or unpacks to more than an export may hold. */
async function unpack(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_MEGABYTES * 1e6) output.error();
      else output.enqueue(chunk);
    },
  });
  const bytes = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]).stream();
  return new Response(bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
}

/** @param {URLSearchParams} fragment Its ids and rounds are ignored if they are absent or garbled. */
function extrasOf(fragment) {
  const [attacker, victim] = ROLES.map((role) => fragment.get(role)?.match(/^\w+-\w+$/)?.[0]);
  const rounds = fragment.get("rounds")?.match(/^[1-9]\d{0,8}$/);
  return { ids: attacker === victim ? {} : { attacker, victim }, rounds: rounds ? Number(rounds[0]) : null };
}
