/** The rules that the GM has chosen in the settings. */

import { ruleFile, waivableUnder } from "../../../shared/own-rules.mjs";
import { core, ID, wants } from "../../foundry/module.mjs";
import { Problem } from "../../foundry/words.mjs";
import { ownRuleInUse } from "../../settings.mjs";

/** The rules as the core takes them. A GM's own rule set goes with its whole text. */
export function standingRules() {
  const [chosen, own] = [game.settings.get(ID, "ruleset"), ownRuleInUse()];
  if (!own && !core().rulesets.includes(chosen)) throw new Problem("rules_gone");
  const zeroHp = game.settings.get(ID, "zeroHp");
  return {
    ruleset: /** @type {import("../../../shared/protocol").Read["ruleset"]} */ (own ? ruleFile(own) : chosen),
    round_seconds: roundSeconds(),
    multiplier_bonus: game.settings.get(ID, "multiplierBonus"),
    zero_hp: zeroHp === "system" ? null : zeroHp,
    waive: core().waivable.filter((code) => game.settings.get(ID, `waive-${code}`)),
  };
}

/** The conditions that a GM can waive under the rule set in use. */
export function waivable() {
  return waivableUnder(core().waivable, ownRuleInUse());
}

/** The length of a round. If the setting is blank or not above 0, it is the game system's. */
export function roundSeconds() {
  const seconds = game.settings.get(ID, "roundSeconds");
  return seconds > 0 ? seconds : wants().round_seconds;
}
