/** The versioned format of storage, exports and links: writing it, checking it, and upgrading earlier versions. */

import { isAnswer } from "./answers.mjs";
import { data } from "./basics.mjs";
import { builtInRulesets, chosenRuleset, ownRuleOf, ROLES, rulesetOf, selected } from "./state.mjs";
import { ownerOf } from "./values.mjs";

/** @import { Blow, State } from "./state.mjs" */
/** @typedef {(value: any) => boolean} Test Checks a value that was parsed from JSON, and may be anything. */

export const FORMAT = "mugging-table";
export const MAX_MEGABYTES = 16;
const VERSION = 4;

/** @type {Test} */
const text = (value) => typeof value === "string";
/** @type {Test} */
const whole = Number.isSafeInteger;
/** @type {Test} */
const object = (value) => value?.constructor === Object;
/** @type {(test: Test) => Test} */
const orNull = (test) => (value) => value === null || test(value);
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(test: Test) => Test} */
const mapOf = (test) => (value) => object(value) && Object.values(value).every(test);
/** @type {(tests: Record<string, Test>) => Test} */
const shape = (tests) => (value) =>
  object(value) && Object.entries(tests).every(([key, test]) => test(value[key]));

/** @type {(owner: string) => Test} */
const valuesOf = (owner) => (values) =>
  object(values) &&
  Object.entries(values).every(([path, value]) => {
    const field = data.fields.find((known) => known.path === path);
    if (!field || ownerOf(path) !== owner) return false;
    if (typeof field.default === "boolean") return yesOrNo(value);
    const choices = path === "ruleset" ? null : field.choices;
    return text(value) && (!value || (choices?.includes(value) ?? true));
  });

/** @type {Test} */
const yesOrNo = (value) => typeof value === "boolean";
/** @type {Test} */
const answers = (value) =>
  mapOf((answer) => text(answer) || yesOrNo(answer))(value) && Object.keys(value).every(isAnswer);

const share = shape({ blow: text, points: whole, heals_every: whole, waited: whole });
const steps = listOf(shape({ code: text, audience: text, values: mapOf((v) => text(v) || whole(v)) }));
const rounds = orNull((value) => whole(value) && value > 0);

/** @type {Test} */
const character = (value) =>
  shape({
    id: text,
    scenario_name: orNull(text),
    role: (role) => ROLES.includes(role),
    preset: orNull(text),
    values: valuesOf(value?.role),
    answers,
    weapons: listOf(shape({ values: valuesOf("attacker"), marks: mapOf(text) })),
    marks: mapOf(text),
    temp_hp: whole,
    max_hp: orNull(whole),
    down: orNull(shape({ blow: text, result: text, rounds, hp_after: orNull(whole) })),
    damage: orNull(shape({ shares: listOf(share), total: whole, rounds_left: whole })),
    undone: listOf(text),
  })(value);

const ownValue = shape({
  name: text,
  label: text,
  about: (about) => ["thief", "victim", "blow"].includes(about),
  min: orNull(whole),
  max: orNull(whole),
  default: orNull((value) => whole(value) || yesOrNo(value)),
});

const ownRule = shape({
  ...Object.fromEntries(["id", "text", "name", "description", "source"].map((key) => [key, text])),
  conditions: listOf(text),
  values: (values = []) => listOf(ownValue)(values),
});

const blow = shape({
  ...Object.fromEntries(
    ["id", "target", "attacker", "weapon", "victim", "ruleset"].map((key) => [key, text]),
  ),
  own_rule: orNull(text),
  time: whole,
  outcome: shape({ result: text, damage: whole, hp_after: whole, rounds, steps }),
  taken: shape({ hp: whole, temp: whole }),
  hit_dice: orNull(text),
  if_spared: orNull(shape({ scenario: object, rolls: listOf(whole) })),
});

const need = shape({ name: text, dice: text, low: whole, high: whole, by: text });

const state = shape({
  characters: listOf(character),
  rules: valuesOf("rules"),
  own_rules: listOf(ownRule),
  waive: listOf(text),
  answers,
  log: listOf(blow),
  pending: orNull(
    shape({
      rolls: listOf(whole),
      need,
      steps,
      rules: valuesOf("rules"),
      own_rule: orNull(ownRule),
      spares: orNull(text),
    }),
  ),
});

/** @param {State} contents */
export const serialize = (contents) => JSON.stringify({ format: FORMAT, version: VERSION, table: contents });

/**
 * @param {string} source
 * @returns {State | "damaged" | "newer"}
 */
export function deserialize(source) {
  let saved;
  try {
    saved = JSON.parse(source);
  } catch {
    return "damaged";
  }
  if (saved?.version > VERSION) return "newer";
  if (saved?.version === 1) upgradeVersion1(saved);
  if (saved?.version === 3) upgradeVersion3(saved);
  const valid =
    saved?.format === FORMAT &&
    saved.version === VERSION &&
    state(saved.table) &&
    hasItsRuleset(saved.table) &&
    ROLES.every((role) => selected(saved.table, role)?.role === role);
  return valid ? saved.table : "damaged";
}

/**
 * Whether the chosen rule set exists, and that of any half-rolled blow too.
 * @param {State} table
 */
function hasItsRuleset(table) {
  return [table, { ...table, pending: null }].every(
    (each) => ownRuleOf(each) || builtInRulesets().includes(rulesetOf(each)),
  );
}

/**
 * Version 1 is the release 0.1.0's. No release wrote version 2.
 * @param {any} saved Not checked yet, so it may be damaged anywhere.
 */
function upgradeVersion1(saved) {
  const { table } = saved;
  const { characters, log, pending, rules } = table ?? {};
  saved.version = 3;
  if (![characters, log].every(listOf(object)) || !object(rules)) return;
  table.own_rules = [];
  for (const blow of log)
    Object.assign(blow, { taken: { hp: blow.outcome?.damage, temp: 0 }, if_spared: null, own_rule: null });
  for (const character of characters) {
    Object.assign(character, { temp_hp: 0, max_hp: null });
    const { down } = character;
    if (!object(down)) continue;
    down.hp_after = log.find((/** @type {Blow} */ { id }) => id === down.blow)?.outcome?.hp_after ?? null;
  }
  if (!object(pending)) return;
  // A blow keeps the rule at 0 that it began with. In version 1, a blank meant what `game_system` means now.
  const atZero = rules["options.zero_hp"] ? {} : { "options.zero_hp": "game_system" };
  Object.assign(pending, {
    spares: null,
    own_rule: null,
    rules: { ...atZero, ruleset: chosenRuleset(table) },
  });
}

/**
 * Version 3 is the release 0.2.0's.
 * @param {any} saved
 */
function upgradeVersion3(saved) {
  saved.version = 4;
  const { characters, log } = saved.table ?? {};
  if (![characters, log].every(listOf(object))) return;
  saved.table.answers = {};
  for (const character of characters)
    Object.assign(character, { scenario_name: null, answers: {}, damage: null, undone: [] });
  for (const blow of log) {
    const [first] = steps(blow.outcome?.steps) ? blow.outcome.steps : [];
    blow.hit_dice = first?.code === "hit_dice" ? first.values.dice : null;
  }
}
