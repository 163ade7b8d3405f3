/** What is saved: the characters, the rule options and the log. These functions change it in place. */

import { MAX_OTHERS } from "../../../shared/constants.mjs";
import { freeName, ruleFile, waivableUnder, withRule } from "../../../shared/own-rules.mjs";
import { answersFor, askedBy, byName, withoutPrefix } from "./answers.mjs";
import { data, newId, word } from "./basics.mjs";
import { flatten, nest, ownerOf } from "./values.mjs";

/** @import { OwnRule } from "../../../shared/own-rules.mjs" */
/** @import { OwnValue } from "./answers.mjs" */
/** @import { Role } from "./basics.mjs" */
/** @import { Values } from "./values.mjs" */
/** @import { IfSpared, LabelledNeed, Need, Outcome, ScenarioInput, Step, HpLost, Tally } from "../../../shared/protocol" */

/**
 * @typedef {Record<string, string>} Sources `assumed` or `missing`, for each field that could not be read from
 *   an actor's sheet. They are stored under the key `marks`.
 * @typedef {{values: Values, marks: Sources}} Weapon
 *
 * @typedef {object} Down Why a victim is down.
 * @property {string} blow The id of the blow, or "" if that is not known.
 * @property {string} result
 * @property {number | null} rounds How many are left, if they are counting down.
 * @property {number | null} hp_after The hit points that the blow left, if that is known.
 *
 * @typedef {object} Character The one record of a thief or a victim. Storage, exports and links hold all of it.
 * @property {string} id
 * @property {string | null} scenario_name If they came from a scenario file, which has no ids: their name in it.
 * @property {Role} role
 * @property {string | null} preset Set while they are an unchanged preset, which is dropped when another is chosen.
 * @property {Values} values
 * @property {Values} answers For rule sets' own values about them.
 * @property {Weapon[]} weapons What a thief has carried.
 * @property {Sources} marks
 * @property {number} temp_hp How many of a victim's hit points are temporary.
 * @property {number | null} max_hp
 * @property {Down | null} down
 * @property {Tally | null} damage A victim's temporary damage, as the core last gave it. If the total in `values`
 *   differs, the user has corrected it since.
 * @property {string[]} undone The ids of blows on them that were undone, so that another copy drops those too.
 *
 * @typedef {object} Blow
 * @property {string} id
 * @property {number} time
 * @property {string} target The victim's id, or "" if the version of them that took the blow was discarded.
 * @property {string} attacker The thief's name at the time. `weapon` and `victim` are names too.
 * @property {string} weapon
 * @property {string} victim
 * @property {string} ruleset
 * @property {string | null} own_rule The name that the rule set then had, if it is not a built-in one.
 * @property {Outcome} outcome
 * @property {HpLost} taken The hit points that it cost, which undoing it restores.
 * @property {string | null} hit_dice The victim's, if this blow rolled them.
 * @property {IfSpared | null} if_spared
 *
 * @typedef {object} Pending A blow whose dice are being typed.
 * @property {number[]} rolls
 * @property {Need | LabelledNeed} need
 * @property {Step[]} steps
 * @property {Values} rules Options that hold for this blow alone, in place of the usual ones.
 * @property {OwnRule | null} own_rule Its rule set as it was when it began, if that is not a built-in one.
 * @property {string | null} spares The id of the logged blow that this plays again, to spare its victim.
 *
 * @typedef {object} State
 * @property {Character[]} characters
 * @property {string} attacker The id of the thief in the form.
 * @property {string} victim
 * @property {Values} rules
 * @property {OwnRule[]} own_rules
 * @property {NonNullable<ScenarioInput["waive"]>} waive
 * @property {Values} answers For rule sets' own values about the next blow.
 * @property {Blow[]} log Oldest first.
 * @property {Pending | null} pending
 */

/** @type {Role[]} */
export const ROLES = ["attacker", "victim"];

/** @returns {State} */
export function freshState() {
  const state = {
    characters: [],
    attacker: "",
    victim: "",
    rules: {},
    own_rules: [],
    waive: [],
    answers: {},
    log: [],
    pending: null,
  };
  for (const role of ROLES) selectPreset(state, role, data.start[role]);
  return state;
}

/**
 * Whether there is anything that the user would miss.
 * @param {State} state
 */
export function holdsWork({ characters, rules, own_rules, log, pending }) {
  return Boolean(
    characters.some(({ preset }) => !preset) ||
      Object.keys(rules).length ||
      own_rules.length ||
      log.length ||
      pending,
  );
}

/**
 * @param {State} state
 * @param {Role} role
 */
export function selected(state, role) {
  return /** @type {Character} */ (state.characters.find(({ id }) => id === state[role]));
}

/** @type {(state: State) => Character[]} Its characters, without the unchanged presets. */
export const keptIn = (state) => state.characters.filter(({ preset }) => !preset);

/**
 * @param {State} state
 * @param {Character} character From another copy of the table.
 * @returns {Character | undefined} The one in `state` who has the same id.
 */
export const counterpart = (state, { id, role }) =>
  state.characters.find((known) => known.id === id && known.role === role);

/** @param {Pick<Character, "role" | "values">} character */
export const nameOf = ({ role, values }) => `${values[`${role}.name`] ?? ""}`.trim() || word(`page.${role}`);

/** @type {(state: State) => Record<string, string>} The names of the thief and the victim in the form. */
export function pairNames(state) {
  return Object.fromEntries(ROLES.map((role) => [role, nameOf(selected(state, role))]));
}

/**
 * @param {State} state
 * @returns {Values} Every field's value.
 */
export function valuesOf(state) {
  const rules = { ...state.rules, ...state.pending?.rules };
  return { ...rules, ...selected(state, "attacker").values, ...selected(state, "victim").values };
}

/** @type {(state: State) => Sources} Those of the thief and the victim in the form. */
export const sourcesIn = (state) => ({
  ...selected(state, "attacker").marks,
  ...selected(state, "victim").marks,
});

/**
 * @param {State} state
 * @returns {string[]} The fields that a sheet did not give. None during a blow, as the form is then locked.
 */
export function missingIn(state) {
  const sources = state.pending ? {} : sourcesIn(state);
  return Object.keys(sources).filter((path) => sources[path] === "missing");
}

/**
 * The form as a scenario for the core. Waivers of conditions that this rule set lacks are left out.
 * @param {State} state
 */
export function scenarioOf(state) {
  const own = ownRuleOf(state);
  const waive = state.waive.filter((code) => waivableIn(state).includes(code));
  const values = own?.values?.length ? { values: byName(answersIn(state, [own])) } : {};
  return { ...nest(valuesOf(state)), ...(own && { ruleset: ruleFile(own) }), ...values, waive };
}

/**
 * The same, with the answers for every rule set that the odds compare.
 * @param {State} state
 */
export function scenarioToCompare(state) {
  return { ...scenarioOf(state), values: withoutPrefix(answersIn(state, comparedRules(state))) };
}

/** @type {(state: State, value: OwnValue) => Character | State} Whoever keeps the answer for it. */
const holderOf = (state, { owner }) => (owner === "rules" ? state : selected(state, owner));

/** @type {(state: State, rules: OwnRule[]) => Values} The form's answers for what `rules` ask. */
export const answersIn = (state, rules) =>
  answersFor(askedBy(rules), (value) => holderOf(state, value).answers);

/**
 * @param {State} state
 * @param {OwnValue} value
 * @param {string | boolean} answer
 */
export function setAnswer(state, value, answer) {
  const holder = holderOf(state, value);
  holder.answers[value.path] = answer;
  if ("preset" in holder) holder.preset = null;
}

const rulesetField = () => data.fields.find(({ path }) => path === "ruleset");

export const builtInRulesets = () => rulesetField()?.choices ?? [];

/** @type {(state: State) => string} The id of the rule set for the next blow. */
export const chosenRuleset = (state) => `${state.rules.ruleset || rulesetField()?.default}`;

/** @type {(state: State) => string} The rule set in play: the half-rolled blow's, or else the chosen one. */
export const rulesetOf = (state) => `${state.pending?.rules.ruleset || chosenRuleset(state)}`;

/**
 * @param {State} state
 * @returns {OwnRule | null} The rule set in play, unless it is a built-in one.
 */
export function ownRuleOf(state) {
  return state.pending?.own_rule ?? state.own_rules.find(({ id }) => id === rulesetOf(state)) ?? null;
}

/** @param {State} state */
export const waivableIn = (state) => waivableUnder(data.waivable, ownRuleOf(state));

/**
 * @param {State} state
 * @param {string} id
 */
export function rulesetName(state, id) {
  const own = [state.pending?.own_rule, ...state.own_rules].find((rule) => rule?.id === id);
  return own?.name ?? word(`ruleset.${id}`);
}

/**
 * @param {State} state
 * @returns {OwnRule[]} The user's newest rule sets and the one in play, which the odds compare with the built-in ones.
 */
export function comparedRules(state) {
  const [newest, own] = [state.own_rules.slice(-MAX_OTHERS), ownRuleOf(state)];
  return own ? withRule(newest, own) : newest;
}

/**
 * Their files, as many as a request takes beside its scenario's own.
 * @param {State} state
 */
export const rulesToCompare = (state) => comparedRules(state).slice(0, MAX_OTHERS).map(ruleFile);

/**
 * @param {State} state
 * @param {string} path
 * @param {string | boolean} value
 */
export function setValue(state, path, value) {
  const owner = ownerOf(path);
  if (owner === "rules") {
    state.rules[path] = value;
    return;
  }
  const character = selected(state, owner);
  character.values[path] = value;
  character.preset = null;
  // A blank that follows from this value is now as certain as it is.
  for (const field of data.fields)
    if (field.path === path || (field.follows === path && !character.values[field.path]))
      delete character.marks[field.path];
  if (path === "victim.unconscious" && !value) character.down = null;
}

/**
 * Put a character in the form. This ends the blow's waivers and answers, which were for the previous pair.
 * @param {State} state
 * @param {Character} character
 */
export function select(state, character) {
  state.characters = state.characters.filter((other) => other.role !== character.role || !other.preset);
  if (!state.characters.includes(character)) state.characters.push(character);
  state[character.role] = character.id;
  state.waive = [];
  state.answers = {};
}

/**
 * @param {Role} role
 * @param {object} scenario
 * @returns {Character}
 */
export function characterFrom(role, scenario) {
  return {
    id: newId(),
    scenario_name: null,
    role,
    preset: null,
    values: flatten(scenario, role),
    answers: {},
    weapons: [],
    marks: {},
    temp_hp: 0,
    max_hp: null,
    down: null,
    damage: null,
    undone: [],
  };
}

/**
 * @param {State} state
 * @param {Role} role
 * @param {string} id
 */
export function selectPreset(state, role, id) {
  select(state, join(state, { ...characterFrom(role, data.presets[role][id]), preset: id }));
}

/**
 * Add a newcomer to the table, under a name that nobody else has.
 * @param {State} state
 * @param {Character} newcomer
 */
export function join(state, newcomer) {
  numberName(state, newcomer);
  state.characters.push(newcomer);
  return newcomer;
}

/**
 * Rename someone "Guard 2" if there is another "Guard" in their role.
 * @param {State} state
 * @param {Character} someone
 */
export function numberName(state, someone) {
  const others = keptIn(state).filter((other) => other !== someone && other.role === someone.role);
  const free = freeName(nameOf(someone), others.map(nameOf));
  if (free !== nameOf(someone)) someone.values[`${someone.role}.name`] = free;
}

/**
 * @param {State} state
 * @param {string} id
 */
export function remove(state, id) {
  state.characters = state.characters.filter((character) => character.id !== id);
  for (const role of ROLES.filter((role) => state[role] === id)) {
    const next = state.characters.find((character) => character.role === role);
    if (next) select(state, next);
    else selectPreset(state, role, data.start[role]);
  }
}
