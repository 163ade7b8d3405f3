/** Finds and fills the page's elements. As it loads, it chooses the language and words the static HTML. */

import { loadData, word } from "../state/basics.mjs";
import { chosenWords, LANGUAGE_KEY, storedChoice } from "../state/language.mjs";

/**
 * @param {string} id
 * @returns {any} The element. Every caller names one that is in the page, and knows its kind.
 */
export const byId = (id) => document.getElementById(id);

export const languageChoice = storedChoice(() => localStorage.getItem(LANGUAGE_KEY));
loadData(byId("data").textContent, (languages) =>
  chosenWords(languages, languageChoice, navigator.languages),
);

document.documentElement.lang = word("page.language");
document.title = word("page.title");
for (const node of document.querySelectorAll("[data-word]"))
  node.textContent = word(String(node.getAttribute("data-word")));
for (const node of document.querySelectorAll("[data-label]"))
  node.setAttribute("aria-label", word(String(node.getAttribute("data-label"))));

/** @param {string} text Read out by screen readers, and not shown. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Fill the element `id`, unless it already shows `source`. Keyboard focus stays on the same control.
 * @param {string} id
 * @param {unknown} source Everything that the content depends on. It is the cache key.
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

/** @param {string} id Of a field. Any fold that it is in is opened. */
export function goTo(id) {
  byId(id)?.closest("details")?.setAttribute("open", "");
  byId(id)?.focus();
}
