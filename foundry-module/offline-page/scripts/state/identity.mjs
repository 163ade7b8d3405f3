/** Works out which arriving characters are already at the table. */

import { data } from "./basics.mjs";
import { counterpart, keptIn, nameOf, selected } from "./state.mjs";

/** @import { Character, State } from "./state.mjs" */

/** @param {Character} character */
const namesOf = (character) => [nameOf(character), character.scenario_name];

/**
 * Match by id first. Ids differ if a scenario file carried the character, on this trip or an earlier one, so
 * such a character is matched by their present name, or else by the name that they had in that file.
 * @param {State} state
 * @param {State} arriving
 * @param {boolean} byName Whether to match everyone else by name too.
 * @returns {{arriving: State, theirIds: Map<string, string>}} A copy in which those who were matched by name
 *   have our ids; and by those ids, the ones that they came with.
 */
export function withOurIds(state, arriving, byName) {
  const copy = structuredClone(arriving);
  const theirIds = new Map();
  /** @type {((ours: Character, theirs: Character) => unknown)[]} */
  const tests = [
    (ours, theirs) => nameOf(ours) === nameOf(theirs),
    (ours, theirs) => namesOf(ours).some((name) => name && namesOf(theirs).includes(name)),
  ];
  for (const isSame of tests) {
    for (const theirs of keptIn(copy).filter((each) => !counterpart(state, each))) {
      const match = [selected(state, theirs.role), ...state.characters]
        .filter((ours) => ours.role === theirs.role && !ours.preset && !counterpart(copy, ours))
        .find((ours) => (byName || ours.scenario_name || theirs.scenario_name) && isSame(ours, theirs));
      if (!match) continue;
      for (const blow of copy.log) if (blow.target === theirs.id) blow.target = match.id;
      if (copy[theirs.role] === theirs.id) copy[theirs.role] = match.id;
      theirIds.set(match.id, theirs.id);
      theirs.id = match.id;
    }
  }
  return { arriving: copy, theirIds };
}

/**
 * Whether someone with the same values is at the table, perhaps with a number after their name.
 * @param {State} state
 * @param {Character} actor From a Foundry export.
 */
export function hasTwin({ characters }, actor) {
  const fields = data.fields.filter(({ path }) => path !== `${actor.role}.name`);
  return characters.some(
    (each) =>
      each.role === actor.role &&
      [nameOf(each), nameOf(each).replace(/ \d+$/, "")].includes(nameOf(actor)) &&
      fields.every(
        ({ path, default: standard }) =>
          `${each.values[path] ?? standard}` === `${actor.values[path] ?? standard}`,
      ),
  );
}
