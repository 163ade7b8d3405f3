/** Finding and filling the page's elements. */

import { data, loadData, word } from "./state/basics.mjs";

/**
 * @param {string} id
 * @returns {any} The element. Every caller names one that is in the page, and knows its kind.
 */
export const byId = (id) => document.getElementById(id);

loadData(byId("data").textContent);

/**
 * Word `<key>.one`, `<key>.other` or another of the language's plural forms.
 * @param {string} key
 * @param {number} count
 */
export function counted(key, count) {
  const form = `${key}.${new Intl.PluralRules(document.documentElement.lang).select(count)}`;
  return word(form in data.words ? form : `${key}.other`, { count });
}

/** @param {string} text Read out by screen readers, and not shown. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Fill the element `id`, unless it already shows `source`. Keyboard focus stays on the same control.
 * @param {string} id
 * @param {unknown} source All that the content depends on.
 * @param {() => (Node | string)[]} content
 */
export function draw(id, source, content) {
  const key = JSON.stringify([source]);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const focused = document.activeElement;
  byId(id).replaceChildren(...content());
  if (focused?.id && !focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}
