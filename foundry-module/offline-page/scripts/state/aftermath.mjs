/** Stores the core's replies about a blow: its outcome, and any sparing, undoing or waking. */

import { newId, word } from "./basics.mjs";
import { nameOf, ownRuleOf, rulesetOf, selected } from "./state.mjs";

/** @import { CountDownReply, FinishedBlow, FormHitPoints, Sleeper } from "../../../shared/protocol" */
/** @import { Blow, Character, State } from "./state.mjs" */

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

/**
 * @param {State} state
 * @param {Blow} blow
 * @returns {Character | undefined} Its victim, unless they have been removed.
 */
const victimOf = (state, blow) => state.characters.find(({ id }) => id === blow.target);

/**
 * What the core needs to know to undo a logged blow, or to spare its victim.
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
 * Log a finished blow as the latest, and apply it to its victim.
 * @param {State} state
 * @param {FinishedBlow} reply
 * @param {Blow} [spared] The logged blow that this replaces. Without one, the blow is on the form's victim.
 */
export function logBlow(state, { outcome, felled, hit_points, taken, if_spared }, spared) {
  const thief = selected(state, "attacker");
  const victim = (spared && victimOf(state, spared)) ?? selected(state, "victim");
  const blow = spared ?? {
    id: newId(),
    target: victim.id,
    attacker: nameOf(thief),
    weapon: `${thief.values["weapon.name"] || word("page.weapon")}`,
    victim: nameOf(victim),
    ruleset: rulesetOf(state),
    own_rule: ownRuleOf(state)?.name ?? null,
  };
  state.log = state.log.filter(({ id }) => id !== blow.id);
  state.log.push({ ...blow, time: Date.now(), outcome, taken, if_spared: if_spared ?? null });
  state.pending = null;
  setHitPoints(victim, hit_points);
  victim.preset = null;
  delete victim.marks["victim.hp"];
  if (!felled) return;
  victim.values["victim.unconscious"] = true;
  delete victim.marks["victim.unconscious"];
  victim.down = { blow: blow.id, result: outcome.result, rounds: outcome.rounds, hp_after: outcome.hp_after };
}

/**
 * Remove a blow from the log, and set its victim's hit points. If its victim is down because of it, they get up.
 * @param {State} state
 * @param {Blow} blow
 * @param {FormHitPoints} hitPoints
 */
export function undo(state, blow, hitPoints) {
  state.log = state.log.filter(({ id }) => id !== blow.id);
  const victim = victimOf(state, blow);
  if (!victim) return;
  setHitPoints(victim, hitPoints);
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
 * @param {State} state
 * @param {CountDownReply} reply
 * @returns {Character[]} Those who wake.
 */
export function countDown({ characters }, { rounds, woken }) {
  for (const { id, down } of characters) if (down && Object.hasOwn(rounds, id)) down.rounds = rounds[id];
  const waking = characters.filter(({ id }) => woken.includes(id));
  waking.forEach(wake);
  return waking;
}
