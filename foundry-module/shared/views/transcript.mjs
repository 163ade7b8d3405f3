import { element } from "./element.mjs";

/**
 * @typedef {(key: string, values?: Record<string, string | number>) => string} Word Words a catalogue key.
 * @import { Step } from "../protocol"
 */

/**
 * The arithmetic of a mugging, a line for each step. The caller leaves out what its reader may not see.
 * @param {Step[]} steps
 * @param {Word} word
 * @param {{totals?: boolean}} [options] With `totals`, a rule file's own lines leave out the thief's dice.
 * @returns {HTMLOListElement}
 */
export function transcript(steps, word, { totals = false } = {}) {
  const lines = steps.map(({ code, values, audience, text, totals_text }) => {
    const own = (totals && totals_text) || text;
    return element("li", { "data-audience": audience }, own ?? word(`step.${code}`, values));
  });
  return element("ol", { class: "mugging-transcript" }, ...lines);
}
