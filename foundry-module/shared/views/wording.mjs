/** Wording that Foundry and the page share: slots, plurals, and the words that a rule file may supply. */

import { upgradedStep } from "../older-replies.mjs";

/** @import { FieldFault, LabelledNeed, Need, OddsData, Step } from "../protocol" */
/** @import { Word } from "./transcript.mjs" */

/**
 * @param {string} text
 * @param {Record<string, string | number>} values What goes in its `{slots}`.
 */
export function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

/**
 * @param {Pick<OddsData, "wording"> | null} odds
 * @param {Word} word
 * @returns {Word} Like `word`, but it prefers the rule set's own text for its name and conditions.
 */
export function wordingOf(odds, word) {
  return (key, values) => odds?.wording?.[key] ?? word(key, values);
}

/**
 * A built-in fact's name that says whose it is, such as "Size (thief)".
 * @param {string} key Such as `attacker.size`.
 * @param {Word} word
 */
export function builtInFactName(key, word) {
  const [section, name] = key.split(".");
  const field = word(`field.${key}`);
  return name ? word(`roster.${section}`, { field }) : field;
}

/**
 * @param {Need | LabelledNeed} need
 * @param {Word} word
 */
export function rollName(need, word) {
  return "label" in need ? need.label : word(`roll.${need.name}`);
}

/** @typedef {(key: string, count: number) => string} Counted Gives `<key>.one`, `<key>.other` or another plural form, to fit the count. */

/**
 * @param {{word: Word, has: (key: string) => boolean, language: () => string}} words
 * @returns {Counted}
 */
export function plurals({ word, has, language }) {
  return (key, count) => {
    const form = `${key}.${new Intl.PluralRules(language()).select(count)}`;
    return word(has(form) ? form : `${key}.other`, { count });
  };
}

/**
 * @param {string} result
 * @param {Step[]} steps A knockout's length is included only if one of these steps gives it.
 * @param {{word: Word, counted: Counted}} words
 */
export function resultName(result, steps, { word, counted }) {
  const told = steps.map(upgradedStep).find(({ duration }) => duration)?.duration;
  if (!told) return word(`result.${result}`);
  const duration = counted(`unit.${told.unit}`, told.length);
  return word("result.lasting", { duration });
}

/**
 * Translate a message whose values may be messages too. A value named `<slot>_key` is translated, and fills `{slot}`.
 * @param {string} key
 * @param {FieldFault["values"]} values
 * @param {Word} word
 */
export function nestedText(key, values, word) {
  const parts = Object.entries(values)
    .filter(([slot]) => slot.endsWith("_key"))
    .map(([slot, part]) => [slot.replace(/_key$/, ""), word(String(part), values)]);
  return word(key, { ...values, ...Object.fromEntries(parts) });
}
