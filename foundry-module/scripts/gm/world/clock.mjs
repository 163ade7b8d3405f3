/**
 * Works out how long a victim has been out, from world time and combat rounds.
 *
 * A timer holds a count, and what the world looked like when it was taken. The time that has passed since
 * follows from the world as it is now, so a missed or repeated event changes nothing.
 */

import { same } from "../../../shared/tools.mjs";

/**
 * @typedef {{round: number, turn: number, turns: number, ended: boolean}} Place Where a combat stands.
 *
 * @typedef {object} Now The world's time and combats at one moment.
 * @property {number} time World time, in seconds.
 * @property {number} roundTime The seconds that Foundry adds to that for each round of combat.
 * @property {number} turnTime The same for each turn.
 * @property {Map<string, Place>} combats Those that are running, or have ended since the page loaded, by id.
 *
 * @typedef {object} Tally One running combat, as a count saw it.
 * @property {string} id
 * @property {number} first Its round when the timer began, or 1 if it began later. Earlier rounds do not count.
 * @property {number} round
 * @property {number} top The highest round that it has reached.
 * @property {number} turn
 * @property {number} behind How many rounds other combats have run since this one last kept up.
 *
 * @typedef {object} Count
 * @property {number} time World time when it was taken.
 * @property {number} passed The seconds up to the last change of round.
 * @property {number} stretch The seconds by the clock since then.
 * @property {boolean} calendar Whether the clock moved in the round before, as a calendar module would move it.
 * @property {Tally[]} combats
 *
 * @typedef {object} Timer Its lengths are in seconds. What the GM sets is kept apart from `count`, so
 * another tab that saves a count cannot undo it.
 * @property {number} roundSeconds
 * @property {number} from The count when the length was rolled or set. Setting the clock back stops here.
 * @property {number} until The count at which the knockout ends.
 * @property {number | null} held What was left when the GM chose to end it by hand. Null while it runs.
 * @property {Count} count
 */

/** @type {Now["combats"]} */
const ended = new Map();

/** @type {(combat: Combat, ended: boolean) => Place} */
const placeOf = (combat, ended) => ({
  round: Number(combat.round),
  turn: combat.turn ?? 0,
  turns: combat.turns.length,
  ended,
});

/** @param {Combat} combat */
export function noteEnded(combat) {
  if (combat.started) ended.set(String(combat.id), placeOf(combat, true));
}

export function isCombatRunning() {
  return game.combats.some((combat) => combat.started);
}

/** @returns {Now} */
function readNow() {
  const combats = new Map(ended);
  for (const combat of game.combats) if (combat.started) combats.set(combat.id, placeOf(combat, false));
  const { roundTime, turnTime } = CONFIG.time;
  return { time: game.time.worldTime, roundTime, turnTime, combats };
}

/**
 * @param {number} rounds
 * @param {number} roundSeconds
 * @returns {Timer}
 */
export function startTimer(rounds, roundSeconds, now = readNow()) {
  const combats = [...now.combats]
    .filter(([, place]) => !place.ended)
    .map(([id, { round, turn }]) => ({ id, first: round, round, top: round, turn, behind: 0 }));
  const count = { time: now.time, passed: 0, stretch: 0, calendar: false, combats };
  return { roundSeconds, from: 0, until: rounds * roundSeconds, held: null, count };
}

/**
 * What the combats have done since a count was taken.
 * @param {Tally[]} tallies
 * @param {Now} now
 * @returns {{rounds: number, added: number, begun: boolean, combats: Tally[]}} `added` is the world time that
 * Foundry adds for their rounds and turns.
 */
function fought(tallies, now) {
  const moves = [...now.combats].flatMap(([id, place]) => {
    const known = tallies.find((tally) => tally.id === id);
    if (!known && place.ended) return [];
    const last = known ?? { id, first: 1, round: 1, top: 1, turn: 0, behind: 0 };
    const steps = place.round - last.round;
    const turns = steps * place.turns + place.turn - last.turn;
    const own = Math.max(place.round, last.first) - Math.max(last.round, last.first);
    // Two combats at most one round apart run together, so their rounds count once. One further behind was idle.
    const lead = place.round > last.top && last.behind > 1 ? own : own - last.behind;
    return { last, place, own, lead, known, added: steps * now.roundTime + turns * now.turnTime };
  });
  const rounds = Math.max(Math.min(0, ...moves.map(({ own }) => own)), ...moves.map(({ lead }) => lead));
  const running = moves.filter(({ place }) => !place.ended);
  return {
    rounds,
    added: moves.reduce((sum, { added }) => sum + added, 0),
    begun: moves.some(({ known }) => !known),
    combats: running.map(({ last, place: { round, turn }, lead }) => ({
      ...last,
      round,
      top: Math.max(round, last.top),
      turn: now.turnTime ? turn : last.turn,
      behind: running.length < moves.length ? 0 : rounds - lead,
    })),
  };
}

/**
 * The part of a stretch that counts before its round is over. A calendar module may move the clock for a
 * round just after that round has been counted, so up to one round of its time waits for the next change.
 * @param {Pick<Count, "stretch" | "calendar">} count
 * @param {number} roundSeconds
 */
function secondsThatCount({ stretch, calendar }, roundSeconds) {
  return calendar && stretch > 0 && stretch <= roundSeconds ? 0 : stretch;
}

/**
 * @param {Timer} timer
 * @param {Now} now
 * @returns {{count: Count, matters: boolean}} The count as of `now`, and whether it holds anything that could
 * not be worked out again later.
 */
function recount({ count, from, roundSeconds }, now) {
  const { rounds, added, begun, combats } = fought(count.combats, now);
  const moved = now.time - count.time;
  // A GM can set the round without moving the clock, and Foundry has then added nothing.
  const stretch = count.stretch + (Math.abs(added) <= Math.abs(moved) ? moved - added : moved);
  const byRounds = rounds * roundSeconds;

  const next = { ...count, time: now.time, stretch, combats };
  /** @type {(seconds: number, calendar?: boolean) => void} */
  const endStretch = (seconds, calendar = false) =>
    void Object.assign(next, { passed: next.passed + seconds, stretch: 0, calendar });
  const byClock = secondsThatCount(next, roundSeconds);
  if (rounds && !begun)
    endStretch(
      Math.max(0, stretch, byRounds) + Math.min(0, stretch, byRounds),
      stretch > 0 && combats.length > 0,
    );
  else if (begun || combats.length < count.combats.length) endStretch(byClock + byRounds);

  const shortfall = from - next.passed - secondsThatCount(next, roundSeconds);
  if (shortfall > 0) endStretch(from - next.passed);
  return { count: next, matters: shortfall > 0 || !same(combats, count.combats) };
}

/**
 * @param {Timer} timer
 * @returns {Count | null} The count to store, or null if the stored one still serves. A tick of the clock
 * alone needs no write.
 */
export function countToStore(timer, now = readNow()) {
  const { count, matters } = recount(timer, now);
  return matters && timer.held === null && timer.until > timer.from ? count : null;
}

/**
 * @param {Timer} timer
 * @returns {number} It stands still while the timer is held.
 */
export function secondsLeft(timer, now = readNow()) {
  const { count } = recount(timer, now);
  return Math.max(0, timer.held ?? timer.until - count.passed - secondsThatCount(count, timer.roundSeconds));
}

/** @param {Timer} timer */
export function roundsLeft(timer, now = readNow()) {
  return Math.ceil(secondsLeft(timer, now) / timer.roundSeconds);
}

/** @param {Timer} timer */
export function isOver(timer, now = readNow()) {
  return timer.held === null && secondsLeft(timer, now) === 0;
}

/**
 * @param {Timer} timer
 * @param {number} seconds
 * @returns {Partial<Timer>} The changes that make it run for that long from now.
 */
export function runFor(timer, seconds, now = readNow()) {
  const { count } = recount(timer, now);
  const from = count.passed + secondsThatCount(count, timer.roundSeconds);
  return { from, until: from + seconds, held: null, count: { ...count, passed: from, stretch: 0 } };
}
