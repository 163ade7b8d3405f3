/**
 * A claim is a lock, which lets only one tab act on a victim at a time. A tab claims a job by creating a ledger
 * page. The page's id comes from the job's first lock and the next free number, and the server refuses a second
 * page with that id.
 *
 * A tab's view of the world may be out of date when it creates the page. By the time the server answers, the tab
 * has seen every earlier change. If another job turns out to hold the request or one of the locks, the tab deletes
 * its page. Otherwise its first save confirms the page, and that comes before any other write.
 *
 * No claim times out. A tab that claims the next number for the same job takes that job over, and the earlier tab
 * stops at its next step. An unconfirmed page is checked again when it is taken over: its tab may have closed
 * before it could delete the page.
 *
 * A job of one write can have a short claim, whose page is never saved. That write's receipt confirms it, and the
 * deletion of its request ends it. A save or a takeover makes it an ordinary claim.
 */

import { flagged } from "../../foundry/flags.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";
import { derivedId } from "../world/ids.mjs";
import { vetoed } from "../world/world.mjs";
import { holdsAny, isConfirmed, isUnfinished, recordOn } from "./record.mjs";

/**
 * @import { World } from "../world/world.mjs"
 * @import { Ledger } from "./ledger.mjs"
 * @import { Bodies, Draft, JobHeader, Kind, LedgerRecord, Stage } from "./record.mjs"
 * @typedef {{ledger: Ledger, world: World}} Stores The part of a job's context that a claim needs.
 */

/** Another tab has taken the job over, and will finish it. */
export class TakenOver extends Error {}

/** @template {Kind} [K=Kind] */
export class Claim {
  /** @type {LedgerRecord<K>} As last saved. */
  record;

  /** Whether the GM clicked Give up. A step that fails is then skipped. */
  givingUp = false;

  /** @type {string[]} For each step that was skipped, what the GM must now do by hand. */
  skipped = [];

  /** @type {PromiseWithResolvers<void>} */
  #firstSave = Promise.withResolvers();

  #ledger;
  #world;
  #page;

  /**
   * @param {Stores} context
   * @param {JournalEntryPage} page
   * @param {LedgerRecord<K>} record
   */
  constructor({ ledger, world }, page, record) {
    this.#ledger = ledger;
    this.#world = world;
    this.#page = page;
    this.record = structuredClone(record);
  }

  /**
   * Claim a new job. The page is left for the job's first save to confirm, which saves a round trip.
   * @param {Stores} context
   * @param {Draft} draft
   * @returns {Promise<Claim | null>} Null if another job has the request or one of the locks.
   */
  static async open(context, draft) {
    const isRefused = () => isContested(context.ledger, draft, { request: true });
    while (!isRefused()) {
      const claim = await Claim.#createPage(context, draft);
      if (claim) return isRefused() ? claim.#withdraw([]) : claim;
    }
    return null;
  }

  /**
   * Take over a job that is in the ledger.
   * @param {Stores} context
   * @param {LedgerRecord} record
   * @param {Stage} [stage] The work to begin. By default the unfinished work goes on.
   * @returns {Promise<Claim | null>} Null if another tab got there first.
   */
  static async takeOver(context, record, stage = record.stage) {
    const claim = await Claim.#createPage(context, { ...record, stage, requestTime: null });
    return claim ? claim.#confirm() : null;
  }

  /**
   * @param {Stores} context
   * @param {Draft} draft
   * @returns {Promise<Claim | null>} Unconfirmed, or null if another tab took the number.
   */
  static async #createPage(context, draft) {
    const { ledger, world } = context;
    world.assertFresh();
    const journal = await ledger.open();
    const [lock] = draft.locks;
    const taken = ledger.pages().flatMap(({ record }) => (record.locks[0] === lock ? record.number : []));
    let number = Math.max(0, ...taken) + 1;
    // A page that this release cannot read still holds its id.
    while (journal.pages.has(derivedId(lock, number))) number += 1;
    const [_id, nonce, { cast }] = [derivedId(lock, number), foundry.utils.randomID(), draft.body];
    const data = {
      _id,
      name: word("ledger.page", { thief: nameOf(cast.thief), victim: nameOf(cast.victim) }),
      type: "text",
      ...flagged("mugging", { ...draft, number, nonce, gm: game.user.id, revision: 0 }),
    };
    await world.once(
      journal.name,
      () => journal.createEmbeddedDocuments("JournalEntryPage", [data], { keepId: true }),
      () => journal.pages.has(_id),
    );
    const page = journal.pages.get(_id);
    const record = page && recordOn(page);
    return page && record?.nonce === nonce ? new Claim(context, page, record) : null;
  }

  /**
   * Finish a takeover: go on from the job's last save, which this tab may only now have seen.
   * @returns {Promise<this | null>}
   */
  async #confirm() {
    const { id, number, nonce, gm, stage } = this.record;
    const others = this.#ledger.pagesOf(id).filter(({ page }) => page !== this.#page);
    if (others.some(({ record }) => record.number >= number)) return this.#withdraw([]);

    const last = others.findLast(({ record }) => isConfirmed(record))?.record;
    // Undo can begin only on a job that is done. In any other case the job goes on from where it is.
    const mayUndo = last?.stage === "done" && stage === "undoing";
    const record = last ? { ...last, stage: mayUndo ? stage : last.stage } : this.record;
    const needsLocks = isUnfinished(record) && !(last && isUnfinished(last));
    if (needsLocks && isContested(this.#ledger, record, { request: !last }))
      return this.#withdraw(others.filter((other) => !isConfirmed(other.record)));

    await this.#store({ ...structuredClone(record), number, nonce, gm });
    await this.#ledger.delete(others);
    return this;
  }

  /** @param {{page: JournalEntryPage}[]} others Pages to delete along with this one. */
  async #withdraw(others) {
    await this.#ledger.delete([...others, { page: this.#page }]);
    return null;
  }

  /** @returns {Bodies[K]} */
  get body() {
    return this.record.body;
  }

  get isShort() {
    return Boolean(this.record.requestTime);
  }

  /** Whether no other tab has taken the job over, and a short claim has not ended with its request. */
  get isCurrent() {
    const latest = this.#ledger.record(this.record.id);
    return latest?.nonce === this.record.nonce && (!latest.requestTime || isUnfinished(latest));
  }

  /** Resolves at the first save. */
  get confirmed() {
    return this.#firstSave.promise;
  }

  /** Throw if another tab has taken the job over, or may have done so unseen. Call this before each step. */
  check() {
    this.#world.assertFresh();
    if (!this.isCurrent) throw new TakenOver();
  }

  /** Confirm the claim if it needs a save for that, and check it. */
  async readyToWrite() {
    if (!this.record.revision && !this.isShort) await this.save({});
    this.check();
  }

  /**
   * Make one write, if this tab still has the claim. When giving up, a write that fails is skipped.
   * @param {() => Promise<unknown>} write
   * @param {string} byHand What the GM must do if it is skipped.
   */
  async step(write, byHand) {
    await this.readyToWrite();
    try {
      await write();
    } catch (error) {
      if (!this.givingUp) throw error;
      this.skipped.push(byHand);
    }
  }

  /**
   * Save changes to the body on the page, where any tab that takes over will see them.
   * @param {Partial<Bodies[K]>} changes
   * @param {Stage} [stage] The stage to move on to.
   */
  save(changes, stage = this.record.stage) {
    return this.#store({ stage, body: changes });
  }

  /** @param {Partial<JobHeader> & {body: object, [header: string]: unknown}} changes */
  async #store(changes) {
    this.check();
    const revision = this.record.revision + 1;
    const header = { revision, requestTime: null };
    await this.#ledger.update(this.#page, { ...changes, ...header });
    this.check();
    if (recordOn(this.#page)?.revision !== revision) throw vetoed(word("ledger.name"));
    this.record = { ...this.record, ...changes, body: { ...this.body, ...changes.body }, ...header };
    this.#firstSave.resolve();
  }
}

/**
 * Whether another job holds one of this job's locks. With `request`, also whether one answers the same request.
 * @param {Ledger} ledger
 * @param {JobHeader} job
 * @param {{request: boolean}} also
 */
function isContested(ledger, job, { request }) {
  const others = ledger.records().filter(({ id }) => id !== job.id);
  return others.some((other) => holdsAny(other, job.locks) || (request && other.request === job.request));
}
