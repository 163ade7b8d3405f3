/** Sets and undoes marks. `model/marks.mjs` says what a mark holds. */

import { same } from "../../../shared/tools.mjs";
import { flagged } from "../../foundry/flags.mjs";
import { notify, Problem, word } from "../../foundry/words.mjs";
import { alertnessOf, markOf } from "../../model/marks.mjs";
import { storeRolledHitPoints } from "./actor-writes.mjs";
import { liftDenials } from "./denials.mjs";

/**
 * @import { Alertness, Mark } from "../../model/marks.mjs"
 * @import { World } from "./world.mjs"
 */

/**
 * @param {World} world
 * @param {TokenDocument[]} tokens All on one scene.
 * @param {(mark: Mark) => Mark} change Applying it twice must be the same as applying it once.
 */
async function changeMarks(world, tokens, change) {
  const due = () => tokens.filter((token) => !same(change(markOf(token)), markOf(token)));
  await Promise.all(due().map((token) => storeRolledHitPoints(world, token)));
  const updates = due().map((token) => ({ _id: token.id, ...flagged("alertness", change(markOf(token))) }));
  await world.once(
    due()[0]?.name,
    // Sent whole, so that two tabs' marks are never mixed.
    async () => tokens[0].parent?.updateEmbeddedDocuments("Token", updates, { diff: false }),
    () => !due().length,
  );
}

/**
 * @param {World} world
 * @param {TokenDocument[]} tokens All on one scene.
 * @param {Alertness} state
 * @param {string | null} [cause] The mugging or the alarm that led to it, so that it can be undone.
 */
export function setMarks(world, tokens, state, cause = null) {
  return changeMarks(world, tokens, (mark) => {
    if (!cause) return { state, causes: [] };
    const isNothingNew = !mark.causes.length || mark.causes.at(-1)?.id === cause;
    if (mark.state === state && isNothingNew) return mark;
    return { state, causes: [...mark.causes, { id: cause, before: mark.state }] };
  });
}

/**
 * Make marks what they would be without some of their causes.
 * @param {World} world
 * @param {TokenDocument[]} tokens All on one scene.
 * @param {string[]} undone The ids of those causes.
 * @param {Alertness} victimsMark As it was before the blow, for a cause that does not say.
 */
export function undoMarks(world, tokens, undone, victimsMark) {
  /** @type {(mark: Mark) => Mark} */
  const without = ({ state, causes }) => {
    const place = causes.findLastIndex(({ id }) => undone.includes(id));
    if (place < 0) return { state, causes };
    const [{ before = victimsMark }, next, ...later] = causes.slice(place);
    const earlier = causes.slice(0, place);
    if (!next) return without({ state: before, causes: earlier });
    return without({ state, causes: [...earlier, { id: next.id, before }, ...later] });
  };
  return changeMarks(world, tokens, without);
}

/**
 * The GM marks tokens. If they all have that mark already, it is taken off.
 * @param {World} world
 * @param {"unaware" | "alert"} state
 * @param {TokenDocument[]} tokens
 */
export async function toggleMarks(world, state, tokens) {
  if (!tokens.length) throw new Problem("none_selected");
  await markByHand(world, tokens, tokens.every((token) => alertnessOf(token) === state) ? null : state);
}

/**
 * @param {World} world
 * @param {TokenDocument[]} tokens All on one scene.
 */
export function clearMarks(world, tokens) {
  return markByHand(
    world,
    tokens.filter((token) => alertnessOf(token) !== null),
    null,
  );
}

/**
 * @param {World} world
 * @param {TokenDocument[]} tokens
 * @param {Alertness} state
 */
async function markByHand(world, tokens, state) {
  await setMarks(world, tokens, state);
  await liftDenials(world, tokens);
  notify("info", word(`marked.${state ?? "neither"}`, { count: tokens.length }));
}
