/** A GM's own rule sets, as a world and the offline page both keep them. */

import { MAX_OTHERS } from "./constants.mjs";

/**
 * @typedef {object} OwnRule
 * @property {string} id
 * @property {string} text Its rule file. The name, the description and the conditions are read from this.
 * @property {string} name
 * @property {string} description An earlier release may have stored a false one, so show the core's or the guide's.
 * @property {string[]} conditions The codes of the conditions that a GM can waive.
 * @property {import("./protocol").OwnValueData[]} [values] The values of its own that it asks for.
 * @property {string} source The id of the rule set that it was copied from.
 */

/** Unlike `crypto.randomUUID`, this works on a plain-http page. */
export const newRuleId = () => `own-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

/** @param {Pick<OwnRule, "id" | "text">} rule Reduced to what a request holds in place of a built-in rule set's id. */
export const ruleFile = ({ id, text }) => ({ id, text });

/**
 * @param {OwnRule[]} rules
 * @param {string[]} inUse Ids, the most wanted first.
 * @returns The rule files of those in use and the newest others, up to the number that the core compares at once.
 */
export function newestRules(rules, ...inUse) {
  const rank = (/** @type {OwnRule} */ { id }) => inUse.toReversed().indexOf(id);
  const byUse = rules.toSorted((one, other) => rank(one) - rank(other));
  return byUse.slice(-MAX_OTHERS).map(ruleFile);
}

/**
 * @param {OwnRule[]} rules
 * @param {OwnRule} rule
 * @returns {OwnRule[]} With `rule` in place of the one that has its id, or else at the end.
 */
export function withRule(rules, rule) {
  return [...new Map([...rules, rule].map((each) => [each.id, each])).values()];
}

/**
 * @param {string} name
 * @param {string[]} taken
 * @returns {string} `name`, with a number after it if it is taken.
 */
export function freeName(name, taken) {
  const inUse = new Set(taken.map((other) => other.toLowerCase()));
  let free = name;
  for (let number = 2; inUse.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}

/**
 * @param {string[]} standard The conditions that can be waived under any rule set.
 * @param {OwnRule | null | undefined} rule
 * @returns {string[]} Those, and any of the rule set's own.
 */
export function waivableUnder(standard, rule) {
  return [...new Set([...standard, ...(rule?.conditions ?? [])])];
}
