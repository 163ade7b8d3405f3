/** In v14 a window or the chat log can be moved to another browser window. This makes ours work there too. */

import { watch } from "../../shared/views/steady.mjs";
import { followPointer } from "./pointing.mjs";

/**
 * @param {string} selector
 * @returns {Element[]} The matches in Foundry's main browser window and in every detached one.
 */
export function findEverywhere(selector) {
  const windows = [...foundry.applications.instances.values()];
  const doms = new Set([document, ...windows.flatMap(({ element }) => element?.ownerDocument ?? [])]);
  return [...doms].flatMap((dom) => [...dom.querySelectorAll(selector)]);
}

/**
 * Make the pointer and the keyboard work in a window or a card, in any browser window. Idempotent.
 * @param {HTMLElement} root
 */
export function listenIn(root) {
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, listenInDocument);
  root.addEventListener("focusin", keepKeys);
}

/** @param {Event} event */
function listenInDocument({ target }) {
  const dom = /** @type {Element} */ (target).ownerDocument;
  followPointer(dom);
  watch(dom);
}

/**
 * Foundry takes Tab, Space and the arrows for its own shortcuts, unless the focused element is a field, is a
 * form's button, or has `data-keyboard-focus`. Set that on whatever gets the focus: browsers also focus any area
 * that scrolls, so the templates cannot know every such element.
 * @param {Event} event
 */
function keepKeys({ target }) {
  /** @type {HTMLElement} */ (target).dataset.keyboardFocus = "true";
}
