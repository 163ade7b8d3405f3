/** The table: who is at it, who is facing whom, and what has happened. Functions here change it in place. */

import { data, newId, word } from "./page.mjs";
import { flatten, nest, ownerOf } from "./values.mjs";

/** @import { Role, Scenario } from "./page.mjs" */
/** @import { Values } from "./values.mjs" */
/** @import { Step } from "../../shared/views/transcript.mjs" */

/**
 * @typedef {{values: Values, marks: Record<string, string>}} Weapon
 *
 * @typedef {object} Character
 * @property {string} id
 * @property {Role} role
 * @property {string | null} preset Set until it is edited or struck. Only then is it worth keeping.
 * @property {Values} values
 * @property {Weapon[]} weapons What a thief has carried.
 * @property {Record<string, string>} marks `assumed` or `missing`, for what a sheet did not settle.
 * @property {{blow: string, result: string, rounds: number | null} | null} down
 *
 * @typedef {object} Blow
 * @property {string} id
 * @property {number} time
 * @property {string} target The victim's id.
 * @property {string} attacker
 * @property {string} weapon
 * @property {string} victim
 * @property {string} ruleset
 * @property {{result: string, damage: number, hp_after: number, rounds: number | null, steps: Step[]}} outcome
 * @property {{scenario: Scenario, rolls: number[]} | null} if_spared How the core would play it, to spare.
 *
 * @typedef {{name: string, dice: string, low: number, high: number, by: string}} Need
 *
 * @typedef {object} Pending A blow whose dice are being typed.
 * @property {number[]} rolls
 * @property {Need} need
 * @property {Step[]} steps
 * @property {Values} rules Options that hold for this blow alone, in place of the table's.
 * @property {string | null} spares The id of the logged blow that this plays again, to spare its victim.
 *
 * @typedef {object} Table
 * @property {Character[]} characters
 * @property {string} attacker The id of the thief in the form.
 * @property {string} victim
 * @property {Values} rules
 * @property {string[]} waive
 * @property {Blow[]} log Oldest first.
 * @property {Pending | null} pending
 */

/** @type {Role[]} */
export const ROLES = ["attacker", "victim"];

/** @returns {Table} */
export function freshTable() {
  const table = { characters: [], attacker: "", victim: "", rules: {}, waive: [], log: [], pending: null };
  for (const role of ROLES) seatPreset(table, role, data.start[role]);
  return table;
}

/** @param {Table} table Whether it holds anything that the user would miss. */
export function holdsWork({ characters, rules, log, pending }) {
  return Boolean(
    characters.some(({ preset }) => !preset) || Object.keys(rules).length || log.length || pending,
  );
}

/**
 * @param {Table} table
 * @param {Role} role
 */
export function seated(table, role) {
  return /** @type {Character} */ (table.characters.find(({ id }) => id === table[role]));
}

/** @param {Pick<Character, "role" | "values">} character */
export const nameOf = ({ role, values }) => `${values[`${role}.name`] ?? ""}`.trim() || word(`table.${role}`);

/**
 * @param {Table} table
 * @returns {Values} Every field's value.
 */
export function valuesOf(table) {
  const rules = { ...table.rules, ...table.pending?.rules };
  return { ...rules, ...seated(table, "attacker").values, ...seated(table, "victim").values };
}

/** @param {Table} table */
export const scenarioOf = (table) => ({ ...nest(valuesOf(table)), waive: table.waive });

/** @param {Table} table */
export function rulesetOf(table) {
  return `${table.rules.ruleset || data.fields.find(({ path }) => path === "ruleset")?.default}`;
}

/**
 * @param {Table} table
 * @param {string} path
 * @param {string | boolean} value
 */
export function setValue(table, path, value) {
  const owner = ownerOf(path);
  if (owner === "rules") {
    table.rules[path] = value;
    return;
  }
  const character = seated(table, owner);
  character.values[path] = value;
  character.preset = null;
  delete character.marks[path];
  if (path === "victim.unconscious" && !value) character.down = null;
}

/**
 * Put a character in the form. A waiver was for the last pair, so none carries over.
 * @param {Table} table
 * @param {Character} character
 */
export function seat(table, character) {
  table.characters = table.characters.filter((other) => other.role !== character.role || !other.preset);
  if (!table.characters.includes(character)) table.characters.push(character);
  table[character.role] = character.id;
  table.waive = [];
}

/**
 * @param {Role} role
 * @param {Scenario} scenario
 * @returns {Character}
 */
export function characterFrom(role, scenario) {
  return {
    id: newId(),
    role,
    preset: null,
    values: flatten(scenario, role),
    weapons: [],
    marks: {},
    down: null,
  };
}

/**
 * @param {Table} table
 * @param {Role} role
 * @param {string} id
 */
export function seatPreset(table, role, id) {
  const preset = data.presets[role][id];
  const character = { ...characterFrom(role, preset), preset: id };
  if (preset.numbered) number(table, character);
  seat(table, character);
}

/**
 * Rename a newcomer "Guard 2" if there is a "Guard" at the table.
 * @param {Table} table
 * @param {Character} newcomer
 */
export function number(table, newcomer) {
  const name = nameOf(newcomer);
  const taken = new Set(table.characters.filter((other) => !other.preset).map(nameOf));
  for (let count = 2; taken.has(nameOf(newcomer)); count++) {
    newcomer.values[`${newcomer.role}.name`] = `${name} ${count}`;
  }
}

/**
 * @param {Table} table
 * @param {string} id
 */
export function remove(table, id) {
  table.characters = table.characters.filter((character) => character.id !== id);
  for (const role of ROLES.filter((role) => table[role] === id)) {
    const next = table.characters.find((character) => character.role === role);
    if (next) seat(table, next);
    else seatPreset(table, role, data.start[role]);
  }
}
