/** Which language the page speaks: the user's choice, a translation of their own, or else the browser's. */

/**
 * @import { Words } from "./basics.mjs"
 * @typedef {{version: 1, code: string, own: Words | null}} Choice `code` is a language code, or `OWN`.
 */

export const LANGUAGE_KEY = "mugging-table.language";
export const OWN = "own";
const PREFIX = "MUGGING.";

/**
 * @param {() => string | null} read Gives what is stored. It may throw.
 * @returns {Choice | null}
 */
export function storedChoice(read) {
  try {
    const choice = JSON.parse(read() ?? "null");
    return choice?.version === 1 ? choice : null;
  } catch {
    return null;
  }
}

/**
 * @param {Record<string, Words>} languages
 * @param {Choice | null} choice
 * @param {readonly string[]} preferred The browser's languages, best first.
 */
export function chosenWords(languages, choice, preferred) {
  if (choice?.code === OWN && choice.own) return choice.own;
  const family = (/** @type {string} */ code) => code.split("-")[0];
  const codes = Object.keys(languages);
  const nearest = preferred.map((wanted) => codes.find((code) => family(code) === family(wanted)));
  return languages[[choice?.code, ...nearest].find((code) => codes.includes(code ?? "")) ?? "en"];
}

/**
 * The words as the text of a Foundry language file.
 * @param {Words} words
 */
export function languageFile(words) {
  const entries = Object.entries(words).map(([key, text]) => [PREFIX + key, text]);
  return `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`;
}

/**
 * @param {string} text A language file. As in Foundry, its keys may be dotted or nested.
 * @returns {Words} Its messages. It throws if the text is not JSON, or `page.language` is not a language code.
 */
export function wordsIn(text) {
  /** @type {(value: unknown, path: string[]) => [string, string][]} */
  const entries = (value, path) => {
    if (typeof value === "string") return [[path.join("."), value]];
    return Object.entries(value ?? {}).flatMap(([key, inner]) => entries(inner, [...path, key]));
  };
  const ours = entries(JSON.parse(text), []).filter(
    ([key, message]) => key.startsWith(PREFIX) && message.trim(),
  );
  const words = Object.fromEntries(ours.map(([key, message]) => [key.slice(PREFIX.length), message]));
  Intl.getCanonicalLocales(words["page.language"]);
  return words;
}
