/** The GM's own rule sets in this world, and which rule set is in use. */

import { ruleFile, waivableUnder } from "../shared/own-rules.mjs";
import { core, ID } from "./module.mjs";
import { Problem } from "./words.mjs";

/** @import { OwnRule } from "../shared/own-rules.mjs" */

export const NO_RULES = { version: 1, rules: [] };

const isReadable = () => game.settings.get(ID, "ownRules")?.version === NO_RULES.version;

/** @returns {OwnRule[]} */
export function ownRules() {
  return isReadable() ? game.settings.get(ID, "ownRules").rules : [];
}

/** @param {OwnRule[]} rules */
export async function storeOwnRules(rules) {
  if (!isReadable()) throw new Problem("rules_newer");
  await game.settings.set(ID, "ownRules", { ...NO_RULES, rules });
}

/** @returns {Record<string, string>} By id: the name of each own rule set, and the key of each built-in one's. */
export function rulesetLabels() {
  const builtIn = core().rulesets.map((id) => [id, `MUGGING.ruleset.${id}`]);
  return Object.fromEntries([...builtIn, ...ownRules().map(({ id, name }) => [id, name])]);
}

/** @returns {OwnRule | undefined} The rule set in use, unless that is a built-in one. */
function ownRuleInUse() {
  const chosen = game.settings.get(ID, "ruleset");
  return ownRules().find(({ id }) => id === chosen);
}

/** The rule set in use, as the core takes it. A GM's own goes with its whole text. */
export function rulesetInUse() {
  const [chosen, own] = [game.settings.get(ID, "ruleset"), ownRuleInUse()];
  if (!own && !core().rulesets.includes(chosen)) throw new Problem("rules_gone");
  return /** @type {import("../shared/protocol").Read["ruleset"]} */ (own ? ruleFile(own) : chosen);
}

/** The conditions that a GM can waive under the rule set in use. */
export function waivable() {
  return waivableUnder(core().waivable, ownRuleInUse());
}
