/** The knockout as its effect holds it, so that it goes wherever the victim is copied or carried. */

import { flag } from "../../../foundry/documents.mjs";
import { roundSeconds } from "../../chosen-rules.mjs";
import { engine } from "../../engine.mjs";
import { entryOf } from "../../ledger/ledger.mjs";
import { aboutVictim } from "../../ledger/record.mjs";
import { startTimer } from "../../world/clock.mjs";
import { muggingOf } from "../../world/effects.mjs";

/**
 * @import { Mugging } from "../../ledger/record.mjs"
 * @import { Timer } from "../../world/clock.mjs"
 *
 * @typedef {Pick<Mugging, "thief" | "victim" | "bar" | "outcome" | "writes">} Blow
 * @typedef {Blow & {timer: Timer, toldOver: boolean}} Knockout `toldOver` is whether the GM knows that its time
 * is up although the victim cannot wake.
 */

/**
 * @param {Mugging} mugging
 * @returns {Knockout} One who was left dying has no rounds to wait for, and wakes when healed.
 */
export function knockoutFrom({ thief, victim, bar, outcome, writes, timer }) {
  return {
    thief,
    victim,
    bar,
    outcome,
    writes,
    timer: timer ?? startTimer(0, roundSeconds()),
    toldOver: !timer,
  };
}

/**
 * @param {ActiveEffect} effect
 * @returns {Knockout | null} Null if an earlier release made the effect, or its flag has been tampered with.
 */
export function storedKnockout(effect) {
  const stored = flag(effect, "knockout");
  const { roundSeconds, from, until, count } = stored?.timer ?? {};
  const numbers = [roundSeconds, from, until, count?.time, count?.passed, count?.stretch];
  return numbers.every(Number.isFinite) && Array.isArray(count.combats) ? stored : null;
}

/**
 * @param {ActiveEffect} effect
 * @returns {Knockout} The effect's own, or else the ledger's. With neither, it lasts until the GM ends it.
 */
export function knockoutOn(effect) {
  const stored = storedKnockout(effect);
  if (stored) return stored;
  const mugging = entryOf(String(muggingOf(effect)))?.mugging;
  if (mugging) return knockoutFrom(mugging);
  const timer = { ...startTimer(0, roundSeconds()), held: roundSeconds() };
  return { thief: "", victim: "", bar: null, outcome: null, writes: null, timer, toldOver: false };
}

/**
 * Ask the core whether a victim is only out, or is dying or dead.
 * @param {Blow} blow
 * @param {Actor} actor
 */
export async function conditionOf(blow, actor) {
  return (await engine().call({ op: "wake", ...aboutVictim(blow, actor), ...afterBlow(blow) })).condition;
}

/** @param {Blow | null} blow How it left its victim, as the core takes that. */
export function afterBlow(blow) {
  return { hp_after: blow?.writes?.hp_after ?? 1, result: blow?.outcome?.result };
}
