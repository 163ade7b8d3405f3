/** Merges two saved states. A character is the same one in both if they have the same id. */

import { same } from "../../../shared/tools.mjs";
import { spareable } from "./aftermath.mjs";
import { newId } from "./basics.mjs";
import { adoptAll } from "./own-rules.mjs";
import { holdsWork, join, nameOf, ROLES, scenarioOf, select, selected } from "./state.mjs";
import { carried } from "./weapons.mjs";

/** @import { Character, State } from "./state.mjs" */

/**
 * @typedef {"keep" | "replace" | "both"} Choice What to do where ours and theirs differ.
 * @typedef {Map<string, Choice>} Choices By a character's id, or by `RULES`. There is none where both sides agree.
 * @typedef {{characters: number, blows: number, replaced: string[], lostBlow: boolean}} Merged
 */

export const RULES = "rules";

/** @param {State} state */
export const keptIn = (state) => state.characters.filter(({ preset }) => !preset);

/**
 * @param {State} state
 * @param {Pick<Character, "id" | "role">} character
 */
export const counterpart = (state, { id, role }) =>
  state.characters.find((known) => known.id === id && known.role === role);

/**
 * Add a character from a file, a link or another tab.
 * @param {State} state
 * @param {Character} theirs
 * @param {Character | undefined} ours Our version of the same character, if we have one.
 * @param {Choice} [choice]
 * @returns {Character} The character in `state` who now represents them.
 */
export function admit(state, theirs, ours, choice) {
  if (!ours || choice === "both") {
    const taken = state.characters.some(({ id }) => id === theirs.id);
    return join(state, { ...structuredClone(theirs), id: taken ? newId() : theirs.id });
  }
  if (choice === "keep") return ours;
  const own = carried(ours);
  const gained = theirs.weapons.filter(({ values }) => !own.some((weapon) => same(weapon.values, values)));
  // An unedited preset is replaced without asking.
  if (choice === "replace" || ours.preset) Object.assign(ours, structuredClone(theirs), { id: ours.id });
  ours.weapons = [...own, ...gained];
  return ours;
}

/**
 * Add what `other` has and `into` lacks, and settle what differs by `choices`.
 * @param {State} into
 * @param {State} arriving
 * @param {Choices} choices
 * @returns {Merged} With how many characters and blows were added.
 */
export function merge(into, arriving, choices) {
  if (!holdsWork(into)) {
    Object.assign(into, arriving);
    return { characters: keptIn(into).length, blows: into.log.length, replaced: [], lostBlow: false };
  }
  const other = adoptAll(into, arriving);
  const [characters, blows] = [keptIn(into).length, into.log.length];
  /** @type {Map<string, Character>} By their id in `other`. */
  const admitted = new Map();
  for (const theirs of keptIn(other)) {
    admitted.set(theirs.id, admit(into, theirs, counterpart(into, theirs), choices.get(theirs.id)));
  }
  mergeLogs(into, other, admitted, choices);
  if (choices.get(RULES) === "replace") into.rules = other.rules;
  if (!into.pending && (blows === 0 || other.pending)) resume(into, other, admitted);
  return {
    characters: keptIn(into).length - characters,
    blows: into.log.length - blows,
    replaced: [...admitted].filter(([id]) => choices.get(id) === "replace").map(([, ours]) => nameOf(ours)),
    lostBlow: Boolean(other.pending) && !same(other.pending, into.pending),
  };
}

/**
 * Log each blow once. If the user discarded the version of the victim that took a blow, the blow loses its
 * target, so that undoing it gives nothing back.
 * @param {State} into
 * @param {State} other
 * @param {Map<string, Character>} admitted
 * @param {Choices} choices
 */
function mergeLogs(into, other, admitted, choices) {
  const replaced = (/** @type {string} */ id) => choices.get(id) === "replace";
  const log = new Map(
    into.log.map((blow) => [blow.id, replaced(blow.target) ? { ...blow, target: "" } : blow]),
  );
  for (const blow of other.log.filter(({ id, target }) => !log.has(id) || replaced(target))) {
    const victim = choices.get(blow.target) === "keep" ? undefined : admitted.get(blow.target);
    log.set(blow.id, { ...blow, target: victim?.id ?? "" });
  }
  into.log = [...log.values()].sort((one, next) => one.time - next.time);
}

/**
 * Select the thief and the victim of `other`. Take its half-rolled blow too, if the scenario is the same.
 * @param {State} into
 * @param {State} other
 * @param {Map<string, Character>} admitted
 */
function resume(into, other, admitted) {
  for (const theirs of ROLES.map((role) => selected(other, role))) {
    select(into, admitted.get(theirs.id) ?? counterpart(into, theirs) ?? theirs);
  }
  into.waive = other.waive;
  const { pending } = other;
  const fits = pending?.spares
    ? spareable(into, pending.spares)
    : same(scenarioOf({ ...into, pending }), scenarioOf(other));
  if (fits) into.pending = pending;
}

/**
 * Choose without asking, when this tab has unsaved changes and another tab has saved. The side that changed
 * a character wins. If both changed them, both copies are kept.
 * @param {State} before What the two last had in common.
 * @param {State} ours
 * @param {State} theirs
 * @returns {Choices}
 */
export function choicesSince(before, ours, theirs) {
  /** @type {Choices} */
  const choices = new Map(same(ours.rules, before.rules) ? [[RULES, "replace"]] : []);
  for (const their of keptIn(theirs)) {
    const [was, our] = [counterpart(before, their), counterpart(ours, their)];
    if (!our || our.preset || same(our, their)) continue;
    choices.set(their.id, same(our, was) ? "replace" : same(their, was) ? "keep" : "both");
  }
  return choices;
}
