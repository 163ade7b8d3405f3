/** The rules that the GM has chosen: the settings, which hold under every rule set, and each attacker's rule set. */

import { ruleFile, waivableUnder } from "../../../shared/own-rules.mjs";
import { core, ID, wants } from "../../foundry/module.mjs";
import { Problem, word } from "../../foundry/words.mjs";
import {
  defaultRuleSetId,
  ruleSetWith,
  storedAttackerRules,
  usualRuleSetId,
} from "../../model/rule-sets.mjs";

/**
 * A rule set and the settings, as the core takes them. A GM's own rule set goes with its whole text.
 * @param {string} [id] The rule set's.
 */
export function standingRules(id = defaultRuleSetId()) {
  const chosen = ruleSetWith(id);
  if (!chosen) throw new Problem("rules_gone");
  const zeroHp = game.settings.get(ID, "zeroHp");
  const ruleset = chosen.own ? ruleFile(chosen.own) : id;
  return {
    ruleset: /** @type {import("../../../shared/protocol").Read["ruleset"]} */ (ruleset),
    round_seconds: roundSeconds(),
    multiplier_bonus: game.settings.get(ID, "multiplierBonus"),
    zero_hp: zeroHp === "system" ? null : zeroHp,
    waive: core().waivable.filter((code) => game.settings.get(ID, `waive-${code}`)),
  };
}

/** @param {string} id Gives the conditions that a GM can waive under that rule set. */
export function waivable(id) {
  return waivableUnder(core().waivable, ruleSetWith(id)?.own);
}

/** The length of a round. If the setting is blank or not above 0, it is the game system's. */
export function roundSeconds() {
  const seconds = game.settings.get(ID, "roundSeconds");
  return seconds > 0 ? seconds : wants().round_seconds;
}

/**
 * Make a rule set an attacker's usual one. If it is the default, they follow the setting from then on.
 * @param {import("./world.mjs").World} world
 * @param {string} actorId That of the actor in the sidebar, so that it serves all their unlinked tokens.
 * @param {string} id
 */
export async function rememberRuleSet(world, actorId, id) {
  const stored = storedAttackerRules();
  if (!stored) return;
  const others = Object.entries(stored).filter(([each]) => each !== actorId && game.actors.has(each));
  const byActor = Object.fromEntries(id === defaultRuleSetId() ? others : [...others, [actorId, id]]);
  await world.once(
    word("desk.ruleset"),
    () => game.settings.set(ID, "attackerRules", { version: 1, byActor }),
    () => usualRuleSetId(actorId) === id || !ruleSetWith(id),
  );
}
