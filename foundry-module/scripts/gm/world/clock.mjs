/**
 * Works out how long a victim has been out or healing, from world time and combat rounds.
 *
 * A timer stores a count of seconds, together with the world time and the combat rounds at which it was taken. The
 * time since then is worked out from the world as it is now, so a missed or repeated event changes nothing.
 *
 * Outside combat, world time counts. In combat, each round counts as `roundSeconds`, whatever Foundry adds to the
 * world time for it. If the clock is also moved during a round, the longer of the two counts, and not their sum.
 *
 * A worked example: a guard is out for 7 rounds of 60 seconds, so `until` is 420. Foundry adds 6 seconds a round.
 *
 * | What happens                            | World time | `passed` | `stretch` | Seconds left |
 * |-----------------------------------------|------------|----------|-----------|--------------|
 * | The blow                                | 0          | 0        | 0         | 420          |
 * | The GM moves the clock on a minute      | 60         | 0        | 60        | 360          |
 * | A combat begins, at round 1             | 60         | 60       | 0         | 360          |
 * | Round 2, and Foundry adds its 6 seconds | 66         | 120      | 0         | 300          |
 * | The GM moves the clock on two minutes   | 186        | 120      | 120       | 180          |
 * | Round 3: the two minutes include it     | 192        | 240      | 0         | 180          |
 * | The combat ends                         | 192        | 240      | 0         | 180          |
 * | The GM moves the clock on three minutes | 372        | 240      | 180       | 0            |
 *
 * The count is stored again only at the rows where a combat changes.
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
 * @typedef {object} SeenCombat One running combat, as it stood when a count was taken.
 * @property {string} id
 * @property {number} first Its round when the timer began, or 1 if it began later. Earlier rounds do not count.
 * @property {number} round
 * @property {number} top The highest round that it has reached.
 * @property {number} turn
 * @property {number} behind How many rounds have been counted from other combats while this one stood still.
 *
 * @typedef {object} Count
 * @property {number} time World time when it was taken.
 * @property {number} passed The seconds that were counted up to the last change in a combat.
 * @property {number} stretch The world time that has gone by since that change, less what Foundry adds for combat.
 * @property {boolean} calendar Whether the clock also moved during the last round, as a calendar module moves it.
 * @property {SeenCombat[]} combats
 *
 * @typedef {object} Timer Its lengths are in seconds. What the GM sets is kept apart from `count`, so
 * another tab that saves a count cannot undo it.
 * @property {number} roundSeconds
 * @property {number} from The count when the length was rolled or set. Setting the clock back never takes the count below it.
 * @property {number} until The count at which the knockout ends.
 * @property {number | null} held What was left when the GM chose to end it by hand. Null while it runs.
 * @property {Count} count
 */

/** @type {(combat: Combat, ended: boolean) => Place} */
const placeOf = (combat, ended) => ({
  round: Number(combat.round),
  turn: combat.turn ?? 0,
  turns: combat.turns.length,
  ended,
});

export class Clock {
  /** @type {Now["combats"]} Foundry deletes a combat when it ends, but its last rounds may not be counted yet. */
  #ended = new Map();

  constructor() {
    Hooks.on("deleteCombat", (combat) => {
      if (combat.started) this.#ended.set(String(combat.id), placeOf(combat, true));
    });
  }

  /** @returns {Now} */
  now() {
    const combats = new Map(this.#ended);
    for (const combat of game.combats) if (combat.started) combats.set(combat.id, placeOf(combat, false));
    const { roundTime, turnTime } = CONFIG.time;
    return { time: game.time.worldTime, roundTime, turnTime, combats };
  }
}

/** @param {() => void} listener Called when world time or a combat changes. Rounds may pass with no world time. */
export function onTimeChange(listener) {
  const hooks = /** @type {const} */ (["updateWorldTime", "createCombat", "updateCombat", "deleteCombat"]);
  for (const hook of hooks) Hooks.on(hook, () => void listener());
}

export function isCombatRunning() {
  return game.combats.some((combat) => combat.started);
}

/**
 * @param {number} rounds
 * @param {number} roundSeconds
 * @param {Now} now
 * @returns {Timer}
 */
export function startTimer(rounds, roundSeconds, now) {
  const combats = [...now.combats]
    .filter(([, place]) => !place.ended)
    .map(([id, { round, turn }]) => ({ id, first: round, round, top: round, turn, behind: 0 }));
  const count = { time: now.time, passed: 0, stretch: 0, calendar: false, combats };
  return { roundSeconds, from: 0, until: rounds * roundSeconds, held: null, count };
}

/** @param {any} stored Whether this, as a flag holds it, has the numbers of a `Timer`. */
export function isTimer(stored) {
  const { roundSeconds, from, until, count } = stored ?? {};
  const numbers = [roundSeconds, from, until, count?.time, count?.passed, count?.stretch];
  return numbers.every(Number.isFinite) && Array.isArray(count.combats);
}

/**
 * What the combats have done since a count was taken.
 * @param {SeenCombat[]} seen
 * @param {Now} now
 * @returns {{rounds: number, added: number, begun: boolean, combats: SeenCombat[]}} `rounds` is how many to count,
 * and is negative if the GM stepped back. `added` is the world time that Foundry adds for those rounds and turns.
 * `begun` is whether a combat has begun.
 */
function combatSince(seen, now) {
  const moves = [...now.combats].flatMap(([id, place]) => {
    const known = seen.find((each) => each.id === id);
    if (!known && place.ended) return [];
    const last = known ?? { id, first: 1, round: 1, top: 1, turn: 0, behind: 0 };
    const steps = place.round - last.round;
    const turns = steps * place.turns + place.turn - last.turn;
    const own = Math.max(place.round, last.first) - Math.max(last.round, last.first);
    // `lead` is how far this combat has got ahead of the rounds already counted. Two combats at most one round
    // apart run side by side, so their rounds count once. One that is further behind was idle, and counts afresh.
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
 * The seconds of world time to count now. A calendar module may move the clock for a round just after that round
 * has been counted. So up to one round's worth waits until the combat next changes, and is not counted twice.
 * @param {Pick<Count, "stretch" | "calendar">} count
 * @param {number} roundSeconds
 */
function secondsThatCount({ stretch, calendar }, roundSeconds) {
  return calendar && stretch > 0 && stretch <= roundSeconds ? 0 : stretch;
}

/**
 * @param {Timer} timer
 * @param {Now} now
 * @returns {{count: Count, mustStore: boolean}} The count as of `now`. It must be stored if it could not be worked
 * out again later.
 */
function recount({ count, from, roundSeconds }, now) {
  const { rounds, added, begun, combats } = combatSince(count.combats, now);
  const moved = now.time - count.time;
  // A GM can set the round without moving the clock, and Foundry has then added nothing.
  const stretch = count.stretch + (Math.abs(added) <= Math.abs(moved) ? moved - added : moved);
  const byRounds = rounds * roundSeconds;

  const next = { ...count, time: now.time, stretch, combats };
  /** @type {(seconds: number, calendar?: boolean) => void} */
  const endStretch = (seconds, calendar = false) =>
    void Object.assign(next, { passed: next.passed + seconds, stretch: 0, calendar });
  const byClock = secondsThatCount(next, roundSeconds);
  // The longer of the clock and the rounds counts. If both were set back, the larger step back counts.
  if (rounds && !begun)
    endStretch(
      Math.max(0, stretch, byRounds) + Math.min(0, stretch, byRounds),
      stretch > 0 && combats.length > 0,
    );
  else if (begun || combats.length < count.combats.length) endStretch(byClock + byRounds);

  // The clock may have been set back to before the knockout began.
  const shortfall = from - next.passed - secondsThatCount(next, roundSeconds);
  if (shortfall > 0) endStretch(from - next.passed);
  return { count: next, mustStore: shortfall > 0 || !same(combats, count.combats) };
}

/**
 * @param {Timer} timer
 * @param {Now} now
 * @returns {Count | null} The count to store, or null if the stored one still serves. A tick of the clock
 * alone needs no write.
 */
export function countToStore(timer, now) {
  const { count, mustStore } = recount(timer, now);
  return mustStore && timer.held === null && timer.until > timer.from ? count : null;
}

/**
 * @param {Timer} timer
 * @param {Now} now
 * @returns {number} It stands still while the timer is held.
 */
export function secondsLeft(timer, now) {
  const { count } = recount(timer, now);
  return Math.max(0, timer.held ?? timer.until - count.passed - secondsThatCount(count, timer.roundSeconds));
}

/**
 * @param {Timer} timer
 * @param {Now} now
 */
export function roundsLeft(timer, now) {
  return Math.ceil(secondsLeft(timer, now) / timer.roundSeconds);
}

/**
 * @param {Timer} timer
 * @param {Now} now
 */
export function isOver(timer, now) {
  return timer.held === null && secondsLeft(timer, now) === 0;
}

/**
 * @param {Timer} timer
 * @param {number} seconds
 * @param {Now} now
 * @returns {Partial<Timer>} The changes that make it run for that long from now.
 */
export function runFor(timer, seconds, now) {
  const { count } = recount(timer, now);
  const from = count.passed + secondsThatCount(count, timer.roundSeconds);
  return { from, until: from + seconds, held: null, count: { ...count, passed: from, stretch: 0 } };
}
