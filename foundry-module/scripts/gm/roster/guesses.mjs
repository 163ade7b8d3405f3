/** Reads, corrects and accepts the guesses about a thief or a victim. Corrections are stored as the prompt stores them. */

import { newestRules } from "../../../shared/own-rules.mjs";
import { ID } from "../../foundry/module.mjs";
import { Problem } from "../../foundry/words.mjs";
import { ownRules } from "../../settings.mjs";
import { rememberAbout } from "../approval/corrections.mjs";
import { context } from "../this-tab.mjs";
import { standingRules } from "../world/chosen-rules.mjs";
import { readSheet, readWorld } from "../world/sheets.mjs";
import { someoneAt } from "./victims.mjs";

/**
 * @import { FactData, Operations } from "../../../shared/protocol"
 * @typedef {{uuid: string, role: "attacker" | "victim", weapon?: string | null, only?: string[]}} Subject
 * With `only`, corrections are stored on the tokens with those UUIDs, instead of on their actor.
 */

/** The part that every roster request shares: the GM's settings, and their own rule sets to compare. */
export function rosterRules() {
  const { multiplier_bonus, zero_hp, waive } = standingRules();
  return {
    ...readWorld(),
    options: { multiplier_bonus, zero_hp },
    waive: /** @type {Operations["guesses"]["request"]["waive"]} */ (waive),
    others: newestRules(ownRules() ?? [], game.settings.get(ID, "ruleset")),
  };
}

/** @param {string} uuid */
function existing(uuid) {
  const someone = someoneAt(uuid);
  if (!someone) throw new Problem("token_gone");
  return someone;
}

/** @param {Subject} subject */
export function guessesAbout({ uuid, role, weapon = null }) {
  const { actor, token } = existing(uuid);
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
export async function correctFact({ uuid, weapon = null, only }, fact, typed) {
  const checked =
    typed === undefined ? null : await context.engine.call({ op: "check_fact", key: fact.key, typed });
  for (const each of only ?? [uuid])
    await rememberAbout(context.world, existing(each), [{ ...fact, value: checked?.value }], {
      weapon,
      tokenOnly: Boolean(only),
    });
}

/** @param {Subject} subject Store each guess about them as a correction with the same value. */
export async function acceptGuesses(subject) {
  const { facts, weapon } = await guessesAbout(subject);
  const guessed = facts.filter(({ source }) => source === "assumed");
  for (const each of subject.only ?? [subject.uuid])
    await rememberAbout(context.world, existing(each), guessed, { weapon, tokenOnly: Boolean(subject.only) });
}
