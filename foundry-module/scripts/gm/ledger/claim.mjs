/**
 * Makes sure that only one tab acts on a victim at a time. A tab claims the victim by creating a ledger page.
 * The page's id comes from the victim and the next free number, and the server refuses a second page with that
 * id. There are no timeouts: a tab that claims the next number for the same mugging takes it over, and the
 * earlier tab stops at its next step. A robbery also claims its thief. If two pages claim one actor, the
 * tab that made the later page deletes it.
 *
 * A tab's view of the world may be out of date when it creates the page. By the time the server answers, the tab
 * has seen every earlier change, so it then keeps the page or deletes it. Its first save confirms the page, and
 * comes before any other write. An unconfirmed page is shown as unfinished, but is checked again before it is acted
 * on: its tab may have closed before it could delete the page.
 */

import { flagged } from "../../foundry/documents.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";
import { derivedId } from "../world/ids.mjs";
import { assertFresh, once, vetoed } from "../world/writing.mjs";
import { allEntries, amend, entries, entryOf, openBook, pagesOf, removePages } from "./ledger.mjs";
import { isUnfinished, nextStage, occupies, recordOn } from "./record.mjs";

/** @import { Draft, Mugging, Stage } from "./record.mjs" */

/** Another tab has taken the mugging over, and will finish it. */
export class TakenOver extends Error {}

export class Claim {
  #page;

  /** @type {Mugging} As last saved. */
  mugging;

  /** Whether the GM clicked Give up. A step that fails is then skipped. */
  givingUp = false;

  /** @type {string[]} For each step that was skipped, what the GM must now do by hand. */
  skipped = [];

  /** @type {PromiseWithResolvers<void>} */
  #firstSave = Promise.withResolvers();

  /**
   * @param {JournalEntryPage} page
   * @param {Mugging} mugging
   */
  constructor(page, mugging) {
    this.#page = page;
    this.mugging = structuredClone(mugging);
  }

  /**
   * Claim a request. The page is left for the work's first save to confirm, which saves a round trip.
   * @param {Draft} draft
   * @returns {Promise<Claim | null>} Null if the request or the victim is already claimed.
   */
  static async open(draft) {
    while (!isContested(draft, { request: true })) {
      const claim = await Claim.#stake(draft);
      if (claim) return isContested(draft, { request: true }) ? claim.#withdraw([]) : claim;
    }
    return null;
  }

  /**
   * Take over a mugging that is in the ledger.
   * @param {Mugging} mugging
   * @param {Stage} [status] The work to begin. By default the unfinished work goes on.
   * @returns {Promise<Claim | null>} Null if another tab got there first.
   */
  static async takeOver(mugging, status = mugging.status) {
    const claim = await Claim.#stake({ ...mugging, status });
    return claim ? claim.#confirm() : null;
  }

  /**
   * @param {Draft} draft
   * @returns {Promise<Claim | null>} Unconfirmed, or null if another tab took the number.
   */
  static async #stake(draft) {
    assertFresh();
    const book = await openBook();
    let seq = lastNumber(draft.lane) + 1;
    // A page that this release cannot read still holds its id.
    while (book.pages.has(derivedId(draft.lane, seq))) seq += 1;
    const [_id, nonce] = [derivedId(draft.lane, seq), foundry.utils.randomID()];
    const data = {
      _id,
      name: word("ledger.page", { thief: nameOf(draft.cast.thief), victim: nameOf(draft.cast.victim) }),
      type: "text",
      ...flagged("mugging", { ...draft, seq, nonce, gm: game.user.id, revision: 0 }),
    };
    await once(
      book.name,
      () => book.createEmbeddedDocuments("JournalEntryPage", [data], { keepId: true }),
      () => book.pages.has(_id),
    );
    const page = book.pages.get(_id);
    const mugging = page && recordOn(page);
    return page && mugging?.nonce === nonce ? new Claim(page, mugging) : null;
  }

  /** @returns {Promise<Claim | null>} */
  async #confirm() {
    const { id, seq, nonce, gm, status } = this.mugging;
    const others = pagesOf(id).filter(({ page }) => page !== this.#page);
    if (others.some(({ mugging }) => mugging.seq >= seq)) return this.#withdraw([]);

    const last = others.findLast(({ mugging }) => mugging.revision > 0)?.mugging;
    const record = last ? { ...last, status: nextStage(last.status, status) } : this.mugging;
    const takesLane = isUnfinished(record) && !(last && isUnfinished(last));
    if (takesLane && isContested(record, { request: !last }))
      return this.#withdraw(others.filter(({ mugging }) => mugging.revision === 0));

    await this.save({ ...structuredClone(record), seq, nonce, gm });
    await removePages(others);
    return this;
  }

  /** @param {{page: JournalEntryPage}[]} others */
  async #withdraw(others) {
    await removePages([...others, { page: this.#page }]);
    return null;
  }

  get isCurrent() {
    return entryOf(this.mugging.id)?.mugging.nonce === this.mugging.nonce;
  }

  /** Resolves at the first save. */
  get confirmed() {
    return this.#firstSave.promise;
  }

  /** Throw if another tab has taken the mugging over, or may have done so unseen. Call this before each step. */
  check() {
    assertFresh();
    if (!this.isCurrent) throw new TakenOver();
  }

  /**
   * Make one write, if this tab still has the claim. When giving up, a write that fails is skipped.
   * @param {() => Promise<unknown>} write
   * @param {string} byHand What the GM must do if it is skipped.
   */
  async step(write, byHand) {
    if (!this.mugging.revision) await this.save({});
    this.check();
    try {
      await write();
    } catch (error) {
      if (!this.givingUp) throw error;
      this.skipped.push(byHand);
    }
  }

  /**
   * Save `changes` on the page, where any tab that takes over will see them.
   * @param {Partial<Mugging>} changes
   */
  async save(changes) {
    this.check();
    const revision = this.mugging.revision + 1;
    await amend(this.#page, { ...changes, revision });
    this.check();
    if (recordOn(this.#page)?.revision !== revision) throw vetoed(word("ledger.name"));
    this.mugging = { ...this.mugging, ...changes, revision };
    this.#firstSave.resolve();
  }
}

/**
 * Whether another mugging has claimed the victim. With `request`, also whether one answers the same request.
 * @param {Draft} wanted
 * @param {{request: boolean}} also
 */
function isContested(wanted, { request }) {
  return entries().some(
    ({ mugging }) =>
      mugging.id !== wanted.id &&
      (occupies(mugging, wanted) || (request && mugging.request === wanted.request)),
  );
}

/** @param {string} lane */
function lastNumber(lane) {
  return Math.max(0, ...allEntries().map(({ mugging }) => (mugging.lane === lane ? mugging.seq : 0)));
}
