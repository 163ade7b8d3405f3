/** The requests that wait for a GM, and the decision on each. */

import { ID } from "../../foundry/module.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { report } from "../../foundry/words.mjs";
import { requestIn, robberyIn, tieIn } from "../../model/requests.mjs";
import { answers } from "../jobs/answered.mjs";
import { denyTie } from "../jobs/waking/captives.mjs";
import { isUnfinished } from "../ledger/record.mjs";
import { onWrite } from "../tab/changes.mjs";
import { rememberRuleSet } from "../world/chosen-rules.mjs";
import { liftDenials, noteDenial } from "../world/denials.mjs";
import { onCorrection } from "./corrections.mjs";
import { evidentReason } from "./obstacles-view.mjs";
import { PendingBlow } from "./pending-blow.mjs";
import { PendingSearch } from "./pending-search.mjs";
import { PendingTie } from "./pending-tie.mjs";

/**
 * @import { Context } from "../context.mjs"
 * @import { Runner } from "../jobs/runner.mjs"
 * @import { Sleepers } from "../jobs/waking/sleepers.mjs"
 * @import { Draft } from "../ledger/record.mjs"
 * @typedef {PendingBlow | PendingSearch} Waiting
 */

/**
 * @param {Waiting} pending
 * @returns {pending is PendingSearch}
 */
export const isSearch = (pending) => pending instanceof PendingSearch;

export class Queue {
  /** Called when a request turns out to need the GM. */
  onArrival = () => {};

  /** @type {Map<string, Waiting>} By message id, oldest first. */
  #arrived = new Map();

  /** @type {Map<string, PendingTie>} By message id, oldest first. */
  #ties = new Map();

  /** @type {WeakMap<Waiting | PendingTie, "screening" | "screened">} The GM sees a request only once it is screened. */
  #screening = new WeakMap();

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
    const { chat, changes } = context;
    for (const message of chat.requests()) this.#add(message, null);
    Hooks.on("createChatMessage", (message, _options, userId) => {
      this.#add(/** @type {ChatMessage.Stored} */ (message), userId);
    });
    Hooks.on("deleteChatMessage", ({ id }) => {
      if (this.#arrived.delete(String(id)) || this.#ties.delete(String(id))) changes.announce();
    });
    onWrite(["ActiveEffect", "Actor", "Token"], () => {
      if (this.#ties.size || [...this.#arrived.values()].some(isSearch)) changes.announce();
    });
    onCorrection((actorId) => {
      for (const pending of this.#arrived.values())
        if (!isSearch(pending)) pending.takeInCorrections(actorId);
      changes.announce();
    });
    changes.listen(() => {
      this.#reconsider();
      this.#answerSearches();
      this.#screenNew();
      this.#showNew();
    });
  }

  /** @returns {Waiting[]} The requests to mug and to search that the GM must decide, oldest first. */
  get waiting() {
    return this.#unanswered().filter(
      (each) => this.#screening.get(each) === "screened" && !this.#automatic(each),
    );
  }

  /** The requests to tie someone up that the GM must decide. */
  get ties() {
    return [...this.#ties.values()].filter((each) => this.#screening.get(each) === "screened");
  }

  get unfinished() {
    return this.#context.ledger.records().filter(isUnfinished);
  }

  /** Whether there is an unfinished job, or a request to tie someone up. */
  get hasOtherWork() {
    return this.unfinished.length + this.ties.length > 0;
  }

  /**
   * @param {Waiting} pending
   * @param {object} seen The prompt as it was shown.
   * @returns {Promise<boolean>} Whether this tab has taken it on.
   */
  async approve(pending, seen) {
    const { world } = this.#context;
    world.assertFresh();
    if (pending.isForged) return this.#start(pending, pending.dismissal("not_owner"));
    const job = await pending.approval(seen);
    if (!job || !(await this.#start(pending, job))) return false;
    const [thief, victim] = [tokenOf(pending.thief), tokenOf(pending.victim)];
    if (victim && !(job.kind === "robbery" && job.body.isReview)) await liftDenials(world, [victim]);
    // What the GM refused must not go through as routine when the thief asks for it by itself.
    const isRefused = !isSearch(pending) && pending.isPartlyRefused && game.settings.get(ID, "autoApprove");
    if (thief && victim && isRefused) await noteDenial(world, thief, victim);
    // The blow is already under way, and does not wait for this.
    const rules = job.kind === "blow" && job.body.rules;
    if (thief?.actorId && rules) await rememberRuleSet(world, thief.actorId, rules.id);
    return true;
  }

  /** @param {Waiting} pending */
  async deny(pending) {
    if (isSearch(pending) && pending.isReview) return this.#start(pending, pending.dismissal("searched"));
    const [thief, victim] = [tokenOf(pending.thief), tokenOf(pending.victim)];
    const reason = pending.reason.trim() || (isSearch(pending) ? "" : evidentReason(pending));
    // This comes first, so that the thief cannot ask again before the denial stands.
    if (thief && victim && this.#unanswered().includes(pending))
      await noteDenial(this.#context.world, thief, victim);
    return this.#start(pending, pending.dismissal("denied", reason));
  }

  /** @param {PendingTie} pending */
  async approveTie(pending) {
    const victim = pending.captive.token;
    await pending.approve();
    if (victim) await liftDenials(this.#context.world, [victim]);
  }

  /** @param {PendingTie} pending */
  async denyTie(pending) {
    const [thief, victim] = [tokenOf(pending.thief), pending.captive.token];
    if (thief && victim && !pending.problem) await noteDenial(this.#context.world, thief, victim);
    await denyTie(this.#context, pending.id);
  }

  /**
   * @param {ChatMessage.Stored} message
   * @param {string | null} creator
   */
  #add(message, creator) {
    const context = this.#context;
    const [blow, robbery, tie] = [requestIn(message), robberyIn(message), tieIn(message)];
    if (blow) this.#arrived.set(message.id, new PendingBlow(context, message, blow, creator));
    else if (robbery) this.#arrived.set(message.id, new PendingSearch(context, message, robbery, creator));
    else if (tie) this.#ties.set(message.id, new PendingTie(context, this.#sleepers, message, tie, creator));
    else return;
    context.changes.announce();
  }

  /** @returns {Waiting[]} The requests that no job answers yet. Of a player's repeats, only the first is given. */
  #unanswered() {
    if (!this.#arrived.size) return [];
    const records = this.#context.ledger.records();
    const claimed = new Set(records.map(({ request }) => request));
    const underWay = records.filter(({ stage }) => stage === "striking" || stage === "closing");
    const isAnswered = (/** @type {Waiting} */ pending) =>
      claimed.has(pending.id) || (!isSearch(pending) && underWay.some((record) => answers(record, pending)));
    const repeats = Map.groupBy(
      [...this.#arrived.values()].filter((each) => !isAnswered(each)),
      (each) => (isSearch(each) ? each.id : [each.author, each.thief, each.victim, each.isForged].join()),
    );
    return [...repeats.values()].map(([first]) => first);
  }

  /**
   * @param {Waiting} pending
   * @returns {Draft | null} The job for a search that needs no GM. If that job has failed, the GM decides.
   */
  #automatic(pending) {
    return isSearch(pending) && !this.#context.chores.stalled.has(pending.id) ? pending.automatic : null;
  }

  /** Ask the core again about each search and tie whose tokens have changed. After a failure, the GM retries. */
  #reconsider() {
    for (const pending of [...this.#unanswered().filter(isSearch), ...this.#ties.values()])
      if (!pending.failure) pending.refresh();
  }

  /** Carry out or dismiss the robberies that need no GM. They start one at a time, as each may lock two actors. */
  #answerSearches() {
    const { world, ledger, chores } = this.#context;
    if (world.isStale) return;
    for (const pending of this.#unanswered()) {
      const job = this.#automatic(pending);
      if (job && ledger.isFree(job.locks)) return chores.run([[pending.id, () => this.#answer(pending)]]);
    }
  }

  /** @param {Waiting} pending It is read once more, as it may have waited for another job. */
  async #answer(pending) {
    await pending.refresh();
    const job = this.#unanswered().includes(pending) && this.#automatic(pending);
    if (job) await this.#runner.start(job);
  }

  #screenNew() {
    for (const pending of [...this.#unanswered(), ...this.#ties.values()]) {
      if (this.#screening.has(pending)) continue;
      this.#screening.set(pending, "screening");
      this.#screen(pending)
        .catch(report)
        .then((isHandled) => {
          this.#screening.set(pending, "screened");
          // One that is left to another tab stays in this tab's list, but opens no window.
          if (isHandled) pending.isWithGm = true;
          this.#context.changes.announce();
        });
    }
  }

  #showNew() {
    const arrivals = [...this.waiting, ...this.ties].filter(({ isWithGm }) => !isWithGm);
    for (const pending of arrivals) pending.isWithGm = true;
    if (arrivals.length) this.onArrival();
  }

  /**
   * Deal with a request that needs no GM: a forged blow, or a routine blow or tie. Every GM's tab works this out, but
   * only the leader acts. A search is only read here, for `#answerSearches`.
   * @param {Waiting | PendingTie} pending
   * @returns {Promise<boolean>} Whether it is dealt with.
   */
  async #screen(pending) {
    if (this.#context.world.isStale) return false;
    if (pending instanceof PendingSearch) return pending.refresh().then(() => false);
    if (pending instanceof PendingTie) return this.#screenTie(pending);
    if (pending.isForged)
      return !(await this.#isLeader()) || this.#start(pending, pending.dismissal("not_owner"));
    if (!game.settings.get(ID, "autoApprove") && !game.settings.get(ID, "autoSneak")) return false;
    await pending.refresh();
    if (!pending.isRoutine && !pending.prompt?.sneak_due) return false;
    const isLeader = await this.#isLeader();
    // A roll call takes time, in which the leader may have rolled, or the player may have withdrawn the request.
    await pending.refresh();
    if (!isLeader || !this.#unanswered().includes(pending))
      return pending.isRoutine || Boolean(pending.prompt?.sneak_due);
    if (pending.prompt?.sneak_due) await pending.sneak((job) => this.#runner.start(job));
    const job = await pending.routineApproval();
    return job !== null && this.#start(pending, job);
  }

  /** @param {PendingTie} pending */
  async #screenTie(pending) {
    if (!game.settings.get(ID, "autoApprove")) return false;
    await pending.refresh();
    if (!pending.isRoutine) return false;
    if (!(await this.#isLeader())) return true;
    await pending.refresh();
    if (!pending.isRoutine || !this.#ties.has(pending.id)) return false;
    await pending.approve({ mustBeOut: true });
    return true;
  }

  async #isLeader() {
    const { tabs } = this.#context;
    if (!tabs.isLeader) await tabs.rollCall();
    return tabs.isLeader;
  }

  /**
   * @param {Waiting} pending
   * @param {Draft} job
   * @returns {Promise<boolean>} Whether this tab has taken it on.
   */
  async #start(pending, job) {
    const isUnanswered = () => this.#unanswered().includes(pending);
    if (!isUnanswered()) return false;
    if (await this.#runner.start(job)) return true;
    if (isUnanswered()) this.#context.ledger.assertFree(job.locks);
    return false;
  }
}
