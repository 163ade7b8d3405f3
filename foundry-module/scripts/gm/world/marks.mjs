/**
 * Marks tokens unaware or alert. A mark lists the blows and alarms that have led to it, so that each can be undone
 * while the others stand.
 *
 * A guard who is marked unaware is missed (A), and missed again (B). He is then alert, with the causes
 * `[{A, before: unaware}, {B, before: alert}]`. Undoing A leaves him alert, with `[{B, before: unaware}]`.
 * Undoing B as well makes him unaware again. A mark that the GM sets has no causes, so no Undo changes it.
 */

import { same } from "../../../shared/tools.mjs";
import { flag, flagged, selectedTokens } from "../../foundry/documents.mjs";
import { notify, Problem, word } from "../../foundry/words.mjs";
import { storeRolledHitPoints } from "./actor-writes.mjs";
import { liftDenials } from "./denials.mjs";
import { alertnessOf } from "./sheets.mjs";
import { once } from "./writing.mjs";

/**
 * @import { Alertness } from "./sheets.mjs"
 * @typedef {{id: string, before?: Alertness}} Cause A mugging or its alarm. Version 1 did not store `before`.
 * @typedef {{state: Alertness, causes: Cause[]}} Mark The latest cause comes last.
 */

/** @type {(id: string) => string} The cause that is stored on the marks set by a mugging's alarm. */
export const alarmOf = (id) => `${id}:alarm`;

/** @type {import("../../foundry/formats.mjs").Upgrades} Version 1 kept only the latest cause. At first it kept none. */
const UPGRADES = [
  ({ state, cause }) => {
    if (!cause) return { state, causes: cause === null ? [] : null };
    return {
      state,
      causes: [cause.endsWith(alarmOf("")) ? { id: cause, before: "unaware" } : { id: cause }],
    };
  },
];

/** @type {(token: TokenDocument) => Mark} */
const markOf = (token) => ({
  state: alertnessOf(token),
  causes: flag(token, "alertness", UPGRADES)?.causes ?? [],
});

/**
 * @param {TokenDocument[]} tokens All on one scene.
 * @param {(mark: Mark) => Mark} change Applying it twice must be the same as applying it once.
 */
async function changeMarks(tokens, change) {
  const due = () => tokens.filter((token) => !same(change(markOf(token)), markOf(token)));
  await Promise.all(due().map(storeRolledHitPoints));
  const updates = due().map((token) => ({ _id: token.id, ...flagged("alertness", change(markOf(token))) }));
  await once(
    due()[0]?.name,
    async () => tokens[0].parent?.updateEmbeddedDocuments("Token", updates),
    () => !due().length,
  );
}

/**
 * @param {TokenDocument[]} tokens All on one scene.
 * @param {Alertness} state
 * @param {string | null} [cause] The mugging or the alarm that led to it, so that it can be undone.
 */
export function setMarks(tokens, state, cause = null) {
  return changeMarks(tokens, (mark) => {
    if (!cause) return { state, causes: [] };
    const isSettled = !mark.causes.length || mark.causes.at(-1)?.id === cause;
    if (mark.state === state && isSettled) return mark;
    return { state, causes: [...mark.causes, { id: cause, before: mark.state }] };
  });
}

/**
 * Make marks what they would be without some of their causes.
 * @param {TokenDocument[]} tokens All on one scene.
 * @param {string[]} undone The ids of those causes.
 * @param {Alertness} victimsMark As it was before the blow, for a cause that does not say.
 */
export function undoMarks(tokens, undone, victimsMark) {
  /** @type {(mark: Mark) => Mark} */
  const without = ({ state, causes }) => {
    const place = causes.findLastIndex(({ id }) => undone.includes(id));
    if (place < 0) return { state, causes };
    const [{ before = victimsMark }, next, ...later] = causes.slice(place);
    const earlier = causes.slice(0, place);
    if (!next) return without({ state: before, causes: earlier });
    return without({ state, causes: [...earlier, { id: next.id, before }, ...later] });
  };
  return changeMarks(tokens, without);
}

/** @param {TokenDocument} token Whether its mark was stored by the first release, which did not say what led to it. */
export function hasUnknownCause(token) {
  return flag(token, "alertness", UPGRADES)?.causes === null;
}

/**
 * @param {TokenDocument} token
 * @returns {string | undefined} The mugging or the alarm that last led to its mark.
 */
export function causeOfMark(token) {
  return markOf(token).causes.at(-1)?.id;
}

/** @param {TokenDocument} token Whether it is unaware, or would be but for a blow or an alarm that can be undone. */
export function wasUnaware(token) {
  const { state, causes } = markOf(token);
  return state === "unaware" || causes.some(({ before }) => before === "unaware");
}

/**
 * Mark tokens. If they all have that mark already, take it off.
 * @param {"unaware" | "alert"} state
 * @param {TokenDocument[]} [tokens] By default the selected ones.
 */
export async function markTokens(state, tokens = selectedTokens()) {
  if (!tokens.length) throw new Problem("none_selected");
  await markByHand(tokens, tokens.every((token) => alertnessOf(token) === state) ? null : state);
}

/** Take every mark off the scene that the GM is looking at. */
export function clearMarks() {
  return markByHand(canvas.scene?.tokens.filter((token) => alertnessOf(token) !== null) ?? [], null);
}

/**
 * @param {TokenDocument[]} tokens
 * @param {Alertness} state
 */
async function markByHand(tokens, state) {
  await setMarks(tokens, state);
  await liftDenials(tokens);
  notify("info", word(`marked.${state ?? "neither"}`, { count: tokens.length }));
}
