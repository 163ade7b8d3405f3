/** Puts another thief or victim in the form, and tells the user. */

import { notify } from "../base/notices.mjs";
import { word } from "../state/basics.mjs";
import { pairNames } from "../state/state.mjs";

/** @import { Store } from "../base/store.mjs" */
/** @import { State } from "../state/state.mjs" */

/**
 * @param {Store} store
 * @returns {boolean} Whether a blow is half rolled. If so, this tells the user.
 */
export function busy(store) {
  if (store.state.pending) notify("file", word("page.busy"), { problem: true });
  return Boolean(store.state.pending);
}

/**
 * Change who is in the form, unless a blow on them is half rolled.
 * @param {Store} store
 * @param {(state: State) => void} change
 * @param {string[]} [remarks] What else to tell the user.
 * @returns {boolean} Whether the change was made.
 */
export function setUp(store, change, remarks = []) {
  store.update((state) => state.pending ?? change(state));
  if (busy(store)) return false;
  notify("file", [word("page.set_up", pairNames(store.state)), ...remarks].join(" "));
  return true;
}
