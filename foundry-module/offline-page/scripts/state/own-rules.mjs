/** Takes in the rule sets that come with an export, a link or another tab. */

import { freeName, newRuleId } from "../../../shared/own-rules.mjs";
import { withRuleIds } from "./answers.mjs";
import { builtInRulesets, rulesetName } from "./state.mjs";

/** @import { OwnRule } from "../../../shared/own-rules.mjs" */
/** @import { State } from "./state.mjs" */
/** @import { Values } from "./values.mjs" */

/**
 * @param {State} state
 * @param {State} other
 * @returns {State} A copy of `other` whose rule sets have the ids that they have in `state`, or can have there.
 *   Answers follow their rule set. Those for one that `other` no longer has are dropped.
 */
export function withOurRuleIds(state, other) {
  const taken = new Set([...builtInRulesets(), ...state.own_rules.map(({ id }) => id)]);
  /** @type {(theirs: OwnRule) => string} */
  const ourId = ({ id, text }) =>
    state.own_rules.find((ours) => ours.text === text)?.id ?? (taken.has(id) ? newRuleId() : id);
  const { rules, pending, own_rules } = other;
  // A half-rolled blow's rule set may have been deleted since it began.
  const ids = new Map(pending?.own_rule ? [[pending.own_rule.id, pending.own_rule.id]] : []);
  for (const rule of own_rules) ids.set(rule.id, ourId(rule));
  /** @type {(rule: OwnRule) => OwnRule} */
  const renamed = (rule) => ({ ...rule, id: String(ids.get(rule.id)) });
  /** @type {(values: Values) => Values} */
  const choosing = (values) => {
    const ruleset = ids.get(`${values.ruleset}`);
    return { ...values, ...(ruleset && { ruleset }) };
  };
  /** @type {<Holder extends {answers: Values}>(holder: Holder) => Holder} */
  const answering = (holder) => ({ ...holder, answers: withRuleIds(holder.answers, (id) => ids.get(id)) });
  return {
    ...answering(other),
    characters: other.characters.map(answering),
    own_rules: own_rules.map(renamed),
    rules: choosing(rules),
    pending: pending?.own_rule
      ? { ...pending, rules: choosing(pending.rules), own_rule: renamed(pending.own_rule) }
      : pending,
  };
}

/**
 * Add the rule sets of `other`, but for those whose file we have. None replaces one of ours.
 * @param {State} state
 * @param {State} other
 * @returns {State} `other`, with our ids for its rule sets.
 */
export function adoptAll(state, other) {
  const renamed = withOurRuleIds(state, other);
  for (const rule of renamed.own_rules) {
    const ids = [...builtInRulesets(), ...state.own_rules.map(({ id }) => id)];
    const names = ids.map((id) => rulesetName(state, id));
    if (!ids.includes(rule.id))
      state.own_rules = [...state.own_rules, { ...rule, name: freeName(rule.name, names) }];
  }
  return renamed;
}
