/** Takes in the rule sets that come with an export, a link or another tab. */

import { freeName, newRuleId } from "../../../shared/own-rules.mjs";
import { builtInRulesets, rulesetName } from "./state.mjs";

/** @import { OwnRule } from "../../../shared/own-rules.mjs" */
/** @import { State } from "./state.mjs" */

/**
 * Add a rule set, unless one has the same file. It never replaces one of ours.
 * @param {State} state
 * @param {OwnRule} theirs
 * @returns {string} The id under which `state` has it.
 */
function adopt(state, theirs) {
  const known = state.own_rules.find(({ text }) => text === theirs.text);
  if (known) return known.id;
  const ids = [...builtInRulesets(), ...state.own_rules.map(({ id }) => id)];
  const name = freeName(
    theirs.name,
    ids.map((id) => rulesetName(state, id)),
  );
  const rule = { ...theirs, id: ids.includes(theirs.id) ? newRuleId() : theirs.id, name };
  state.own_rules = [...state.own_rules, rule];
  return rule.id;
}

/**
 * Add the rule sets of `other`.
 * @param {State} state
 * @param {State} other
 * @returns {State} `other`, with the rule sets of `state` and its ids for them.
 */
export function adoptAll(state, other) {
  const ids = new Map(other.own_rules.map((rule) => [rule.id, adopt(state, rule)]));
  const ruleset = ids.get(`${other.rules.ruleset}`);
  return { ...other, own_rules: state.own_rules, rules: { ...other.rules, ...(ruleset && { ruleset }) } };
}
