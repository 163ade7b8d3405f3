/** What a blow leaves behind on the table, and the taking of it back. */

import { newId, word } from "./page.mjs";
import { nameOf, rulesetOf, seated, setValue } from "./table.mjs";

/** @import { Blow, Character, Table } from "./table.mjs" */

/**
 * Log a blow on the victim in the form, and carry its hit points over.
 * @param {Table} table
 * @param {{outcome: Blow["outcome"], felled: boolean}} reply
 */
export function record(table, { outcome, felled }) {
  const [thief, victim] = [seated(table, "attacker"), seated(table, "victim")];
  const id = newId();
  table.log.push({
    id,
    time: Date.now(),
    target: victim.id,
    attacker: nameOf(thief),
    weapon: `${thief.values["weapon.name"] || word("table.weapon")}`,
    victim: nameOf(victim),
    ruleset: rulesetOf(table),
    outcome,
  });
  table.pending = null;
  setValue(table, "victim.hp", `${outcome.hp_after}`);
  if (felled) {
    setValue(table, "victim.unconscious", true);
    victim.down = { blow: id, result: outcome.result, rounds: outcome.rounds };
  }
}

/**
 * Give back what a blow took. Later wounds stay, and one healed since ends no higher than they began.
 * @param {Table} table
 * @param {string} id
 */
export function undo(table, id) {
  const blow = table.log.find((entry) => entry.id === id);
  table.log = table.log.filter((entry) => entry !== blow);
  const victim = table.characters.find((character) => character.id === blow?.target);
  if (!blow || !victim) return;
  const { damage, hp_after: after } = blow.outcome;
  const typed = Number.parseInt(`${victim.values["victim.hp"]}`, 10);
  const now = Number.isNaN(typed) ? after : typed;
  victim.values["victim.hp"] = `${Math.max(now, Math.min(now, after) + damage)}`;
  if (victim.down?.blow === id) wake(victim);
}

/** @param {Character} victim */
export function wake(victim) {
  victim.down = null;
  delete victim.values["victim.unconscious"];
}

/**
 * @param {Table} table
 * @returns {Character[]} Those who wake.
 */
export function passRound(table) {
  const waking = table.characters.filter(({ down }) => down?.rounds === 1);
  for (const { down } of table.characters) if (down?.rounds) down.rounds -= 1;
  waking.forEach(wake);
  return waking;
}
