/** Pieces that the request and the result card share. */

import { element } from "../../shared/views/element.mjs";
import { nameOf } from "../faces.mjs";
import { report, word } from "../words.mjs";

/** @import { Face } from "../faces.mjs" */

/**
 * The thief, an arrow and the victim.
 * @param {Face} thief
 * @param {Face} victim
 */
export function pair(thief, victim) {
  /** @param {Face} face */
  const figure = (face) =>
    element(
      "figure",
      {},
      face.img
        ? element("img", { src: face.img, alt: "" })
        : element("i", { class: "fa-solid fa-user-secret" }),
      element("figcaption", {}, nameOf(face)),
    );
  const arrow = element("i", {
    class: "fa-solid fa-arrow-right",
    role: "img",
    "aria-label": word("ui.mugs"),
  });
  return element("div", { class: "mugging-pair" }, figure(thief), arrow, figure(victim));
}

/**
 * @param {string} action Also the key of its label, under `button.`.
 * @param {() => Promise<unknown>} onClick
 */
export function button(action, onClick) {
  const control = element("button", { type: "button", "data-mugging": action }, word(`button.${action}`));
  control.addEventListener("click", async () => {
    control.disabled = true;
    await onClick().catch(report);
    control.disabled = false;
  });
  return control;
}

/** The subject of every button in the chat, as they all move together. */
export const CHAT = "chat";

/** @param {HTMLElement[]} buttons */
export function footer(buttons) {
  return element("footer", { "data-mugging-subject": CHAT }, ...buttons);
}

/**
 * @param {string} text
 * @param {string} [kind]
 */
export function line(text, kind = "detail") {
  return element("p", { class: `mugging-${kind}` }, text);
}
