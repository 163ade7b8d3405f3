/**
 * A mark says that a token is unaware or alert. It lists the blows and alarms that have led to it, so that each can be undone
 * while the others stand.
 *
 * A guard who is marked unaware is missed (A), and missed again (B). He is then alert, with the causes
 * `[{A, before: unaware}, {B, before: alert}]`. Undoing A leaves him alert, with `[{B, before: unaware}]`.
 * Undoing B as well makes him unaware again. A mark that the GM sets has no causes, so no Undo changes it.
 */

import { flag } from "../foundry/flags.mjs";

/**
 * @typedef {"unaware" | "alert" | null} Alertness
 * @typedef {{id: string, before?: Alertness}} Cause A mugging or its alarm. Version 1 did not store `before`.
 * @typedef {{state: Alertness, causes: Cause[]}} Mark The latest cause comes last.
 */

/** @type {(id: string) => string} The cause that is stored on the marks set by a mugging's alarm. */
export const alarmOf = (id) => `${id}:alarm`;

/** @type {import("../foundry/formats.mjs").Upgrades} Version 1 stored one `cause`. Release 0.1.0 stored none, which is read as `causes: null`. */
const UPGRADES = {
  1: ({ state, cause }) => {
    if (!cause) return { version: 2, state, causes: cause === null ? [] : null };
    const causes = [cause.endsWith(alarmOf("")) ? { id: cause, before: "unaware" } : { id: cause }];
    return { version: 2, state, causes };
  },
};

/**
 * @param {TokenDocument} token
 * @returns {Mark}
 */
export function markOf(token) {
  const { state, causes } = flag(token, "alertness", UPGRADES) ?? {};
  return { state: state === "unaware" || state === "alert" ? state : null, causes: causes ?? [] };
}

/** @param {TokenDocument} token */
export const alertnessOf = (token) => markOf(token).state;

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

/**
 * Whether it has this mark, or would but for a blow or an alarm that can be undone.
 * @param {TokenDocument} token
 * @param {Alertness} mark
 */
export function hadMark(token, mark) {
  const { state, causes } = markOf(token);
  return state === mark || causes.some(({ before }) => before === mark);
}
