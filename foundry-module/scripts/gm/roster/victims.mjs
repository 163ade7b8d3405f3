/** Finds the victims of a roster: the selected tokens, a scene's tokens, or the actors in a folder. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { context } from "../this-tab.mjs";
import { readTarget } from "../world/sheets.mjs";

/**
 * @import { Person } from "../../../shared/roster/roster.mjs"
 * @import { Someone } from "../approval/corrections.mjs"
 */

export const SELECTED = "selected";

/** Sheets are read this many at a time, so that a large scene does not freeze the browser. */
const READ_AT_A_TIME = 100;

/** @param {string} chosen A scene's or a folder's UUID, or `SELECTED`. */
export function places(chosen) {
  /** @type {(value: string, label: string) => object} */
  const option = (value, label) => ({ value, label, selected: value === chosen });
  const pathOf = (/** @type {Folder} */ folder) =>
    [folder, ...folder.ancestors]
      .map(({ name }) => name)
      .reverse()
      .join(" / ");
  const folders = game.folders.filter(({ type }) => type === "Actor");
  return [
    { title: word("town.tokens"), options: [option(SELECTED, word("town.selected"))] },
    { title: word("town.scenes"), options: game.scenes.map(({ uuid, name }) => option(uuid, name)) },
    { title: word("town.folders"), options: folders.map((folder) => option(folder.uuid, pathOf(folder))) },
  ].filter(({ options }) => options.length);
}

/**
 * @param {string} place
 * @param {string[]} selected The UUIDs of the selected tokens.
 * @returns {string[]} The UUID of each token or actor there.
 */
export function whoIsIn(place, selected) {
  if (place === SELECTED) return selected;
  const isInside = (/** @type {Actor} */ { folder }) =>
    folder !== null && [folder, ...folder.ancestors].some(({ uuid }) => uuid === place);
  const scene = game.scenes.find(({ uuid }) => uuid === place);
  return (scene ? scene.tokens.contents : game.actors.filter(isInside)).map(({ uuid }) => String(uuid));
}

/**
 * @param {string} uuid A token's, or that of an actor in the sidebar.
 * @returns {(Someone & {name: string}) | null} Null if they are gone.
 */
export function someoneAt(uuid) {
  const token = tokenOf(uuid);
  const actor = token ? token.actor : game.actors.get(uuid.replace("Actor.", ""));
  return actor ? { actor, token, name: (token ?? actor).name } : null;
}

/**
 * @param {string[]} uuids
 * @param {Set<string | null>} thieves The UUIDs of the actors to leave out.
 * @returns {Promise<Person[]>} Tokens of one actor that do not differ share one row, such as "Guard ×6".
 */
export async function victimsAmong(uuids, thieves) {
  const read = [];
  for (const id of uuids) {
    const someone = someoneAt(id);
    if (!someone || thieves.has(someone.actor.uuid)) continue;
    const input = readTarget(someone.actor, someone.token, context.clock.now());
    read.push({ id, input, ...someone, likeness: JSON.stringify([someone.actor.id, someone.name, input]) });
    if (read.length % READ_AT_A_TIME === 0) await new Promise((resume) => setTimeout(resume));
  }
  return [...Map.groupBy(read, ({ likeness }) => likeness).values()].map((alike) => {
    const [{ id, name, input }, count] = [alike[0], alike.length];
    const attributes = { "data-mugging-token": id };
    const ids = alike.map((each) => each.id);
    return { id, ids, input, attributes, name: count > 1 ? word("town.several", { name, count }) : name };
  });
}
