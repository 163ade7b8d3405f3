/** Words that a rule file may supply in place of the catalogue's. */

/** @import { LabelledNeed, Need, OddsData, Step } from "../protocol" */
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

/**
 * @param {Step[]} steps
 * @returns {Step | undefined} The line that says how long a knockout lasts. Unless that is several rounds,
 *   its `values.duration` is like "7 turns".
 */
export function durationLine(steps) {
  return steps.find(({ code }) => code === "duration");
}
