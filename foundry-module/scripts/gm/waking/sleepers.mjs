/** Who is knocked out, and when each wakes. */

import { inTurn, same } from "../../../shared/tools.mjs";
import { report } from "../../words.mjs";
import { changed, onChange } from "../changes.mjs";
import { assertFree, carryOn, isFree } from "../jobs/runner.mjs";
import { amend, entries } from "../ledger/ledger.mjs";
import { restingStage } from "../ledger/record.mjs";
import { isCombatMovingTime, noteEnded, roundsLeft, secondsPassed, tallies } from "../world/clock.mjs";

/**
 * @import { Timer } from "../world/clock.mjs"
 * @typedef {import("../ledger/ledger.mjs").Entry & {timer: Timer}} Sleeper
 */

/**
 * A new combat round and the world time that it adds arrive as two messages. Between them the count is wrong,
 * so nobody wakes until the clock has stood still for this long.
 */
const BOTH_MESSAGES_MS = 250;

const serially = inTurn();
let sweepDue = false;
let midRound = false;

/** The ids of the muggings whose victims could not be woken. They are tried again when the clock moves. */
const stalled = new Set();

/** @returns {Sleeper[]} */
export function sleepers() {
  return entries().flatMap((entry) => {
    const { status, timer } = entry.mugging;
    return status === "out" && timer ? { ...entry, timer } : [];
  });
}

/** @param {string} id */
function sleeper(id) {
  return sleepers().find(({ mugging }) => mugging.id === id);
}

export function watchSleepers() {
  const endOfRound = foundry.utils.debounce(() => {
    midRound = false;
    changed();
  }, BOTH_MESSAGES_MS);
  for (const hook of /** @type {const} */ (["updateWorldTime", "updateCombat"])) {
    Hooks.on(hook, () => {
      stalled.clear();
      midRound ||= isCombatMovingTime();
      if (midRound) endOfRound();
      changed();
    });
  }
  Hooks.on("deleteCombat", noteEnded);
  const losses = /** @type {const} */ (["Combat", "ActiveEffect", "Token", "Actor", "Scene"]);
  for (const name of losses) Hooks.on(`delete${name}`, changed);
  Hooks.on("userConnected", changed);
  onChange(() => {
    if (sweepDue || !game.user.isActiveGM) return;
    sweepDue = true;
    serially(sweep).catch(report);
  });
}

/** Check each sleeper. It reads only the ledger, so a large world does not slow it down. */
function sweep() {
  sweepDue = false;
  const untried = sleepers().filter(({ mugging }) => !stalled.has(mugging.id));
  return Promise.all(
    untried.map((each) =>
      tend(each).catch((error) => {
        stalled.add(each.mugging.id);
        report(error);
      }),
    ),
  );
}

/**
 * Wake them if the time is up or someone has taken the status off. Otherwise save the rounds counted.
 * @param {Sleeper} found
 */
async function tend({ page, mugging, timer }) {
  const isDue = restingStage(mugging) === "done" || (!midRound && roundsLeft(timer) === 0);
  const combats = tallies(timer);
  if (isDue && isFree(mugging)) await carryOn(mugging, "waking");
  else if (!same(combats, timer.combats)) await amend(page, { timer: { combats } });
}

/** @param {string} id */
export function wakeNow(id) {
  return serially(async () => {
    const mugging = sleeper(id)?.mugging;
    if (!mugging) return;
    assertFree(mugging);
    await carryOn(mugging, "waking");
  });
}

/** Take a round off each knockout. The world's clock is left alone. */
export function passRound() {
  return serially(() =>
    Promise.all(
      sleepers().map(({ page, timer: { seconds, roundSeconds } }) =>
        seconds === null ? null : amend(page, { timer: { seconds: seconds - roundSeconds } }),
      ),
    ),
  );
}

/**
 * @param {string} id
 * @param {number | null} rounds Null for until the GM wakes them.
 */
export function setRoundsLeft(id, rounds) {
  return serially(async () => {
    const found = sleeper(id);
    if (!found) return;
    const seconds = rounds === null ? null : secondsPassed(found.timer) + rounds * found.timer.roundSeconds;
    await amend(found.page, { timer: { seconds } });
  });
}
