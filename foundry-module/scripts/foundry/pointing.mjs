/**
 * Helps users tell apart tokens with the same name. Pointing at an element with `data-mugging-token` highlights
 * that token, and a click pans the map to it. A player is shown only a token that they can see.
 */

import { viewLevelOf } from "./levels.mjs";
import { tokenOf } from "./tokens.mjs";
import { quietly } from "./words.mjs";

/** @type {Token | null} */
let highlighted = null;

/** @param {Document} dom */
export function followPointer(dom) {
  dom.addEventListener("pointerover", onPoint);
  dom.addEventListener("click", onClick);
}

const onPoint = quietly((/** @type {Event} */ event) => highlight(tokenAt(event)?.object ?? null));

const onClick = quietly(async (/** @type {Event} */ event) => {
  const token = tokenAt(event);
  const control = /** @type {Element} */ (event.target).closest("button, input, label");
  if (!token || (control && !control.matches("[data-mugging-token]"))) return;
  if (game.user.isGM && canvas.ready) await viewLevelOf(token);
  if (token.object?.isVisible) await canvas.animatePan(centreOf(token));
});

/** @param {Token | null} token */
export function highlight(token) {
  const wanted = token?.isVisible ? token : null;
  const changing = wanted === highlighted ? [] : [highlighted, wanted];
  highlighted = wanted;
  for (const each of changing) {
    if (!each || each.destroyed) continue;
    each.hover = each === wanted;
    each.renderFlags.set({ refreshState: true });
  }
}

/** @param {TokenDocument} token */
function centreOf(token) {
  const { x, y } = token.getCenterPoint();
  return { x, y };
}

/** @param {Event} event */
function tokenAt({ target }) {
  const row = /** @type {Element} */ (target).closest?.("[data-mugging-token]");
  return tokenOf(row?.getAttribute("data-mugging-token") ?? "");
}
