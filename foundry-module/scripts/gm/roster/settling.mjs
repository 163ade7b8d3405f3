/** Settles what is guessed about a thief or a victim before any mugging. The answers are kept as the prompt's are. */

import { newestRules } from "../../../shared/own-rules.mjs";
import { ID } from "../../foundry/module.mjs";
import { Problem } from "../../foundry/words.mjs";
import { ownRules } from "../../settings.mjs";
import { rememberAbout } from "../approval/corrections.mjs";
import { standingRules } from "../chosen-rules.mjs";
import { engine } from "../engine.mjs";
import { readSheet, readWorld } from "../world/sheets.mjs";
import { someoneAt } from "./town.mjs";

/**
 * @import { FactData, Operations } from "../../../shared/protocol"
 * @typedef {{uuid: string, role: "attacker" | "victim", weapon?: string | null, only?: string[]}} Subject
 * With `only`, answers are kept on the tokens with those UUIDs, and not for all of the actor's.
 */

/** What every request about a roster holds: the GM's settings, their rule set in use and their newest others. */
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
function present(uuid) {
  const someone = someoneAt(uuid);
  if (!someone) throw new Problem("token_gone");
  return someone;
}

/** @param {Subject} subject */
export function guessesAbout({ uuid, role, weapon = null }) {
  const { actor, token } = present(uuid);
  return engine().callWhenIdle({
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
 * @param {string | boolean | undefined} typed Undefined clears the answer.
 */
export async function answer({ uuid, weapon = null, only }, fact, typed) {
  const checked =
    typed === undefined ? null : await engine().call({ op: "check_fact", key: fact.key, typed });
  for (const each of only ?? [uuid])
    await rememberAbout(present(each), [{ ...fact, value: checked?.value }], {
      weapon,
      tokenOnly: Boolean(only),
    });
}

/** @param {Subject} subject Remember their guesses as they stand. */
export async function acceptGuesses(subject) {
  const { facts, weapon } = await guessesAbout(subject);
  const guessed = facts.filter(({ source }) => source === "assumed");
  for (const each of subject.only ?? [subject.uuid])
    await rememberAbout(present(each), guessed, { weapon, tokenOnly: Boolean(subject.only) });
}
