/** What the GM can do to a sleeper from the panel. */

import { inTurn } from "../../../../shared/tools.mjs";
import { amendKnockout, removeEffects } from "../../world/actor-writes.mjs";
import { runFor, secondsLeft } from "../../world/clock.mjs";
import { endsOnWaking } from "../../world/effects.mjs";
import { assertFresh } from "../../world/writing.mjs";
import { assertFree, start } from "../runner.mjs";
import { storedKnockout } from "./knockout.mjs";
import { sleepers } from "./sleepers.mjs";
import { wakingOf } from "./sweep.mjs";

/**
 * @import { Timer } from "../../world/clock.mjs"
 * @import { Sleeper } from "./sleepers.mjs"
 */

const serially = inTurn();

/**
 * Act on one sleeper as they are once earlier clicks are dealt with, if they are still listed.
 * @param {string} id
 * @param {(sleeper: Sleeper) => Promise<unknown>} action
 */
export function withSleeper(id, action) {
  return serially(async () => {
    assertFresh();
    const sleeper = sleepers().find((each) => each.id === id);
    if (sleeper) await action(sleeper);
  });
}

/** @param {Sleeper} sleeper */
export async function wakeNow(sleeper) {
  const waking = wakingOf(sleeper);
  assertFree(waking);
  await start(waking);
}

/** @param {Sleeper} sleeper One who is dead or dying, and so does not wake. */
export function takeOff({ actor, mugging }) {
  return removeEffects(actor, mugging, endsOnWaking);
}

/** Take a round off each knockout. The world's clock is left alone. */
export function passRound() {
  const shorten = (/** @type {Timer} */ { held, from, until, roundSeconds }) =>
    held === null && until > from ? { until: until - roundSeconds } : null;
  return serially(() => Promise.all(sleepers().map((sleeper) => retime(sleeper, shorten))));
}

/**
 * @param {Sleeper} sleeper
 * @param {number} rounds
 */
export function setRoundsLeft(sleeper, rounds) {
  return retime(sleeper, (timer) => runFor(timer, rounds * timer.roundSeconds));
}

/**
 * Stop the count until the GM wakes them, or let it go on from where it stood.
 * @param {Sleeper} sleeper
 * @param {boolean} isHeld
 */
export function hold(sleeper, isHeld) {
  return retime(sleeper, (timer) =>
    isHeld ? { held: secondsLeft(timer) } : runFor(timer, secondsLeft(timer)),
  );
}

/**
 * @param {Sleeper} sleeper
 * @param {(timer: Timer) => Partial<Timer> | null} change
 */
async function retime({ effect, knockout }, change) {
  const timer = knockout && change(knockout.timer);
  if (!timer) return;
  await amendKnockout(
    effect,
    storedKnockout(effect)
      ? { timer, toldOver: false }
      : { ...knockout, timer: { ...knockout.timer, ...timer } },
  );
}
