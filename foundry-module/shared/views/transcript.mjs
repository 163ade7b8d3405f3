import { element } from "./element.mjs";

/**
 * @typedef {(key: string, values?: Record<string, string | number>) => string} Word Words a catalogue key.
 * @import { Step } from "../protocol"
 */

/**
 * The arithmetic of a mugging, a line for each step. The caller leaves out what its reader may not see.
 * @param {Step[]} steps
 * @param {Word} word
 * @returns {HTMLOListElement}
 */
export function transcript(steps, word) {
  const lines = steps.map(({ code, values, audience }) =>
    element("li", { "data-audience": audience }, word(`step.${code}`, values)),
  );
  return element("ol", { class: "mugging-transcript" }, ...lines);
}
