/** Merges two saved states. A character is the same one in both if they have the same id. */

import { same } from "../../../shared/tools.mjs";
import { spareable } from "./aftermath.mjs";
import { withRuleIds } from "./answers.mjs";
import { newId } from "./basics.mjs";
import { adoptAll } from "./own-rules.mjs";
import {
  counterpart,
  holdsWork,
  keptIn,
  nameOf,
  numberName,
  ROLES,
  scenarioOf,
  select,
  selected,
} from "./state.mjs";
import { carried, copyOf } from "./weapons.mjs";

/** @import { Character, State } from "./state.mjs" */

/**
 * @typedef {"keep" | "replace" | "both"} Choice What to do where ours and theirs differ.
 * @typedef {Map<string, Choice>} Choices By a character's id, or by `RULES`. There is none where both sides agree.
 * @typedef {{characters: number, blows: number, replaced: string[], lostBlow: boolean}} Merged
 */

export const RULES = "rules";

/**
 * Add the characters of a file, a link or another tab, each under a name that nobody else has.
 * @param {State} state
 * @param {State} arriving With our ids for its rule sets.
 * @param {Choices} choices
 * @param {Map<string, string>} theirIds From `withOurIds`. A namesake who is kept beside ours gets their id back.
 * @returns {Map<string, Character>} By their id in `arriving`: the character in `state` who now stands for them.
 */
export function admit(state, arriving, choices, theirIds) {
  const admitted = new Map();
  const arrived = [];
  for (const theirs of structuredClone(keptIn(arriving))) {
    const [ours, choice] = [counterpart(state, theirs), choices.get(theirs.id)];
    const isNew = !ours || choice === "both";
    const character = isNew ? theirs : ours;
    admitted.set(theirs.id, character);
    if (isNew || choice === "replace" || ours.preset) arrived.unshift(character);
    if (isNew) add(state, theirs, theirIds.get(theirs.id) ?? theirs.id);
    // An unchanged preset is replaced without asking.
    else if (choice !== "keep") {
      theirs.answers = { ...unmentioned(ours, arriving), ...theirs.answers };
      combine(state, ours, theirs, choice === "replace" || Boolean(ours.preset));
    }
  }
  // Only now are all the names known: two characters may have swapped theirs.
  for (const character of arrived) numberName(state, character);
  return admitted;
}

/**
 * @param {Character} ours
 * @param {State} arriving
 * @returns Our answers for the rule sets that `arriving` does not carry, and so says nothing about.
 */
function unmentioned({ answers }, { own_rules }) {
  return withRuleIds(answers, (id) => (own_rules.some((rule) => rule.id === id) ? undefined : id));
}

/**
 * @param {State} state
 * @param {Character} theirs
 * @param {string} id If it is in use, they get a new one, and so become a separate character.
 */
function add(state, theirs, id) {
  const isInUse = state.characters.some((each) => each.id === id);
  Object.assign(theirs, isInUse ? { id: newId(), scenario_name: null } : { id });
  state.characters.push(theirs);
}

/**
 * Make one record of two versions of a character. No weapon is dropped.
 * @param {State} state
 * @param {Character} ours Changed in place.
 * @param {Character} theirs
 * @param {boolean} replace If not, the two agree in all that the user can see.
 */
function combine(state, ours, theirs, replace) {
  const own = carried(ours).map((weapon) => copyOf(weapon, theirs) ?? weapon);
  const weapons = [...own, ...theirs.weapons.filter((weapon) => !copyOf(weapon, ours))];
  const [first, second] = replace ? [theirs, ours] : [ours, theirs];
  const undone = replace ? theirs.undone : [...new Set([...ours.undone, ...theirs.undone])];
  const hasUndoneShare = first.damage?.shares.some(({ blow = "" }) => undone.includes(blow));
  Object.assign(ours, {
    ...first,
    answers: replace ? theirs.answers : { ...theirs.answers, ...ours.answers },
    damage: hasUndoneShare ? theirs.damage : first.damage,
    weapons,
    undone,
    max_hp: first.max_hp ?? second.max_hp,
    scenario_name: replace ? (theirs.scenario_name ?? ours.scenario_name) : ours.scenario_name,
    down: undone.includes(first.down?.blow ?? "") ? theirs.down : first.down,
  });
  state.log = state.log.filter(({ id }) => !undone.includes(id));
}

/**
 * Add what `arriving` has and `into` lacks. Where they differ, follow `choices`.
 * @param {State} into
 * @param {State} arriving
 * @param {Choices} choices
 * @param {Map<string, string>} [theirIds] As for `admit`.
 * @returns {Merged} With how many characters and blows were added.
 */
export function merge(into, arriving, choices, theirIds = new Map()) {
  if (!holdsWork(into)) {
    Object.assign(into, arriving);
    return { characters: keptIn(into).length, blows: into.log.length, replaced: [], lostBlow: false };
  }
  const other = adoptAll(into, arriving);
  const [characters, blows] = [keptIn(into).length, new Set(into.log.map(({ id }) => id))];
  const admitted = admit(into, other, choices, theirIds);
  mergeLogs(into, other, admitted, choices);
  if (choices.get(RULES) === "replace") into.rules = other.rules;
  if (!into.pending && (blows.size === 0 || other.pending)) resume(into, other, admitted);
  for (const role of ROLES) preferKept(into, selected(into, role));
  return {
    characters: keptIn(into).length - characters,
    blows: into.log.filter(({ id }) => !blows.has(id)).length,
    replaced: [...admitted].filter(([id]) => choices.get(id) === "replace").map(([, ours]) => nameOf(ours)),
    lostBlow: Boolean(other.pending) && !same(other.pending, into.pending),
  };
}

/**
 * Log each blow once, unless it was undone on the version of its victim that stays. If the user discarded
 * the version that took a blow, the blow loses its target, so that undoing it restores no hit points.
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
    if (admitted.get(blow.target)?.undone.includes(blow.id)) continue;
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
  into.answers = other.answers;
  const { pending } = other;
  const fits = pending?.spares
    ? spareable(into, pending.spares)
    : same(scenarioOf({ ...into, pending }), scenarioOf(other));
  if (fits) into.pending = pending;
}

/**
 * If the form holds an unchanged preset, and the table now has a character of that name, show that character.
 * During a blow the preset must stay, so it is numbered instead.
 * @param {State} state
 * @param {Character} inForm
 */
function preferKept(state, inForm) {
  const namesake = keptIn(state).find((each) => each.role === inForm.role && nameOf(each) === nameOf(inForm));
  if (!inForm.preset || !namesake) return;
  if (state.pending) numberName(state, inForm);
  else select(state, namesake);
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
