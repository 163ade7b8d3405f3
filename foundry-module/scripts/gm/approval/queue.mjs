/** The requests that wait for a GM, and the decision on each. */

import { ID } from "../../foundry/module.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { report } from "../../foundry/words.mjs";
import { requestIn, robberyIn, tieIn } from "../../model/requests.mjs";
import { answers } from "../jobs/answered.mjs";
import { isUnfinished } from "../ledger/record.mjs";
import { onWrite } from "../tab/changes.mjs";
import { liftDenials, noteDenial } from "../world/denials.mjs";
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

  /** @type {WeakMap<Waiting, "screening" | "screened">} The GM sees a request only once it is screened. */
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
      if (this.#ties.has(String(message.id))) this.onArrival();
    });
    Hooks.on("deleteChatMessage", ({ id }) => {
      if (this.#arrived.delete(String(id)) || this.#ties.delete(String(id))) changes.announce();
    });
    onWrite(["ActiveEffect", "Actor", "Token"], () => {
      if (this.#ties.size || [...this.#arrived.values()].some(isSearch)) changes.announce();
    });
    changes.listen(() => {
      this.#reconsider();
      this.#answerSearches();
      this.#screenNew();
    });
  }

  /** @returns {Waiting[]} The requests to mug and to search that the GM must decide, oldest first. */
  get waiting() {
    return this.#unanswered().filter(
      (each) => this.#screening.get(each) === "screened" && !this.#automatic(each),
    );
  }

  /** The players' requests to tie someone up. */
  get ties() {
    return [...this.#ties.values()];
  }

  get unfinished() {
    return this.#context.ledger.records().filter(isUnfinished);
  }

  /** Whether there is an unfinished job, or a request to tie someone up. */
  get hasOtherWork() {
    return this.unfinished.length + this.#ties.size > 0;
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
    const victim = tokenOf(pending.victim);
    if (victim && !(job.kind === "robbery" && job.body.isReview)) await liftDenials(world, [victim]);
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
    for (const pending of [...this.#unanswered().filter(isSearch), ...this.ties])
      if (!pending.failure) pending.refresh();
  }

  /** Carry out or dismiss the robberies that need no GM. They start one at a time, as each may lock two actors. */
  #answerSearches() {
    const { world, ledger, chores } = this.#context;
    if (world.isStale) return;
    for (const pending of this.#unanswered()) {
      const job = this.#automatic(pending);
      if (job && ledger.isFree(job.locks)) return chores.run([[pending.id, () => this.#runner.start(job)]]);
    }
  }

  #screenNew() {
    for (const pending of this.#unanswered().filter((each) => !this.#screening.has(each))) {
      this.#screening.set(pending, "screening");
      this.#screen(pending)
        .catch(report)
        .then((isHandled) => {
          this.#screening.set(pending, "screened");
          if (!isHandled && this.waiting.includes(pending)) this.onArrival();
          this.#context.changes.announce();
        });
    }
  }

  /**
   * Deal with a blow that needs no GM: a forged one, or a routine one if the settings let those through.
   * Every GM's tab works this out, but only the leader acts. A search is only read here, for `#answerSearches`.
   * @param {Waiting} pending
   * @returns {Promise<boolean>} Whether it is dealt with.
   */
  async #screen(pending) {
    if (this.#context.world.isStale) return false;
    if (isSearch(pending)) return pending.refresh().then(() => false);
    if (pending.isForged)
      return !(await this.#isLeader()) || this.#start(pending, pending.dismissal("not_owner"));
    if (!game.settings.get(ID, "autoApprove") || !pending.creator) return false;
    const routinePrompt = () => (pending.prompt?.routine && !pending.search ? pending.prompt : null);
    await pending.refresh();
    const seen = routinePrompt();
    if (!seen) return false;
    if (!(await this.#isLeader())) return true;
    // No GM has seen it, so it must not kill even if the victim is wounded before it lands.
    pending.spare = true;
    const job = await pending.approval(seen);
    // The approval reads the world again, and another GM may have marked or denied meanwhile.
    return job !== null && routinePrompt() !== null && this.#start(pending, job);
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
