/** The knockout as its effect holds it, so that it goes wherever the victim is copied or carried. */

import { flag } from "../../../foundry/flags.mjs";
import { roundSeconds } from "../../world/chosen-rules.mjs";
import { isTimer, startTimer } from "../../world/clock.mjs";
import { muggingOf } from "../../world/effects.mjs";
import { aboutVictim } from "../../world/sheets.mjs";

/**
 * @import { Context } from "../../context.mjs"
 * @import { Blow } from "../../ledger/record.mjs"
 * @import { Now, Timer } from "../../world/clock.mjs"
 *
 * @typedef {Pick<Blow, "thief" | "victim" | "bar" | "outcome" | "writes">} Wound What the blow did, and to whom.
 * @typedef {Wound & {timer: Timer, toldOver: boolean}} Knockout `toldOver` is whether the GM knows that its time
 * is up although the victim cannot wake.
 */

/**
 * @param {Blow} blow
 * @param {Now} now
 * @returns {Knockout} One who was left dying has no rounds to wait for, and wakes when healed.
 */
export function knockoutFrom({ thief, victim, bar, outcome, writes, timer }, now) {
  return {
    thief,
    victim,
    bar,
    outcome,
    writes,
    timer: timer ?? startTimer(0, roundSeconds(), now),
    toldOver: !timer,
  };
}

/**
 * @param {ActiveEffect} effect
 * @returns {Knockout | null} Null if an earlier release made the effect, or its flag has been tampered with.
 */
export function storedKnockout(effect) {
  const stored = flag(effect, "knockout");
  return isTimer(stored?.timer) ? stored : null;
}

/**
 * @param {Context} context
 * @param {ActiveEffect} effect
 * @returns {Knockout} The effect's own, or else the ledger's. With neither, it lasts until the GM ends it.
 */
export function knockoutOn({ ledger, clock }, effect) {
  const stored = storedKnockout(effect);
  if (stored) return stored;
  const record = ledger.blow(String(muggingOf(effect)));
  if (record) return knockoutFrom(record.body, clock.now());
  const timer = { ...startTimer(0, roundSeconds(), clock.now()), held: roundSeconds() };
  return { thief: "", victim: "", bar: null, outcome: null, writes: null, timer, toldOver: false };
}

/**
 * Ask the core whether a victim is only out, or is dying or dead.
 * @param {Context} context
 * @param {Wound} wound
 * @param {Actor} actor
 */
export async function healthOf({ engine }, wound, actor) {
  return (await engine.call({ op: "wake", ...aboutVictim(wound, actor), ...aboutWound(wound) })).condition;
}

/** @param {Wound | null} wound The part of a request to the core that says how a blow left its victim. */
export function aboutWound(wound) {
  return { hp_after: wound?.writes?.hp_after ?? 1, result: wound?.outcome?.result };
}
