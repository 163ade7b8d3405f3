/** What the GM can do from the list of sleepers. */

import { amendKnockout, removeEffects, unlist } from "../../world/actor-writes.mjs";
import { runFor, secondsLeft } from "../../world/clock.mjs";
import { endsOnWaking, isDeath } from "../../world/effects.mjs";
import { correctDamage } from "./healing.mjs";
import { storedKnockout } from "./knockout.mjs";
import { draftWaking } from "./sweep.mjs";

/**
 * @import { Context } from "../../context.mjs"
 * @import { Now, Timer } from "../../world/clock.mjs"
 * @import { Runner } from "../runner.mjs"
 * @import { Sleeper, Sleepers } from "./sleepers.mjs"
 */

/**
 * @param {Context} context
 * @param {Runner} runner
 * @param {Sleeper} sleeper
 */
export async function wakeNow(context, runner, sleeper) {
  const waking = draftWaking(context, sleeper);
  context.ledger.assertFree(waking.locks);
  await runner.start(waking);
}

/**
 * @param {Context} context
 * @param {Sleeper} sleeper One who is dead or dying, and so does not wake. They stay dead.
 */
export function takeOffList({ world }, { actor, effect, mugging }) {
  return isDeath(effect) ? unlist(world, effect) : removeEffects(world, actor, mugging, endsOnWaking);
}

/**
 * Take some rounds off each knockout, and heal temporary damage. The world's clock is left alone.
 * @param {Context} context
 * @param {Sleepers} sleepers
 * @param {number} rounds
 */
export function passRounds(context, sleepers, rounds) {
  const shorten = (/** @type {Timer} */ { held, from, until, roundSeconds }) =>
    held === null && until > from ? { until: until - rounds * roundSeconds } : null;
  return sleepers.serially(() =>
    Promise.all([
      sleepers.healing.pass(rounds),
      ...sleepers.list().map((sleeper) => retime(context, sleeper, shorten)),
    ]),
  );
}

/**
 * @param {Context} context
 * @param {Sleeper} sleeper
 * @param {number} rounds
 */
export function setRoundsLeft(context, sleeper, rounds) {
  return retime(context, sleeper, (timer, now) => runFor(timer, rounds * timer.roundSeconds, now));
}

/**
 * @param {Context} context
 * @param {Sleepers} sleepers
 * @param {string} id The UUID of an actor who has temporary damage.
 * @param {number} total
 */
export function setDamage(context, sleepers, id, total) {
  return sleepers.serially(async () => {
    const listed = sleepers.healing.list().find((each) => each.id === id);
    if (listed) await correctDamage(context, listed.actor, total);
  });
}

/**
 * Stop the count until the GM wakes them, or let it go on from where it stood.
 * @param {Context} context
 * @param {Sleeper} sleeper
 * @param {boolean} isHeld
 */
export function hold(context, sleeper, isHeld) {
  return retime(context, sleeper, (timer, now) => {
    const left = secondsLeft(timer, now);
    return isHeld ? { held: left } : runFor(timer, left, now);
  });
}

/**
 * @param {Context} context
 * @param {Sleeper} sleeper
 * @param {(timer: Timer, now: Now) => Partial<Timer> | null} change
 */
async function retime({ world, clock }, { effect, knockout }, change) {
  const timer = knockout && change(knockout.timer, clock.now());
  if (!timer) return;
  const whole = { ...knockout, timer: { ...knockout.timer, ...timer } };
  await amendKnockout(world, effect, storedKnockout(effect) ? { timer, toldOver: false } : whole);
}
