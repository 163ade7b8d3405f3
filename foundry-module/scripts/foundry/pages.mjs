/** Our windows and cards within Foundry's page. In v14 any of them may be moved to another browser window's page. */

import { watch } from "../../shared/views/steady.mjs";
import { followPointer } from "./pointing.mjs";

/**
 * @param {string} selector
 * @returns {Element[]} The matches in the main page and in each page that holds a window or the chat log.
 */
export function findEverywhere(selector) {
  const windows = [...foundry.applications.instances.values()];
  const pages = new Set([document, ...windows.flatMap(({ element }) => element?.ownerDocument ?? [])]);
  return [...pages].flatMap((page) => [...page.querySelectorAll(selector)]);
}

/**
 * Make the pointer and the keyboard work in a window or a card, in whichever page it ends up. It may be repeated.
 * @param {HTMLElement} root
 */
export function listenIn(root) {
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, listenInPage);
  root.addEventListener("focusin", keepKeys);
}

/** @param {Event} event */
function listenInPage({ target }) {
  const page = /** @type {Element} */ (target).ownerDocument;
  followPointer(page);
  watch(page);
}

/**
 * Foundry takes Tab, Space and the arrows from all but fields and a form's buttons, unless the element is marked.
 * It is marked as it gets the focus, since browsers also give the focus to any area that happens to scroll.
 * @param {Event} event
 */
function keepKeys({ target }) {
  /** @type {HTMLElement} */ (target).dataset.keyboardFocus = "true";
}
