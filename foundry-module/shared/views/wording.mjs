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
 * @returns {Word} Words the name and the conditions of the rule set that `odds` are for.
 */
export function wordingOf(odds, word) {
  return (key, values) => odds?.wording?.[key] ?? word(key, values);
}

/**
 * @param {Need | LabelledNeed} need
 * @param {Word} word
 */
export function rollName(need, word) {
  return "label" in need ? need.label : word(`roll.${need.name}`);
}

/** @typedef {(key: string, count: number) => string} Counted Words `<key>.one`, `<key>.other` or another plural form. */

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
 * @param {Step[]} steps It says how long a knockout lasts only if one of these does.
 * @param {{word: Word, counted: Counted}} words
 */
export function resultName(result, steps, { word, counted }) {
  const told = steps.map(upgradedStep).find(({ duration }) => duration)?.duration;
  if (!told) return word(`result.${result}`);
  const duration = counted(`unit.${told.unit}`, told.length);
  return word("result.lasting", { duration });
}

/**
 * Word a fault. Where one of its values is itself a message, `<slot>_key` names that, so it is translated too.
 * @param {string} key
 * @param {FieldFault["values"]} values
 * @param {Word} word
 */
export function faultText(key, values, word) {
  const parts = Object.entries(values)
    .filter(([slot]) => slot.endsWith("_key"))
    .map(([slot, part]) => [slot.replace(/_key$/, ""), word(String(part), values)]);
  return word(key, { ...values, ...Object.fromEntries(parts) });
}
