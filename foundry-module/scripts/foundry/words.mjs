/** Translated text, errors in words, and notifications. A notification's text is escaped. */

import { EngineError, Refusal } from "../../shared/engine/errors.mjs";
import { explainCall, sentenceOf } from "../../shared/views/faults.mjs";
import { plurals } from "../../shared/views/wording.mjs";

/** @type {import("../../shared/views/transcript.mjs").Word} */
export function word(key, values = {}) {
  return game.i18n.format(`MUGGING.${key}`, /** @type {Record<string, string>} */ (values));
}

/** @param {string} key */
export const has = (key) => game.i18n.has(`MUGGING.${key}`);

export const counted = plurals({ word, has, language: () => game.i18n.lang.replace("_", "-") });

/** Something that the user can put right, worded by the key `problem.<code>`. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {Record<string, string | number>} [values]
   */
  constructor(code, values) {
    super(word(`problem.${code}`, values));
  }
}

/**
 * @param {unknown} error
 * @returns {string} What to tell the user.
 */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  const reason = error instanceof Error ? error.message : String(error);
  return explainCall(error, { word, has }) ?? sentenceOf("problem.unexpected", { reason }, word);
}

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function notify(level, text, { permanent = false } = {}) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text), { console: false, permanent });
}

/**
 * Wrap an optional action, such as drawing on the map, so that a failure is only logged.
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} action
 * @returns {(...args: Args) => Promise<void>}
 */
export function quietly(action) {
  return async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      console.warn("Mugging |", error);
    }
  };
}

/** @param {unknown} error */
export function report(error) {
  if (![Problem, EngineError, Refusal].some((kind) => error instanceof kind))
    console.warn("Mugging |", error);
  notify(error instanceof Problem ? "warn" : "error", explain(error));
}

/** @param {string} text Gives a chat message's content, in which it stays text. */
export const paragraph = (text) => `<p>${foundry.utils.escapeHTML(text)}</p>`;
