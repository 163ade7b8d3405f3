/** Pieces that the request and the result card share. */

import { button, element } from "../../shared/views/element.mjs";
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
function chatButton(action, onClick) {
  const clicked = async () => {
    control.disabled = true;
    await onClick().catch(report);
    control.disabled = false;
  };
  const control = button(word(`button.${action}`), clicked, { "data-mugging": action });
  return control;
}

/** The subject of every button in the chat, as they all move together. */
export const CHAT = "chat";

/** @param {Record<string, (() => Promise<unknown>) | false | undefined>} actions Each function gets a button. */
export function footer(actions) {
  const buttons = Object.entries(actions).map(([action, onClick]) => onClick && chatButton(action, onClick));
  return element("footer", { "data-mugging-subject": CHAT }, ...buttons);
}

/**
 * @param {string} text
 * @param {string} [kind]
 */
export function line(text, kind = "detail") {
  return element("p", { class: `mugging-${kind}` }, text);
}
