/**
 * How long a victim has been out. Both world time and combat rounds count, but Foundry also advances world
 * time by `CONFIG.time.roundTime` (often 0) for each round of each combat, so that part is taken off again.
 * It all follows from the present state of the world, so a missed or repeated event changes nothing.
 */

import { roundSeconds } from "../../settings.mjs";

/**
 * @typedef {object} Tally One combat, as far as it concerns this timer.
 * @property {string} id
 * @property {number} first Its round when the timer, or it, began.
 * @property {number} last Its round when last seen.
 * @property {number} before The rounds of earlier combats. Combats that run side by side count once.
 *
 * @typedef {object} Timer
 * @property {number} since World time at the blow.
 * @property {number} roundSeconds
 * @property {number | null} seconds How long it lasts, or null for until the GM says.
 * @property {Tally[]} combats
 */

/** @type {Map<string, number>} The last round of each combat that has ended since this page loaded. */
const ended = new Map();

/** @param {Combat} combat */
export function noteEnded(combat) {
  if (combat.started) ended.set(String(combat.id), Number(combat.round));
}

/** @returns {[string, number][]} */
function running() {
  return game.combats.filter((combat) => combat.started).map((combat) => [combat.id, Number(combat.round)]);
}

export function isCombatMovingTime() {
  return CONFIG.time.roundTime > 0 && running().length > 0;
}

/**
 * @param {number} rounds
 * @returns {Timer}
 */
export function startTimer(rounds) {
  return {
    since: game.time.worldTime,
    roundSeconds: roundSeconds(),
    seconds: rounds * roundSeconds(),
    combats: running().map(([id, round]) => ({ id, first: round, last: round, before: 0 })),
  };
}

/** @param {Tally[]} tallies */
function combatRounds(tallies) {
  return Math.max(0, ...tallies.map(({ first, last, before }) => before + last - first));
}

/**
 * @param {Timer} timer
 * @returns {Tally[]} Its tallies, brought up to date.
 */
export function tallies({ combats }) {
  const rounds = new Map(running());
  const known = combats.map((tally) => ({
    ...tally,
    last: rounds.get(tally.id) ?? ended.get(tally.id) ?? tally.last,
  }));
  const before = combatRounds(known);
  const begun = [...rounds].filter(([id]) => !combats.some((tally) => tally.id === id));
  return [...known, ...begun.map(([id, last]) => ({ id, first: 1, last, before }))];
}

/** @param {Timer} timer */
export function secondsPassed(timer) {
  const now = tallies(timer);
  const byClock = game.time.worldTime - timer.since;
  const rounds = now.reduce((sum, { first, last }) => sum + last - first, 0);
  // No more than the clock has gained: a round can be set without moving it.
  const addedByCombat = Math.min(rounds * CONFIG.time.roundTime, Math.max(byClock, 0));
  return byClock - addedByCombat + combatRounds(now) * timer.roundSeconds;
}

/**
 * @param {Timer} timer
 * @returns {number | null} Null for until the GM says.
 */
export function roundsLeft(timer) {
  if (timer.seconds === null) return null;
  return Math.max(0, Math.ceil((timer.seconds - secondsPassed(timer)) / timer.roundSeconds));
}
