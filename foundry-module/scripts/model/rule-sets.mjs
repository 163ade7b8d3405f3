/**
 * The world's rule sets, and which of them each attacker uses. That is the one remembered for their actor in the
 * sidebar, or else the default. It is remembered in a setting, as a player could write a flag on their own actor.
 */

import { core, ID } from "../foundry/module.mjs";
import { word } from "../foundry/words.mjs";
import { ownRules } from "../settings.mjs";
import { storedGuide } from "./guides.mjs";

/**
 * @import { OwnRule } from "../../shared/own-rules.mjs"
 * @typedef {{id: string, name: string, description: string, own?: OwnRule}} RuleSet
 */

/** Starts the key of each of a rule file's own values, which is `values.<the rule set's id>.<the value's name>`. */
export const OWN_VALUE = "values.";

/** @returns {RuleSet[]} The built-in ones, and then the GM's own. */
export function ruleSets() {
  return [
    ...core().rulesets.map((id) => ({ id, name: word(`ruleset.${id}`), description: word(`about.${id}`) })),
    ...(ownRules() ?? []).map((own) => ({
      id: own.id,
      name: own.name,
      description: descriptionOf(own),
      own,
    })),
  ];
}

/** @param {OwnRule} own Its stored description may be one that a change made false. The guide has the true one. */
const descriptionOf = (own) => storedGuide(own)?.description ?? "";

/** @param {string | null | undefined} id Gives undefined if the world has no such rule set. */
export const ruleSetWith = (id) => ruleSets().find((each) => each.id === id);

export const defaultRuleSetId = () => game.settings.get(ID, "ruleset");

/** Each attacker's remembered rule set, as ids by actor id. Null if a later release stored them. */
export function storedAttackerRules() {
  const { version, byActor } = game.settings.get(ID, "attackerRules");
  return version === 1 ? byActor : null;
}

/** @param {string | null | undefined} actorId Gives undefined if none is remembered, or it has been deleted. */
export const rememberedRuleSet = (actorId) => ruleSetWith(storedAttackerRules()?.[actorId ?? ""]);

/** @param {string | null | undefined} actorId */
export const usualRuleSetId = (actorId) => rememberedRuleSet(actorId)?.id ?? defaultRuleSetId();

/** @param {string} id Gives the actors for whom that rule set is remembered. */
export function attackersUsing(id) {
  const remembered = Object.entries(storedAttackerRules() ?? {}).filter(([, each]) => each === id);
  return remembered.flatMap(([actorId]) => game.actors.get(actorId) ?? []);
}

/**
 * @param {(actor: Actor) => boolean} [counts] Which attackers to consider.
 * @returns {{inUse: RuleSet[], others: RuleSet[]}} In use are the default, which comes first, and those that are
 *   remembered for an attacker.
 */
export function ruleSetsByUse(counts = () => true) {
  const all = ruleSets();
  const byDefault = all.filter(({ id }) => id === defaultRuleSetId());
  const inUse = [...new Set([...byDefault, ...all.filter(({ id }) => attackersUsing(id).some(counts))])];
  return { inUse, others: all.filter((each) => !inUse.includes(each)) };
}
