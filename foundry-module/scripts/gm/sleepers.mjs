/** Who is knocked out, and when each wakes. */

import { report } from "../words.mjs";
import { marksOf } from "./actor-writes.mjs";
import { changed, inTurn, onChange } from "./changes.mjs";
import { noteEnded, roundsLeft, secondsPassed, tallies } from "./clock.mjs";
import { engine } from "./engine.mjs";
import { amend, entries } from "./ledger.mjs";
import { aboutVictim, victimOf } from "./record.mjs";
import { assertFree, carryOn } from "./runner.mjs";

/**
 * @import { Timer } from "./clock.mjs"
 * @typedef {import("./ledger.mjs").Entry & {timer: Timer}} Sleeper
 */

/** A combat round and its world time arrive as two messages, in an order that Foundry does not document. */
const BOTH_MESSAGES_MS = 250;

const serially = inTurn();
let sweepDue = false;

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
  Hooks.on("deleteCombat", noteEnded);
  for (const hook of /** @type {const} */ ([
    "updateWorldTime",
    "updateCombat",
    "deleteCombat",
    "deleteActiveEffect",
    "deleteToken",
    "deleteActor",
    "deleteScene",
    "userConnected",
  ])) {
    Hooks.on(hook, changed);
  }
  onChange(() => {
    if (sweepDue || !game.user.isActiveGM) return;
    sweepDue = true;
    serially(sweep).catch(report);
  });
}

/** Looks at the ledger alone, never at the world's tokens. */
async function sweep() {
  sweepDue = false;
  await Promise.all(
    sleepers().map(async ({ page, mugging, timer }) => {
      if (isDue(mugging.id) && CONFIG.time.roundTime > timer.roundSeconds) {
        await new Promise((done) => setTimeout(done, BOTH_MESSAGES_MS));
      }
      const combats = tallies(timer);
      if (isDue(mugging.id)) await rouse(mugging.id);
      else if (JSON.stringify(combats) !== JSON.stringify(timer.combats))
        await amend(page, { timer: { combats } });
    }),
  );
}

/**
 * When the time is up, or someone has already taken the status off.
 * @param {string} id
 */
function isDue(id) {
  const found = sleeper(id);
  if (!found) return false;
  const actor = victimOf(found.mugging);
  return !actor || !marksOf(actor, id, { waking: true }).length || roundsLeft(found.timer) === 0;
}

/** @param {string} id */
async function rouse(id) {
  const mugging = sleeper(id)?.mugging;
  const actor = mugging && victimOf(mugging);
  const hp_after = mugging?.writes?.hp_after;
  const reply = actor && (await engine().call({ op: "wake", ...aboutVictim(mugging, actor), hp_after }));
  const still = sleeper(id);
  if (still) await carryOn(still, { status: "waking", wakes: Boolean(reply?.wakes) });
}

/** @param {string} id */
export function wakeNow(id) {
  return serially(() => {
    const found = sleeper(id);
    if (found) assertFree(found.mugging);
    return rouse(id);
  });
}

/** For the knocked-out alone: the world's clock is not ours to move. */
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
