/** Stores the core's replies about a blow: its outcome, and any sparing, undoing, healing or waking. */

import { word } from "./basics.mjs";
import { nameOf, ownRuleOf, rulesetOf, scenarioOf, selected } from "./state.mjs";

/** @import { CountDownReply, FinishedBlow, FormDamage, FormHitPoints, Sleeper, Tally, UndoneBlow } from "../../../shared/protocol" */
/** @import { Blow, Character, State } from "./state.mjs" */

export const DAMAGE = "victim.temporary_damage";

/**
 * @param {Character | undefined} victim
 * @returns {FormHitPoints}
 */
function hitPointsOf(victim) {
  const { values, temp_hp = 0, max_hp = null } = victim ?? {};
  return { hp: `${values?.["victim.hp"] ?? ""}`, temp_hp, max_hp };
}

/**
 * @param {Character} victim
 * @param {FormHitPoints} hitPoints
 */
export function setHitPoints(victim, { hp, temp_hp, max_hp }) {
  victim.values["victim.hp"] = `${hp}`;
  Object.assign(victim, { temp_hp, max_hp });
}

/** @type {(victim: Character) => string} Their temporary damage as it was typed, or "" if they have none. */
export const damageShown = ({ values }) => `${values[DAMAGE] ?? ""}`.trim().replace(/^0+$/, "");

/** @type {(victim: Character) => boolean} True too if the user has just cleared the total, as the shares remain. */
const isHurt = (victim) => Boolean(victim.damage || damageShown(victim));

/** @type {(victim: Character) => FormDamage} */
const damageOf = (victim) => ({ shares: victim.damage?.shares ?? [], total: damageShown(victim) });

/**
 * @param {Character} victim
 * @param {Tally} tally
 */
function setDamage(victim, tally) {
  victim.damage = tally.total ? tally : null;
  if (tally.total) victim.values[DAMAGE] = `${tally.total}`;
  else delete victim.values[DAMAGE];
}

/**
 * What the core needs to know to strike the form's victim.
 * @param {State} state
 */
export function nextBlow(state) {
  const { temp_hp, max_hp, damage } = selected(state, "victim");
  return { scenario: scenarioOf(state), temp_hp, max_hp, shares: damage?.shares ?? [] };
}

/**
 * @param {State} state
 * @param {Blow} blow
 * @returns {Character | undefined} Its victim, unless they have been removed.
 */
const victimOf = (state, blow) => state.characters.find(({ id }) => id === blow.target);

/**
 * What the core needs to know to spare the victim of a logged blow.
 * @param {State} state
 * @param {Blow} blow
 */
export function afterBlow(state, blow) {
  return {
    hit_points: hitPointsOf(victimOf(state, blow)),
    hp_after: blow.outcome.hp_after,
    taken: blow.taken,
  };
}

/**
 * What the core needs to know to undo a logged blow.
 * @param {State} state
 * @param {Blow} blow
 */
export function toUndo(state, blow) {
  const victim = victimOf(state, blow);
  const damage = victim && isHurt(victim) && { damage: damageOf(victim), ruleset: scenarioOf(state).ruleset };
  return { ...afterBlow(state, blow), hit_dice: blow.hit_dice, blow_id: blow.id, ...damage };
}

/**
 * Log a finished blow as the latest, and apply it to its victim.
 * @param {State} state
 * @param {FinishedBlow} reply
 * @param {string} id If it is a logged blow's, that blow was spared. Otherwise it is on the form's victim.
 */
export function logBlow(state, reply, id) {
  const { outcome, felled, hit_points, hit_dice = null, temporary_damage, taken, if_spared } = reply;
  const spared = state.log.find((logged) => logged.id === id);
  const thief = selected(state, "attacker");
  const victim = (spared && victimOf(state, spared)) ?? selected(state, "victim");
  const blow = spared ?? {
    id,
    target: victim.id,
    attacker: nameOf(thief),
    weapon: `${thief.values["weapon.name"] || word("page.weapon")}`,
    victim: nameOf(victim),
    ruleset: rulesetOf(state),
    own_rule: ownRuleOf(state)?.name ?? null,
    hit_dice,
  };
  state.log = state.log.filter((logged) => logged !== spared);
  state.log.push({ ...blow, time: Date.now(), outcome, taken, if_spared: if_spared ?? null });
  state.pending = null;
  if (!spared) state.answers = {};
  setHitPoints(victim, hit_points);
  if (temporary_damage) setDamage(victim, temporary_damage);
  victim.preset = null;
  delete victim.marks["victim.hp"];
  if (!felled) return;
  victim.values["victim.unconscious"] = true;
  delete victim.marks["victim.unconscious"];
  victim.down = { blow: blow.id, result: outcome.result, rounds: outcome.rounds, hp_after: outcome.hp_after };
}

/**
 * Remove a blow from the log, and give back what it did. If its victim is down because of it, they get up.
 * @param {State} state
 * @param {Blow} blow
 * @param {UndoneBlow} reply
 */
export function undo(state, blow, reply) {
  state.log = state.log.filter(({ id }) => id !== blow.id);
  const victim = victimOf(state, blow);
  if (!victim) return;
  setHitPoints(victim, reply);
  if (reply.temporary_damage) setDamage(victim, reply.temporary_damage);
  victim.undone.push(blow.id);
  if (victim.down?.blow === blow.id) wake(victim);
}

/**
 * @param {State} state
 * @param {string | null | undefined} id
 * @returns {Blow | undefined} That blow, if the core offered to spare its victim and they are still down from it.
 */
export function spareable(state, id) {
  const blow = state.log.find((logged) => logged.id === id);
  return blow?.if_spared && victimOf(state, blow)?.down?.blow === id ? blow : undefined;
}

/** @param {Character} victim */
export function wake(victim) {
  victim.down = null;
  delete victim.values["victim.unconscious"];
  delete victim.marks["victim.unconscious"];
}

/**
 * @param {Character[]} characters
 * @returns {Record<string, Sleeper>} Those who are down, by id.
 */
export function sleepersAmong(characters) {
  const entries = characters.flatMap((victim) => {
    const { rounds, hp_after, result } = victim.down ?? {};
    return result ? [[victim.id, { hit_points: hitPointsOf(victim), hp_after, rounds, result }]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * What the core needs to know to let time pass for everyone.
 * @param {State} state
 */
export function asTimePasses(state) {
  const hurt = state.characters.filter(isHurt);
  const damage = Object.fromEntries(hurt.map((victim) => [victim.id, damageOf(victim)]));
  const healing = hurt.length > 0 && { damage, ruleset: scenarioOf(state).ruleset };
  return { sleepers: sleepersAmong(state.characters), ...healing };
}

/**
 * @param {State} state
 * @param {CountDownReply} reply
 * @returns {Character[]} Those who wake.
 */
export function countDown({ characters }, { rounds, woken, temporary_damage = {} }) {
  for (const victim of characters)
    if (Object.hasOwn(temporary_damage, victim.id)) setDamage(victim, temporary_damage[victim.id]);
  for (const { id, down } of characters) if (down && Object.hasOwn(rounds, id)) down.rounds = rounds[id];
  const waking = characters.filter(({ id }) => woken.includes(id));
  waking.forEach(wake);
  return waking;
}
