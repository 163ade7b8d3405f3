/** What happens when someone clicks Mug. */

import { Problem } from "../foundry/words.mjs";
import { MAX_NAME, TAKES } from "../model/requests.mjs";
import { ruleSets, ruleSetWith } from "../model/rule-sets.mjs";
import { chooseVictim } from "./choose-victim.mjs";
import { postPairRequest } from "./post-request.mjs";
import { asThief, documentOf } from "./thief.mjs";

/**
 * Ask the GM for a mugging. Given both a victim and a weapon, it asks the user nothing.
 * @param {object} [options]
 * @param {Token | TokenDocument} [options.thief] By default the selected token, or the user's character.
 * @param {Token | TokenDocument} [options.victim] By default the user's target.
 * @param {string | null} [options.weapon] An item's id, or null for an improvised weapon.
 * @param {string} [options.improvised] What the improvised weapon is.
 * @param {string} [options.note] For the GM.
 * @param {string | null} [options.ruleset] A rule set's id or name. By default it is the attacker's usual one.
 * @param {boolean} [options.tie] Whether to tie the victim up after a knockout.
 * @param {import("../model/requests.mjs").Request["take"]} [options.take] What to take after a knockout.
 * @returns {Promise<ChatMessage | null>} The request, or null if none was made. The user is told why.
 */
export function mug({ thief, victim, weapon, improvised = "", note = "", ruleset = null, tie, take } = {}) {
  return asThief(thief, async (token) => {
    if (![undefined, null, ...TAKES].includes(take)) throw new Problem("take");
    if (![undefined, true, false].includes(tie)) throw new Problem("tie");
    const rulesetId = ruleset === null ? null : idOfRuleSet(ruleset);
    const target = victim && documentOf(victim);
    const choice =
      target && weapon !== undefined
        ? { victim: target, weapon, improvised, note, tie: tie ?? false, take: take ?? null }
        : await chooseVictim(token, { victim: target, note, tie, take });
    return choice && requestMugging(token, { ...choice, ruleset: rulesetId });
  });
}

/** @param {unknown} wanted An id or a name. The GM's own rule sets show only their names. */
function idOfRuleSet(wanted) {
  const text = String(wanted).trim();
  const found = ruleSetWith(text) ?? ruleSets().find(({ name }) => name.toLowerCase() === text.toLowerCase());
  if (found) return found.id;
  const known = ruleSets().map(({ id, own }) => `"${own?.name ?? id}"`);
  throw new Problem("ruleset", { name: text.slice(0, MAX_NAME), known: known.join(", ") });
}

/**
 * @param {TokenDocument} thief
 * @param {import("./choose-victim.mjs").Choice & {ruleset: string | null}} choice
 */
function requestMugging(thief, { victim, ...rest }) {
  if (!victim.actor) throw new Problem("no_actor");
  if (victim.actor.uuid === thief.actor?.uuid) throw new Problem("self");
  return postPairRequest("request.summary", "request", { thief, victim, ...rest });
}
