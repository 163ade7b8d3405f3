/**
 * The answers for rule sets' own values. A thief and a victim each keep theirs, and the state keeps the next
 * blow's. Each is stored as typed, under the key `values.<rule set's id>.<name>`.
 */

/** @import { OwnRule } from "../../../shared/own-rules.mjs" */
/** @import { OwnValueData } from "../../../shared/protocol" */
/** @import { Role } from "./basics.mjs" */
/** @import { Values } from "./values.mjs" */

/** @typedef {OwnValueData & {path: string, owner: Role | "rules", rule: OwnRule}} OwnValue */

const PREFIX = "values.";
const OWNERS = /** @type {const} */ ({ thief: "attacker", victim: "victim", blow: "rules" });

/** @type {(path: string) => boolean} */
export const isAnswer = (path) => path.startsWith(PREFIX);

/** @type {(path: string) => string} A value's name holds no dot, but a rule set's id may. */
export const ruleIdIn = (path) => path.slice(PREFIX.length, path.lastIndexOf("."));

/**
 * @param {OwnRule[]} rules
 * @returns {OwnValue[]} All that they ask for.
 */
export function askedBy(rules) {
  return rules.flatMap((rule) =>
    (rule.values ?? []).map((value) => {
      return { ...value, path: `${PREFIX}${rule.id}.${value.name}`, owner: OWNERS[value.about], rule };
    }),
  );
}

/**
 * @param {OwnValue[]} asked
 * @param {(value: OwnValue) => Values} keptIn The answers among which to look for that value.
 * @returns {Values} Without blanks, or answers from when a number was a yes or no, or the reverse.
 */
export function answersFor(asked, keptIn) {
  const found = asked.flatMap((value) => {
    const answer = keptIn(value)[value.path] ?? "";
    const fits = (typeof answer === "boolean") === (typeof value.default === "boolean");
    return fits && `${answer}`.trim() ? [[value.path, answer]] : [];
  });
  return Object.fromEntries(found);
}

/**
 * @param {OwnValue["owner"]} holder
 * @param {OwnValue[]} asked
 * @param {Values} answers
 * @returns {Values} Those of `answers` that are about `holder`.
 */
export const answersAbout = (holder, asked, answers) =>
  answersFor(asked, ({ owner }) => (owner === holder ? answers : {}));

/** @type {(answers: Values) => Values} As a request among several rule sets holds them. */
export const withoutPrefix = (answers) => rekeyed(answers, (path) => path.slice(PREFIX.length));

/** @type {(answers: Values) => Values} One rule set's, as a scenario holds them. */
export const byName = (answers) => rekeyed(answers, (path) => path.slice(path.lastIndexOf(".") + 1));

/**
 * @param {Values} answers
 * @param {(id: string) => string | undefined} idFor The new id of a rule set. Without one, its answers are dropped.
 */
export function withRuleIds(answers, idFor) {
  return rekeyed(answers, (path) => {
    const id = idFor(ruleIdIn(path));
    return id === undefined ? id : PREFIX + id + path.slice(path.lastIndexOf("."));
  });
}

/**
 * @param {Values} answers
 * @param {(path: string) => string | undefined} keyFor
 * @returns {Values}
 */
function rekeyed(answers, keyFor) {
  const entries = Object.entries(answers).map(([path, answer]) => [keyFor(path), answer]);
  return Object.fromEntries(entries.filter(([key]) => key !== undefined));
}
