/** Shows the GM where tokens are, and who is unaware or alert. Players never load this. */

import { viewLevelOf } from "../foundry/levels.mjs";
import { quietly, word } from "../foundry/words.mjs";
import { alertnessOf } from "../model/marks.mjs";

const COLOURS = { unaware: "#9fd0ff", alert: "#ff8a7a" };

/** @type {WeakMap<Token, PIXI.Text>} */
const labels = new WeakMap();

export function watchMarks() {
  const redraw = quietly((/** @type {Token | null} */ token) => token && drawMark(token));
  Hooks.on("drawToken", (token) => void redraw(token));
  Hooks.on("updateToken", (token) => void redraw(token.object));
  for (const token of canvas.tokens?.placeables ?? []) redraw(token);
}

/**
 * @param {Token} token
 * @returns {PIXI.Text | null} Its label, if it is marked.
 */
export function drawMark(token, state = alertnessOf(token.document)) {
  const old = labels.get(token);
  if (old && !old.destroyed) old.destroy();
  if (!state) return null;
  const { PreciseText } = foundry.canvas.containers;
  const fontSize = Number(token.document.parent?.grid.size) / 5;
  const style = PreciseText.getTextStyle({ fontSize, fill: COLOURS[state] });
  const label = token.addChild(new PreciseText(word(`mark.${state}`), style));
  label.anchor.set(0.5, 1);
  label.position.set(token.w / 2, token.h);
  labels.set(token, label);
  return label;
}

/** Go to the scene and level that these tokens are on, and select them and no others. */
export const select = quietly(async (/** @type {TokenDocument[]} */ tokens) => {
  if (!canvas.ready || !tokens.length) return;
  await viewLevelOf(tokens[0]);
  // Tokens cannot be selected while another layer, such as the walls, is active.
  canvas.tokens?.activate();
  for (const token of canvas.tokens?.controlled ?? []) token.release();
  for (const token of tokens) token.object?.control({ releaseOthers: false });
});

/**
 * What a row needs to point at a token.
 * @param {TokenDocument | null} token
 * @returns {{token: string, scene: string}} Its UUID, and its scene's name unless the GM is looking at that.
 */
export function whereIs(token) {
  const scene = token?.parent;
  return { token: token?.uuid ?? "", scene: scene && scene !== canvas.scene ? scene.name : "" };
}
