/** The joining of two tables. A character is the same one in both if they have the same id. */

import { spareable } from "./aftermath.mjs";
import { newId, same } from "./page.mjs";
import { holdsWork, nameOf, number, ROLES, scenarioOf, seat, seated } from "./table.mjs";
import { carried } from "./weapons.mjs";

/** @import { Character, Table } from "./table.mjs" */

/**
 * @typedef {"keep" | "replace" | "both"} Choice What to do where ours and theirs differ.
 * @typedef {Map<string, Choice>} Choices By a character's id, or by `RULES`. Those who agree have none.
 * @typedef {{characters: number, blows: number, replaced: string[], lostBlow: boolean}} Merged
 */

export const RULES = "rules";

/** @param {Table} table */
export const keptAt = (table) => table.characters.filter(({ preset }) => !preset);

/**
 * @param {Table} table
 * @param {Pick<Character, "id" | "role">} character
 */
export const counterpart = (table, { id, role }) =>
  table.characters.find((known) => known.id === id && known.role === role);

/**
 * Bring a character from elsewhere to the table.
 * @param {Table} table
 * @param {Character} theirs
 * @param {Character | undefined} ours The same character as the table has them, if it does.
 * @param {Choice} [choice]
 * @returns {Character} Who stands for them from now on.
 */
export function admit(table, theirs, ours, choice) {
  if (!ours || choice === "both") {
    const taken = table.characters.some(({ id }) => id === theirs.id);
    const newcomer = { ...structuredClone(theirs), id: taken ? newId() : theirs.id };
    if (ours) number(table, newcomer);
    table.characters.push(newcomer);
    return newcomer;
  }
  if (choice === "keep") return ours;
  const own = carried(ours);
  const gained = theirs.weapons.filter(({ values }) => !own.some((weapon) => same(weapon.values, values)));
  // A preset that nobody has touched here holds nothing to lose.
  if (choice === "replace" || ours.preset) Object.assign(ours, structuredClone(theirs), { id: ours.id });
  ours.weapons = [...own, ...gained];
  return ours;
}

/**
 * Add what `other` has and `into` lacks, and settle what differs by `choices`.
 * @param {Table} into
 * @param {Table} other
 * @param {Choices} choices
 * @returns {Merged} With how many characters and blows were added.
 */
export function merge(into, other, choices) {
  if (!holdsWork(into)) {
    Object.assign(into, other);
    return { characters: keptAt(other).length, blows: other.log.length, replaced: [], lostBlow: false };
  }
  const [characters, blows] = [keptAt(into).length, into.log.length];
  /** @type {Map<string, Character>} By their id in `other`. */
  const admitted = new Map();
  for (const theirs of keptAt(other)) {
    admitted.set(theirs.id, admit(into, theirs, counterpart(into, theirs), choices.get(theirs.id)));
  }
  mergeLogs(into, other, admitted, choices);
  if (choices.get(RULES) === "replace") into.rules = other.rules;
  if (!into.pending && (blows === 0 || other.pending)) resume(into, other, admitted);
  return {
    characters: keptAt(into).length - characters,
    blows: into.log.length - blows,
    replaced: [...admitted].filter(([id]) => choices.get(id) === "replace").map(([, ours]) => nameOf(ours)),
    lostBlow: Boolean(other.pending) && !same(other.pending, into.pending),
  };
}

/**
 * Every blow is logged once. One that fell on a version of its victim that was not chosen has no target,
 * so that undoing it gives back nothing.
 * @param {Table} into
 * @param {Table} other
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
 * Take up where `other` left off: who faces whom and, if its dice still fit, a half-rolled blow.
 * @param {Table} into
 * @param {Table} other
 * @param {Map<string, Character>} admitted
 */
function resume(into, other, admitted) {
  for (const theirs of ROLES.map((role) => seated(other, role))) {
    seat(into, admitted.get(theirs.id) ?? counterpart(into, theirs) ?? theirs);
  }
  into.waive = other.waive;
  const { pending } = other;
  const fits = pending?.spares
    ? spareable(into, pending.spares)
    : same(scenarioOf({ ...into, pending }), scenarioOf(other));
  if (fits) into.pending = pending;
}

/**
 * The choices for two tabs that have parted, with nobody to ask: whichever side made a change wins,
 * and a character whom both changed is kept both ways.
 * @param {Table} before What the two last had in common.
 * @param {Table} ours
 * @param {Table} theirs
 * @returns {Choices}
 */
export function choicesSince(before, ours, theirs) {
  /** @type {Choices} */
  const choices = new Map(same(ours.rules, before.rules) ? [[RULES, "replace"]] : []);
  for (const their of keptAt(theirs)) {
    const [was, our] = [counterpart(before, their), counterpart(ours, their)];
    if (!our || our.preset || same(our, their)) continue;
    choices.set(their.id, same(our, was) ? "replace" : same(their, was) ? "keep" : "both");
  }
  return choices;
}
