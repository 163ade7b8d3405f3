/** Wakes each sleeper when their time is up. After every change, a sweep works out which chores are due. */

import { ID } from "../../../foundry/module.mjs";
import { quietly, word } from "../../../foundry/words.mjs";
import { toGms } from "../../../model/audience.mjs";
import { partiesOf } from "../../../model/parties.mjs";
import { draft, isUndone, isUnfinished } from "../../ledger/record.mjs";
import { amendKnockout, removeEffects } from "../../world/actor-writes.mjs";
import { countToStore, isCombatRunning, isOver, onTimeChange } from "../../world/clock.mjs";
import { endsOnWaking, isKnockout } from "../../world/effects.mjs";
import { derivedId } from "../../world/ids.mjs";
import { storedKnockout } from "./knockout.mjs";
import { asSleeper, faceFor, isTheirOwn, tokenFor } from "./sleepers.mjs";

/**
 * @import { Chore } from "../../tab/chores.mjs"
 * @import { Context } from "../../context.mjs"
 * @import { Draft, LedgerRecord } from "../../ledger/record.mjs"
 * @import { Timer } from "../../world/clock.mjs"
 * @import { Runner } from "../runner.mjs"
 * @import { Sleeper, Sleepers } from "./sleepers.mjs"
 */

/**
 * A new combat round and the world time that it adds arrive as two messages. Between them the count is wrong,
 * so nothing is counted until the clock has stood still for this long.
 */
const BOTH_MESSAGES_MS = 250;

/** How often to try an engine that has failed, while someone is overdue. */
const RETRY_MS = 10_000;

/** What has failed is tried again when the clock moves, but no more often than this: it may move every second. */
const CLOCK_RETRY_MS = 60_000;

/**
 * @param {Context} context
 * @param {Runner} runner
 * @param {Sleepers} sleepers
 */
export function wakeOnTime(context, runner, sleepers) {
  const sweep = new Sweep(context, runner, sleepers);
  onTimeChange(() => sweep.onTimeChange());
  Hooks.on("deleteActiveEffect", (effect) => sweep.onEffectDeleted(effect));
  context.engine.onReady(() => sweep.retry());
  context.changes.listen(() => sweep.run());
}

/**
 * @param {Context} context
 * @param {Sleeper} sleeper
 * @returns {Draft<"waking">} Any two tabs derive the same request, so only one of them gets it.
 */
export function draftWaking({ ledger }, sleeper) {
  const { mugging, actor, knockout } = sleeper;
  const victimActorUuid = String(actor.uuid);
  const finished = ledger.wakingsOf(mugging, victimActorUuid).filter((earlier) => !isUnfinished(earlier));
  const { thief = "", bar = null, outcome = null, writes = null, timer = null } = knockout ?? {};
  const parties = partiesOf({ thief, victim: tokenFor(sleeper)?.uuid ?? "" });
  const cast = { ...parties.cast, victim: faceFor(sleeper) };
  const body = { ...parties, victimActorUuid, cast, mugging, bar, outcome, writes, timer, ending: null };
  return draft("waking", derivedId(mugging, victimActorUuid, "wake", finished.length), body);
}

class Sweep {
  /** Whether a combat has just moved, so that the world time for it may not have arrived yet. */
  #isRoundChanging = false;
  #isRetryingEngine = false;
  #lastRetry = 0;

  /** @type {Set<Draft<"waking">>} The wakings that are owed for knockouts that someone took off by hand. */
  #owed = new Set();

  #context;
  #runner;
  #sleepers;

  /**
   * @param {Context} context
   * @param {Runner} runner
   * @param {Sleepers} sleepers
   */
  constructor(context, runner, sleepers) {
    this.#context = context;
    this.#runner = runner;
    this.#sleepers = sleepers;
  }

  /** Do what is due. It looks only at the known sleepers, so a large world does not slow it down. */
  run() {
    const { world, chores } = this.#context;
    if (world.isStale) return;
    const forSleepers = this.#sleepers.list().flatMap((sleeper) => this.#choresFor(sleeper));
    const forHealing = this.#isRoundChanging ? [] : this.#sleepers.healing.chores();
    chores.run([...forSleepers, ...forHealing, ...this.#owedWakings(), ...this.#abandonedJobs()]);
  }

  onTimeChange() {
    this.#isRoundChanging ||= isCombatRunning();
    if (this.#isRoundChanging) this.#afterRoundChange();
    if (Date.now() - this.#lastRetry > CLOCK_RETRY_MS) this.retry();
    this.#context.changes.announce();
  }

  #afterRoundChange = foundry.utils.debounce(() => {
    this.#isRoundChanging = false;
    this.#context.changes.announce();
  }, BOTH_MESSAGES_MS);

  /** @param {ActiveEffect} effect If it is a knockout, and none of our jobs deleted it, a waking is owed. */
  onEffectDeleted(effect) {
    const { ledger } = this.#context;
    const actor = /** @type {Actor} */ (effect.parent);
    if (!isKnockout(effect) || !isTheirOwn(effect, actor)) return;
    const sleeper = asSleeper(this.#context, effect);
    const [id, actorUuid] = [sleeper.mugging, String(actor.uuid)];
    const blow = ledger.blow(id);
    const wasStruck = blow?.body.victimActorUuid === actorUuid;
    if (
      wasStruck &&
      (blow.stage === "waking" || isUndone(blow) || ledger.isReplaced(id) || ledger.hasWoken(id, actorUuid))
    )
      return;
    if (!ledger.wakingsOf(id, actorUuid).some(isUnfinished))
      this.#owed.add(draftWaking(this.#context, sleeper));
  }

  /** Try again whatever has failed. */
  retry() {
    const { chores, changes } = this.#context;
    if (chores.stalled.size) this.#lastRetry = Date.now();
    chores.stalled.clear();
    this.#sleepers.health.retryFailed();
    changes.announce();
  }

  /**
   * @param {Sleeper} sleeper
   * @returns {Chore[]} At most one.
   */
  #choresFor(sleeper) {
    const { world, ledger, clock } = this.#context;
    const { id, effect, knockout, actor, mugging } = sleeper;
    if (!knockout) return [];
    const [{ timer }, actorUuid, now] = [knockout, String(actor.uuid), clock.now()];
    const isStored = storedKnockout(effect) !== null;
    const isDue = effect.disabled || (!this.#isRoundChanging && isOver(timer, now));
    const count = isStored && !this.#isRoundChanging && countToStore(timer, now);
    // The first release kept the knockout in the ledger alone. One in a later release's format is left as it is.
    const isUnstored = !isStored && !Object(effect.flags)[ID].knockout;
    if (!(isDue || count || isUnstored) || !ledger.isFree([actorUuid])) return [];
    if (isUnstored) return [[id, () => amendKnockout(world, effect, knockout)]];
    if (count) return [[id, () => amendKnockout(world, effect, { timer: { count } })]];
    // The effect was still on its way from a slow tab when they woke.
    if (ledger.hasWoken(mugging, actorUuid))
      return [[id, () => removeEffects(world, actor, mugging, endsOnWaking)]];
    // The GM gave up on waking them, and has not changed their rounds since.
    const last = ledger.wakingsOf(mugging, actorUuid).at(-1)?.body;
    if (last?.ending === "given_up" && last.timer?.until === timer.until) return [];

    const { health, state } = this.#sleepers.health.get(sleeper);
    this.#keepTryingEngine();
    if (state !== "current") return [];
    if (health === "out" || effect.disabled) return [[id, () => this.#wake(sleeper)]];
    return knockout.toldOver ? [] : [[id, () => this.#tellStaysDown(sleeper, timer)]];
  }

  /** @param {Sleeper} sleeper */
  #wake(sleeper) {
    const started = this.#runner.start(draftWaking(this.#context, sleeper));
    return started.finally(() => this.#sleepers.health.outdate(sleeper.id));
  }

  /**
   * @param {Sleeper} sleeper
   * @param {Timer} timer It is ended here, so that setting the clock back does not restart it.
   */
  async #tellStaysDown(sleeper, { from }) {
    const { world, chat } = this.#context;
    const text = word("sleepers.stays_down", { name: String(faceFor(sleeper).name) });
    const details = { token: tokenFor(sleeper)?.uuid ?? "", whisper: toGms() };
    await chat.postLine(derivedId(sleeper.mugging, sleeper.id, "stays down"), text, details);
    await amendKnockout(world, sleeper.effect, { toldOver: true, timer: { until: from } });
  }

  /** @returns {Chore[]} */
  #owedWakings() {
    const { ledger } = this.#context;
    for (const waking of this.#owed)
      if (ledger.records().some(({ request }) => request === waking.request)) this.#owed.delete(waking);
    const free = [...this.#owed].filter(({ locks }) => ledger.isFree(locks));
    return free.map((waking) => [waking.request, () => this.#runner.start(waking)]);
  }

  /** @returns {Chore[]} */
  #abandonedJobs() {
    const { ledger, tabs } = this.#context;
    const abandoned = ledger
      .records()
      .filter((record) => isUnfinished(record) && resumesByItself(record))
      .filter(({ id }) => !this.#runner.isRunning(id) && !tabs.jobElsewhere(id));
    if (abandoned.length) this.#keepTryingEngine();
    return abandoned.map(({ id }) => [id, () => this.#runner.resume(id)]);
  }

  /** A chore needs the engine. If that has failed, try to start it again in a while. */
  #keepTryingEngine() {
    const { engine, changes } = this.#context;
    if (engine.works || this.#isRetryingEngine) return;
    this.#isRetryingEngine = true;
    setTimeout(async () => {
      await quietly(() => engine.start())();
      this.#isRetryingEngine = false;
      changes.announce();
    }, RETRY_MS);
  }
}

/** @param {LedgerRecord} record A waking, a robbery or a sneak needs no decision, so it does not wait for Resume. */
function resumesByItself(record) {
  const kind = record.kind === "dismissal" ? record.body.asked : record.kind;
  return record.stage === "waking" || kind === "robbery" || kind === "sneak";
}
