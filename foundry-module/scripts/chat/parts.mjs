/** Pieces that the request and the result card share. */

import { button, element } from "../../shared/views/element.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { report, word } from "../foundry/words.mjs";
import { isShown, nameOf } from "../model/faces.mjs";

/** @import { Face } from "../model/faces.mjs" */

/**
 * The thief, an arrow and the victim.
 * @param {Face} thief
 * @param {Face} victim
 * @param {{thief: string, victim: string}} [tokens] Their UUIDs.
 */
export function pair(thief, victim, tokens) {
  /** @type {(face: Face, token?: string, scene?: HTMLElement | null) => HTMLElement} */
  const figure = (face, token, scene) =>
    element(
      "figure",
      pointsAt(face, token),
      face.img
        ? element("img", { src: face.img, alt: "" })
        : element("i", { class: "fa-solid fa-user-secret" }),
      element("figcaption", {}, nameOf(face), scene),
    );
  const arrow = element("i", {
    class: "fa-solid fa-arrow-right",
    role: "img",
    "aria-label": word("ui.mugs"),
  });
  const victimFigure = figure(victim, tokens?.victim, sceneLabel(tokens?.victim));
  return element("div", { class: "mugging-pair" }, figure(thief, tokens?.thief), arrow, victimFigure);
}

/**
 * @param {Face} face
 * @param {string} [token] Its UUID.
 * @returns {Record<string, string>} The attribute that highlights the token, unless the reader may not know it.
 */
export function pointsAt(face, token) {
  return token && isShown(face) ? { "data-mugging-token": token } : {};
}

/**
 * The name of the token's scene, for a GM whose world has several. The chat is the same on every scene.
 * @param {string} [token] Its UUID.
 */
export function sceneLabel(token = "") {
  const name = game.user.isGM && game.scenes.size > 1 && tokenOf(token)?.parent?.name;
  return name ? element("small", { class: "mugging-scene" }, name) : null;
}

/**
 * @param {string} action Also the key of its label, under `button.`.
 * @param {() => Promise<unknown>} onClick
 */
export function chatButton(action, onClick) {
  const clicked = async (/** @type {MouseEvent} */ { detail }) => {
    const byKey = detail === 0;
    control.disabled = true;
    await Promise.resolve().then(onClick).catch(report);
    control.disabled = false;
    // A disabled button loses the focus, and the next Space would pause the game.
    const { activeElement, body } = control.ownerDocument;
    if (byKey && activeElement === body) control.focus({ preventScroll: true });
  };
  const control = button(word(`button.${action}`), clicked, { "data-mugging": action });
  return control;
}

/** The `data-mugging-subject` of every button in the chat. They share one, as they all move together. */
export const CHAT = "chat";

/**
 * @param {Record<string, (() => Promise<unknown>) | HTMLElement | false | undefined>} actions Each function gets a
 * button, and an element is one.
 */
export function footer(actions) {
  const buttons = Object.entries(actions).map(([action, given]) =>
    typeof given === "function" ? chatButton(action, given) : given,
  );
  return element("footer", { "data-mugging-subject": CHAT }, ...buttons);
}

/** @param {string} text */
export function line(text) {
  return element("p", { class: "mugging-detail" }, text);
}
