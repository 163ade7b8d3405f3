/** The rules that the GM has chosen: the settings, which hold under every rule set, and each attacker's rule set. */

import { ruleFile, waivableUnder } from "../../../shared/own-rules.mjs";
import { same } from "../../../shared/tools.mjs";
import { core, ID, wants } from "../../foundry/module.mjs";
import { Problem, word } from "../../foundry/words.mjs";
import {
  defaultRuleSetId,
  ruleSetWith,
  storedAttackerRules,
  usualRuleSetId,
} from "../../model/rule-sets.mjs";
import { settingChanges } from "../../settings.mjs";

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
  const withChoice = () => {
    const stored = Object.entries(storedAttackerRules() ?? {});
    const others = stored.filter(([each]) => each !== actorId && game.actors.has(each));
    return Object.fromEntries(id === defaultRuleSetId() ? others : [...others, [actorId, id]]);
  };
  const store = (/** @type {Record<string, string>} */ byActor) =>
    game.settings.set(ID, "attackerRules", { version: 1, byActor });
  const isDone = () => usualRuleSetId(actorId) === id || !ruleSetWith(id) || !storedAttackerRules();

  // A setting is written whole. If another tab's choice arrives just before ours, ours erases it, so it is put back.
  const sent = withChoice();
  let wanted = sent;
  const watch = () => {
    if (!isDone()) wanted = withChoice();
  };
  settingChanges.addEventListener("change", watch);
  await world
    .once(word("desk.ruleset"), () => store(sent), isDone)
    .finally(() => settingChanges.removeEventListener("change", watch));
  if (!same(wanted, sent)) await world.write(() => store(wanted));
}
