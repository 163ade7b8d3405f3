/** Prepares the prompt's menu of rule sets. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { defaultRuleSetId, ruleSetsByUse, ruleSetWith } from "../../model/rule-sets.mjs";

/** @param {import("./pending-blow.mjs").PendingBlow} pending */
export function ruleChoiceView({ rules, thief }) {
  const { inUse, others } = ruleSetsByUse();
  const options = [...inUse, ...others].map(({ id, name }) => ({
    id,
    label: id === defaultRuleSetId() ? word("desk.rules_default", { name }) : name,
    selected: id === rules.id,
  }));
  const attacker = game.actors.get(tokenOf(thief)?.actorId ?? "");
  const note = noteKey(rules);
  return {
    options,
    isBlank: !ruleSetWith(rules.id),
    note: attacker && note && word(note, { name: attacker.name }),
    isGone: rules.isGone,
  };
}

/** @param {import("./rule-choice.mjs").RuleChoice} rules Gives the key of what is, or will be, remembered. */
function noteKey({ id, usual }) {
  if (id === defaultRuleSetId()) return id === usual ? null : "desk.rules_to_forget";
  return id === usual ? "desk.rules_remembered" : "desk.rules_to_remember";
}
