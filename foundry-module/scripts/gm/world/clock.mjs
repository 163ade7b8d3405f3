/**
 * Works out how long a victim has been out. Both world time and combat rounds count. Foundry also advances
 * world time by `CONFIG.time.roundTime` (often 0) for each round of each combat, so that part is taken off.
 * The count depends only on the present state of the world, so a missed or repeated event changes nothing.
 */

/**
 * @typedef {object} Now The world's time and combats at one moment.
 * @property {number} time World time, in seconds.
 * @property {number} roundTime The seconds that Foundry adds to that for each round of combat.
 * @property {Map<string, number>} running The round of each running combat, by its id.
 * @property {Map<string, number>} ended The last round of each combat that has ended since the page loaded.
 *
 * @typedef {object} Tally How many rounds of one combat a timer has seen.
 * @property {string} id The combat's id.
 * @property {number} first Its round when the timer began, or 1 if the combat began later.
 * @property {number} last Its round when last seen.
 * @property {number} before The rounds of earlier combats. Combats that run side by side count once.
 *
 * @typedef {object} Timer
 * @property {number} since World time at the blow.
 * @property {number} roundSeconds
 * @property {number | null} seconds How long the knockout lasts, or null for until the GM ends it.
 * @property {Tally[]} combats
 */

/** @type {Now["ended"]} */
const ended = new Map();

/** @param {Combat} combat */
export function noteEnded(combat) {
  if (combat.started) ended.set(String(combat.id), Number(combat.round));
}

/** @returns {Now} */
function readNow() {
  const started = game.combats.filter((combat) => combat.started);
  const running = new Map(started.map((combat) => [combat.id, Number(combat.round)]));
  return { time: game.time.worldTime, roundTime: CONFIG.time.roundTime, running, ended };
}

export function isCombatMovingTime(now = readNow()) {
  return now.roundTime > 0 && now.running.size > 0;
}

/**
 * @param {number} rounds
 * @param {number} roundSeconds
 * @returns {Timer}
 */
export function startTimer(rounds, roundSeconds, now = readNow()) {
  const combats = [...now.running].map(([id, round]) => ({ id, first: round, last: round, before: 0 }));
  return { since: now.time, roundSeconds, seconds: rounds * roundSeconds, combats };
}

/** @param {Tally[]} tallies */
function combatRounds(tallies) {
  return Math.max(0, ...tallies.map(({ first, last, before }) => before + last - first));
}

/**
 * @param {Timer} timer
 * @returns {Tally[]} Its tallies, brought up to date.
 */
export function tallies({ combats }, now = readNow()) {
  const known = combats.map((tally) => ({
    ...tally,
    last: now.running.get(tally.id) ?? now.ended.get(tally.id) ?? tally.last,
  }));
  const before = combatRounds(known);
  const begun = [...now.running].filter(([id]) => !combats.some((tally) => tally.id === id));
  return [...known, ...begun.map(([id, last]) => ({ id, first: 1, last, before }))];
}

/** @param {Timer} timer */
export function secondsPassed(timer, now = readNow()) {
  const combats = tallies(timer, now);
  const byClock = now.time - timer.since;
  const rounds = combats.reduce((sum, { first, last }) => sum + last - first, 0);
  // A GM can set the round without moving the clock, so never take off more than the clock has gained.
  const addedByCombat = Math.min(rounds * now.roundTime, Math.max(byClock, 0));
  return byClock - addedByCombat + combatRounds(combats) * timer.roundSeconds;
}

/**
 * @param {Timer} timer
 * @returns {number | null} Null if the knockout lasts until the GM ends it.
 */
export function roundsLeft(timer, now = readNow()) {
  if (timer.seconds === null) return null;
  return Math.max(0, Math.ceil((timer.seconds - secondsPassed(timer, now)) / timer.roundSeconds));
}
