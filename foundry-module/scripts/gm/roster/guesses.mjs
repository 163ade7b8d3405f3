/** Reads, corrects and accepts the guesses about a thief or a victim. Corrections are stored as the prompt stores them. */

import { newestRules } from "../../../shared/own-rules.mjs";
import { Problem } from "../../foundry/words.mjs";
import { OWN_VALUE, ruleSetsByUse } from "../../model/rule-sets.mjs";
import { ownRules } from "../../settings.mjs";
import { rememberAbout } from "../approval/corrections.mjs";
import { context } from "../this-tab.mjs";
import { standingRules } from "../world/chosen-rules.mjs";
import { readSheet, readWorld } from "../world/sheets.mjs";
import { someoneAt } from "./victims.mjs";

/**
 * @import { FactData, Operations } from "../../../shared/protocol"
 *
 * @typedef {object} Subject A thief, or a row of identical victims.
 * @property {string[]} uuids
 * @property {"attacker" | "victim"} role
 * @property {string | null} [weapon]
 * @property {boolean} [tokenOnly] Whether corrections are stored on the tokens, instead of on their actor.
 */

/** @type {Map<string, FactData["value"]>} The answers for own values about the blow. They count for every row. */
const blowValues = new Map();

/** The default rule set, and then those that are remembered for an attacker. */
export const idsInUse = () => ruleSetsByUse().inUse.map(({ id }) => id);

/** The part that every roster request shares: the GM's settings, and their own rule sets to compare. */
export function rosterRules() {
  const { multiplier_bonus, zero_hp, waive } = standingRules();
  return {
    ...readWorld(),
    options: { multiplier_bonus, zero_hp },
    waive: /** @type {Operations["guesses"]["request"]["waive"]} */ (waive),
    others: newestRules(ownRules() ?? [], ...idsInUse()),
    values: Object.fromEntries(blowValues),
  };
}

/** @param {string[]} uuids Any of them may have been deleted, but not all. */
function existing(uuids) {
  const found = uuids.flatMap((uuid) => someoneAt(uuid) ?? []);
  if (!found.length) throw new Problem("token_gone");
  return found;
}

/**
 * @param {Subject} subject
 * @param {Parameters<typeof rememberAbout>[2]} facts
 */
function store({ uuids, weapon, tokenOnly }, facts) {
  const [first, ...rest] = existing(uuids);
  const alike = rest.flatMap(({ token }) => token ?? []);
  return rememberAbout(context.world, first, facts, { weapon, tokenOnly, alike });
}

/** @param {Subject} subject */
export function guessesAbout({ uuids, role, weapon = null }) {
  const [{ actor, token }] = existing(uuids);
  return context.engine.callWhenIdle({
    op: "guesses",
    ...rosterRules(),
    sheet: readSheet(actor, token),
    role,
    weapon,
  });
}

/**
 * @param {Subject} subject
 * @param {FactData} fact
 * @param {string | boolean | undefined} typed Undefined clears the correction.
 */
export async function correctFact(subject, fact, typed) {
  const { key, keepable } = fact;
  const { others } = rosterRules();
  const checked =
    typed === undefined ? null : await context.engine.call({ op: "check_fact", others, key, typed });
  if (keepable) await store(subject, [{ ...fact, value: checked?.value }]);
  else blowValues.set(key.slice(OWN_VALUE.length), checked?.value ?? null);
}

/**
 * Store each guess about them as a correction with the same value. That can raise new doubts: once a skeleton is
 * known to be immune, a living token of the same actor is asked about. So it goes on until nothing new is guessed.
 * @param {Subject[]} subjects
 * @throws The first failure, once all the others have been tried.
 */
export async function acceptGuesses(subjects) {
  /** @type {Map<Subject, unknown>} */
  const failures = new Map();
  const accepted = new Set();
  for (let before = -1; accepted.size > before; ) {
    before = accepted.size;
    for (const subject of subjects.filter((each) => !failures.has(each))) {
      try {
        const { facts, weapon } = await guessesAbout(subject);
        const guessed = facts.filter(({ source }) => source === "assumed");
        await store({ ...subject, weapon }, guessed);
        for (const { key, evidence } of guessed) accepted.add(`${subject.uuids[0]} ${key} ${evidence}`);
      } catch (error) {
        failures.set(subject, error);
      }
    }
  }
  if (failures.size) throw [...failures.values()][0];
}
