import { element } from "./element.mjs";

/**
 * @typedef {(key: string, values?: Record<string, string | number>) => string} Word Gives the translated text for a key.
 * @import { Step } from "../protocol"
 */

/**
 * The arithmetic of a mugging, a line for each step. The caller leaves out what its reader may not see.
 * @param {Step[]} steps
 * @param {Word} word
 * @returns {HTMLOListElement}
 */
export function transcript(steps, word) {
  const lines = steps.map((step) => element("li", { "data-audience": step.audience }, stepText(step, word)));
  return element("ol", { class: "mugging-transcript" }, ...lines);
}

/** @type {(step: Step, word: Word) => string} */
export function stepText({ code, values, text }, word) {
  return text ?? finish(word(`step.${code}`, values));
}

/** @param {string} line Each `[[part]]` whose first number is 0 is dropped, and every minus is written as `−`. */
export function finish(line) {
  return line
    .replace(/\[\[(.*?)\]\]/g, (_match, part) => (/^\D*0(?!\d)/.test(part) ? "" : part))
    .replace(/(?<!\p{L})-(?=\d)/gu, "−");
}
