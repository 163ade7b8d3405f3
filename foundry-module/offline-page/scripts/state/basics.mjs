/** The form's description, the page's words, and small tools. Nothing in this folder uses the DOM. */

import { fill, plurals } from "../../../shared/views/wording.mjs";

/**
 * @typedef {object} Field
 * @property {string} path The scenario's key, such as `victim.hp`.
 * @property {string | number | boolean | null} default
 * @property {string[] | null} choices
 * @property {string | null} [follows] The key from which the book's tables fill it in while it is blank.
 * @property {boolean} digitsOnly
 * @property {boolean} common Whether it is always in view.
 * @property {string} [label] Its name, if that is not in the catalogue.
 *
 * @typedef {"attacker" | "victim"} Role
 * @typedef {{label?: string} & Partial<Record<Role, {name: string}>>} Preset
 * @typedef {Record<string, string>} Words Messages by key.
 */

/**
 * What the build takes from the core, `form.toml` and the language files. `words` are those in use.
 * @type {{
 *   fields: Field[],
 *   weapons: string[],
 *   waivable: string[],
 *   systems: Record<string, string>,
 *   start: Record<Role, string>,
 *   new: Record<Role, Preset>,
 *   presets: Record<Role, Record<string, Preset>>,
 *   examples: {id: string, ruleset: string, attacker: string, victim: string}[],
 *   languages: Record<string, Words>,
 *   words: Words,
 * }}
 */
export let data;

/**
 * @param {string} json The `data`, which must be loaded before anything else in this folder is called.
 * @param {(languages: Record<string, Words>) => Words} [choose] Picks a language. Words that it lacks stay in English.
 */
export function loadData(json, choose = () => ({})) {
  data = JSON.parse(json);
  data.words = { ...data.languages.en, ...choose(data.languages) };
  const translated = (/** @type {string} */ name) => data.words[`page.preset.${name}`] ?? name;
  for (const preset of [data.new, ...Object.values(data.presets)].flatMap(Object.values)) {
    preset.label &&= translated(preset.label);
    const someone = preset.attacker ?? preset.victim;
    someone.name = translated(someone.name);
  }
}

/** @type {import("../../../shared/views/transcript.mjs").Word} */
export function word(key, values = {}) {
  return fill(data.words[key] ?? key, values);
}

/** @param {string} key */
export const has = (key) => key in data.words;

export const counted = plurals({ word, has, language: () => word("page.language") });

/**
 * @param {string} path Of a field with choices.
 * @param {string} value
 */
export const choiceLabel = (path, value) => word(`${path.split(".").at(-1)}.${value}`);

/** 32 random bits. Unlike `crypto.randomUUID`, this works on a plain-http page. */
export const randomBits = () => crypto.getRandomValues(new Uint32Array(1))[0];

export const newId = () => `${randomBits().toString(36)}-${randomBits().toString(36)}`;
