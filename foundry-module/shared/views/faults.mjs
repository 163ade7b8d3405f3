/**
 * Turns the core's faults into whole sentences in the reader's language, for Foundry and the page alike.
 *
 * The catalogue's `error.<code>` is a clause, as the `mug` command prints it after a key. Where that clause
 * speaks of commands, keys or a parser's complaint, `fault.<code>` is the wording for a window.
 */

import { EngineError, Refusal } from "../engine/errors.mjs";
import { nestedText } from "./wording.mjs";

/**
 * @import { FieldFault } from "../protocol"
 * @import { Word } from "./transcript.mjs"
 * @typedef {{word: Word, has: (key: string) => boolean}} Words
 */

const [THIEF, VICTIM] = ["roster.column.thief", "roster.column.victim"];

/** The message that names each part of a request. It labels a fault at a path that has no label of its own. */
const PARTS = new Map([
  ["attacker", THIEF],
  ["thief", THIEF],
  ["thieves", THIEF],
  ["victim", VICTIM],
  ["victims", VICTIM],
  ["purse", "search.purse"],
  ["ruleset", "field.ruleset"],
  ["waive", "field.waive"],
  ["situation_modifier", "field.situation_modifier"],
  ["multiplier_bonus", "field.options.multiplier_bonus"],
  ["zero_hp", "field.options.zero_hp"],
]);

/** @param {string} text Gives it a capital and a full stop, if it lacks them. */
export function sentence(text) {
  const stop = /\p{Sentence_Terminal}$/u.test(text) ? "" : ".";
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()) + stop;
}

/** @type {typeof nestedText} The message as a sentence. */
export const sentenceOf = (key, values, word) => sentence(nestedText(key, values, word));

/**
 * What is wrong, to be shown at the field itself.
 * @param {Omit<FieldFault, "field">} fault
 * @param {Words} words
 */
export function causeOf({ code, values }, { word, has }) {
  const key = has(`fault.${code}`) ? `fault.${code}` : `error.${code}`;
  if (code !== "not_json" && code !== "not_toml") return sentenceOf(key, values, word);
  // Unless the core has recognised the mistake, `reason` is the parser's own English.
  return sentenceOf(
    key,
    { reason_key: "line" in values ? "syntax.on_line" : "syntax.other", ...values },
    word,
  );
}

/**
 * What is wrong, after the label of its field, such as "Size (thief)". The field's key is never shown.
 * @param {FieldFault} fault
 * @param {Words} words
 */
export function explainFault(fault, words) {
  const [field, cause] = [labelOf(fault.field ?? "", words), causeOf(fault, words)];
  return field ? words.word("fault.at", { field, cause }) : cause;
}

/**
 * Like `explainFault`, for a file that someone wrote. It ends with the key, as that is what they must look for.
 * @param {FieldFault} fault
 * @param {Words} words
 */
export function explainInFile(fault, words) {
  const text = explainFault(fault, words);
  return fault.field ? `${text} ${words.word("fault.in_file", { key: fault.field })}` : text;
}

/**
 * @param {unknown} error
 * @param {Words} words
 * @returns {string | null} Why a call to the engine failed. Null for any other error.
 */
export function explainCall(error, words) {
  if (error instanceof Refusal) return explainFault(error, words);
  if (!(error instanceof EngineError)) return null;
  // A bridge of another version may give a reason that this one has no message for.
  const { reason_key, ...plain } = error.values;
  return sentenceOf(`engine.${error.code}`, words.has(`${reason_key}`) ? error.values : plain, words.word);
}

/**
 * @param {string} path Such as `victim.hp`, `given.victim.hp`, `waive.0` or `victim.items.3.name`.
 * @param {Words} words
 * @returns {string} The label of that field, or else of the part that holds it. Empty if neither has one.
 */
function labelOf(path, { word, has }) {
  const [section, name] = path.replace(/^(given|scenario)\./, "").split(".");
  if (name && has(`field.${section}.${name}`)) {
    const field = word(`field.${section}.${name}`);
    return has(`roster.${section}`) ? word(`roster.${section}`, { field }) : field;
  }
  const key = PARTS.get(section);
  return key && has(key) ? word(key) : "";
}
