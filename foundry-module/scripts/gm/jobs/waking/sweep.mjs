/** Wakes each sleeper when their time is up. One tab does this for all. */

import { isStale } from "../../../foundry/connection.mjs";
import { gmIds } from "../../../foundry/documents.mjs";
import { ID } from "../../../foundry/module.mjs";
import { quietly, word } from "../../../foundry/words.mjs";
import { changed, onChange } from "../../changes.mjs";
import { engine, engineEvents } from "../../engine.mjs";
import { entries, entryOf, hasWoken, isReplaced, wakingsOf } from "../../ledger/ledger.mjs";
import { draft, isTakenBack, isUnfinished } from "../../ledger/record.mjs";
import { workElsewhere } from "../../tabs.mjs";
import { amendKnockout, removeEffects } from "../../world/actor-writes.mjs";
import { countToStore, isCombatRunning, isOver, noteEnded } from "../../world/clock.mjs";
import { endsOnWaking, isKnockout } from "../../world/effects.mjs";
import { derivedId } from "../../world/ids.mjs";
import { announce } from "../cards.mjs";
import { doChores } from "../chores.mjs";
import { isFree, isRunning, resume, stalled, start } from "../runner.mjs";
import { conditionNow, forgetCondition, retryConditions } from "./conditions.mjs";
import { storedKnockout } from "./knockout.mjs";
import { asSleeper, faceFor, isTheirOwn, sleepers, tokenFor } from "./sleepers.mjs";

/**
 * @import { Draft } from "../../ledger/record.mjs"
 * @import { Sleeper } from "./sleepers.mjs"
 * @import { Chore } from "../chores.mjs"
 */

/**
 * A new combat round and the world time that it adds arrive as two messages. Between them the count is wrong,
 * so nothing is counted until the clock has stood still for this long.
 */
const BOTH_MESSAGES_MS = 250;

/** How often to try an engine that has failed, while someone is overdue. */
const RETRY_MS = 10_000;

/** What has failed is tried again when the clock moves, but a calendar module may move it every second. */
const CLOCK_RETRY_MS = 60_000;

let midRound = false;
let lastRetry = 0;

let isRetrying = false;

/** @type {Set<Draft>} The wakings that are owed for knockouts that someone took off by hand. */
const owed = new Set();

export function wakeOnTime() {
  const endOfRound = foundry.utils.debounce(() => {
    midRound = false;
    changed();
  }, BOTH_MESSAGES_MS);
  for (const hook of /** @type {const} */ ([
    "updateWorldTime",
    "createCombat",
    "updateCombat",
    "deleteCombat",
  ])) {
    Hooks.on(hook, () => {
      midRound ||= isCombatRunning();
      if (midRound) endOfRound();
      if (Date.now() - lastRetry > CLOCK_RETRY_MS) retry();
      changed();
    });
  }
  Hooks.on("deleteCombat", noteEnded);
  Hooks.on("deleteActiveEffect", noteRemoval);
  engineEvents.addEventListener("ready", retry);
  onChange(sweep);
}

/**
 * @param {Sleeper} sleeper
 * @returns {Draft} The record of their waking. Two tabs make the same request, so only one of them gets it.
 */
export function wakingOf(sleeper) {
  const { mugging, actor, knockout } = sleeper;
  const lane = String(actor.uuid);
  const finished = wakingsOf(mugging, lane).filter((earlier) => !isUnfinished(earlier));
  const { thief = "", bar, outcome, writes, timer } = knockout ?? {};
  const victim = tokenFor(sleeper)?.uuid ?? "";
  const request = derivedId(mugging, lane, "wake", finished.length);
  const waking = draft({
    status: "waking",
    about: mugging,
    request,
    lane,
    thief,
    victim,
    bar,
    outcome,
    writes,
    timer,
  });
  return { ...waking, cast: { ...waking.cast, victim: faceFor(sleeper) } };
}

/** Try again whatever has failed. */
function retry() {
  if (stalled.size) lastRetry = Date.now();
  stalled.clear();
  retryConditions();
  changed();
}

/** Someone is overdue. If the engine has failed, keep trying to start it. */
function wantEngine() {
  if (engine().works || isRetrying) return;
  isRetrying = true;
  setTimeout(async () => {
    await quietly(() => engine().start())();
    isRetrying = false;
    changed();
  }, RETRY_MS);
}

/** @param {ActiveEffect} effect */
function noteRemoval(effect) {
  const actor = /** @type {Actor} */ (effect.parent);
  if (!isKnockout(effect) || !isTheirOwn(effect, actor)) return;
  const sleeper = asSleeper(effect);
  const mugging = entryOf(sleeper.mugging)?.mugging;
  const isOriginal = mugging?.lane === actor.uuid;
  if (isOriginal && (isTakenBack(mugging) || isReplaced(mugging.id) || hasWoken(mugging))) return;
  if (!wakingsOf(sleeper.mugging, String(actor.uuid)).some(isUnfinished)) owed.add(wakingOf(sleeper));
}

/** Do what is due. It looks only at the known sleepers, so a large world does not slow it down. */
function sweep() {
  if (isStale()) return;
  doChores([...sleepers().flatMap(choresFor), ...owedWakings(), ...abandonedWork()]);
}

/**
 * @param {Sleeper} sleeper
 * @returns {Chore[]}
 */
function choresFor(sleeper) {
  const { id, effect, knockout, actor, mugging } = sleeper;
  if (!knockout) return [];
  const [{ timer }, lane, isStored] = [knockout, String(actor.uuid), storedKnockout(effect) !== null];
  const isDue = effect.disabled || (!midRound && isOver(timer));
  const count = isStored && !midRound && countToStore(timer);
  // A knockout in a later release's format is left as it is.
  const isUnstored = !isStored && !Object(effect.flags)[ID].knockout;
  if (!(isDue || count || isUnstored) || !isFree({ lane })) return [];
  if (isUnstored) return [[id, () => amendKnockout(effect, knockout)]];
  if (count) return [[id, () => amendKnockout(effect, { timer: { count } })]];
  // The effect was still on its way from a slow tab when they woke.
  if (hasWoken({ id: mugging, lane })) return [[id, () => removeEffects(actor, mugging, endsOnWaking)]];
  const last = wakingsOf(mugging, lane).at(-1);
  if (last?.news === "given_up" && last.timer?.until === timer.until) return [];

  const { condition, state } = conditionNow(sleeper);
  wantEngine();
  if (state !== "current") return [];
  const wake = () => start(wakingOf(sleeper)).finally(() => forgetCondition(id));
  if (condition === "out" || effect.disabled) return [[id, wake]];
  return knockout.toldOver ? [] : [[id, () => tellStaysDown(sleeper, timer)]];
}

/**
 * @param {Sleeper} sleeper
 * @param {import("../../world/clock.mjs").Timer} timer It is ended here, so that setting the clock back does not restart it.
 */
async function tellStaysDown(sleeper, { from }) {
  const text = word("sleepers.stays_down", { name: String(faceFor(sleeper).name) });
  const details = { token: tokenFor(sleeper)?.uuid ?? "", whisper: gmIds() };
  await announce(derivedId(sleeper.mugging, sleeper.id, "stays down"), text, details);
  await amendKnockout(sleeper.effect, { toldOver: true, timer: { until: from } });
}

/** @returns {Chore[]} */
function owedWakings() {
  for (const waking of owed)
    if (entries().some(({ mugging }) => mugging.request === waking.request)) owed.delete(waking);
  return [...owed].filter(isFree).map((waking) => [waking.request, () => start(waking)]);
}

/** @returns {Chore[]} A waking or a robbery needs no decision, so if interrupted it goes on by itself. */
function abandonedWork() {
  const stopped = entries().filter(({ mugging }) => {
    const { id, status, robbery } = mugging;
    return (
      (status === "waking" || (robbery && isUnfinished(mugging))) && !isRunning(id) && !workElsewhere(id)
    );
  });
  if (stopped.length) wantEngine();
  return stopped.map(({ mugging: { id } }) => [id, () => resume(id)]);
}
