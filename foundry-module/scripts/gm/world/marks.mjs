/** Marks tokens unaware or alert. */

import { flag, flagged, selectedTokens } from "../../documents.mjs";
import { notify, Problem, word } from "../../words.mjs";
import { storeRolledHitPoints } from "./actor-writes.mjs";
import { alertnessOf } from "./sheets.mjs";
import { once } from "./writing.mjs";

/**
 * @param {TokenDocument[]} tokens All on one scene.
 * @param {import("./sheets.mjs").Alertness} state
 * @param {string | null} [cause] The mugging or the alarm that led to it, so that Undo can take it back.
 */
export async function setMarks(tokens, state, cause = null) {
  const unmarked = () => tokens.filter((token) => alertnessOf(token) !== state);
  await Promise.all(unmarked().map(storeRolledHitPoints));
  const updates = unmarked().map(({ id }) => ({ _id: id, ...flagged("alertness", { state, cause }) }));
  await once(
    unmarked()[0]?.name,
    async () => tokens[0].parent?.updateEmbeddedDocuments("Token", updates),
    () => !unmarked().length,
  );
}

/**
 * @param {TokenDocument} token
 * @returns {string | null} The mugging or the alarm that led to its mark.
 */
export function causeOfMark(token) {
  return flag(token, "alertness")?.cause ?? null;
}

/**
 * Mark tokens. If they all have that mark already, take it off.
 * @param {"unaware" | "alert"} state
 * @param {TokenDocument[]} [tokens] By default the selected ones.
 */
export async function markTokens(state, tokens = selectedTokens()) {
  if (!tokens.length) throw new Problem("none_selected");
  const mark = tokens.every((token) => alertnessOf(token) === state) ? null : state;
  await setMarks(tokens, mark);
  notify("info", word(`marked.${mark ?? "neither"}`, { count: tokens.length }));
}

/** Take every mark off the scene that the GM is looking at. */
export async function clearMarks() {
  const tokens = canvas.scene?.tokens.filter((token) => alertnessOf(token) !== null) ?? [];
  await setMarks(tokens, null);
  notify("info", word("marked.neither", { count: tokens.length }));
}
