/** What a blow leaves behind on the table, and its undoing or sparing. */

import { newId, word } from "./page.mjs";
import { nameOf, rulesetOf, seated, setValue } from "./table.mjs";

/** @import { Blow, Character, Table } from "./table.mjs" */

/**
 * Log a blow on the victim in the form, and carry its hit points over.
 * @param {Table} table
 * @param {{outcome: Blow["outcome"], felled: boolean, if_spared?: Blow["if_spared"]}} reply
 */
export function record(table, { outcome, felled, if_spared = null }) {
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
    if_spared,
  });
  table.pending = null;
  setValue(table, "victim.hp", `${outcome.hp_after}`);
  if (felled) {
    setValue(table, "victim.unconscious", true);
    victim.down = { blow: id, result: outcome.result, rounds: outcome.rounds };
  }
}

/**
 * @param {Table} table
 * @param {Blow} blow
 * @returns {Character | undefined} Its victim, if they are still at the table.
 */
export const victimOf = (table, blow) => table.characters.find(({ id }) => id === blow.target);

/**
 * @param {Table} table
 * @param {Blow} blow
 * @returns {string} What the form holds for its victim's hit points, for the core to read.
 */
export const typedHp = (table, blow) => `${victimOf(table, blow)?.values["victim.hp"] ?? ""}`;

/**
 * Take a blow out of the log, and rouse one whom it felled.
 * @param {Table} table
 * @param {Blow} blow
 * @param {number} hp What the core says that its victim has now.
 */
export function undo(table, blow, hp) {
  table.log = table.log.filter(({ id }) => id !== blow.id);
  const victim = victimOf(table, blow);
  if (!victim) return;
  victim.values["victim.hp"] = `${hp}`;
  if (victim.down?.blow === blow.id) wake(victim);
}

/**
 * @param {Table} table
 * @param {string | null | undefined} id
 * @returns {Blow | undefined} That blow, if the core offered to spare its victim and they are still down from it.
 */
export function spareable(table, id) {
  const blow = table.log.find((entry) => entry.id === id);
  return blow?.if_spared && victimOf(table, blow)?.down?.blow === id ? blow : undefined;
}

/**
 * Give a blow that killed its new ending, which makes it the latest in the log.
 * @param {Table} table
 * @param {Blow} blow
 * @param {{outcome: Blow["outcome"], hp: number}} reply
 */
export function spare(table, blow, { outcome, hp }) {
  const victim = /** @type {Character} */ (victimOf(table, blow));
  table.log = table.log.filter(({ id }) => id !== blow.id);
  table.log.push({ ...blow, time: Date.now(), outcome, if_spared: null });
  table.pending = null;
  victim.values["victim.hp"] = `${hp}`;
  victim.down = { blow: blow.id, result: outcome.result, rounds: outcome.rounds };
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
