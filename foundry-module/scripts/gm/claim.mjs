/**
 * Exactly once. Creating a ledger page is the claim to act on a victim: its id derives from the victim and
 * the next number, and the server refuses a second page with that id. There are no timeouts. Whoever claims
 * the next number for the same mugging takes it over, and the earlier tab stops at its next step.
 */

import { flag, flagged } from "../documents.mjs";
import { nameOf } from "../faces.mjs";
import { word } from "../words.mjs";
import { derivedId, once } from "./ids.mjs";
import { allEntries, amend, currentBook, entries, entryOf, openBook, removePages } from "./ledger.mjs";
import { isUnfinished } from "./record.mjs";

/** @import { Mugging } from "./record.mjs" */

/** Another tab has taken the mugging over, and will finish it. */
export class TakenOver extends Error {}

export class Claim {
  #page;

  /** @type {Mugging} As last saved. */
  mugging;

  /** @param {JournalEntryPage} page */
  constructor(page) {
    this.#page = page;
    this.mugging = structuredClone(flag(page, "mugging"));
  }

  /**
   * Claim a request.
   * @param {Omit<Mugging, "seq" | "nonce" | "gm">} draft
   * @returns {Promise<Claim | null>} Null if the request or the victim is already in other hands.
   */
  static async open(draft) {
    return Claim.#claim(
      draft,
      (other) => other.id !== draft.id && (other.request === draft.request || occupies(other, draft)),
    );
  }

  /**
   * Take over a mugging that is in the ledger.
   * @param {import("./ledger.mjs").Entry} entry
   * @param {Partial<Mugging>} [changes]
   * @returns {Promise<Claim | null>} Null if another tab got there first.
   */
  static async takeOver({ page, mugging }, changes = {}) {
    const seen = structuredClone(mugging);
    const claim = await Claim.#claim({ ...seen, ...changes }, (other, ownNonce) =>
      other.id === seen.id ? other.seq > seen.seq && other.nonce !== ownNonce : occupies(other, seen),
    );
    if (!claim) return null;
    // The earlier tab may have saved a roll, or finished, just before the claim reached the server.
    const latest = flag(page, "mugging");
    if (JSON.stringify(latest) !== JSON.stringify(seen)) {
      const { seq, nonce, gm } = claim.mugging;
      await claim.save({ ...structuredClone(latest), ...changes, seq, nonce, gm });
    }
    const earlier = allEntries().filter(({ mugging: m }) => m.id === seen.id && m.seq < claim.mugging.seq);
    await removePages(earlier.map((entry) => entry.page));
    return claim;
  }

  /**
   * @param {Omit<Mugging, "seq" | "nonce" | "gm">} draft
   * @param {(other: Mugging, ownNonce: string) => boolean} isRival
   * @returns {Promise<Claim | null>}
   */
  static async #claim(draft, isRival) {
    const book = await openBook();
    const nonce = foundry.utils.randomID();
    const hasRival = () => entries().some(({ mugging }) => isRival(mugging, nonce));
    if (hasRival()) return null;

    const seq = lastNumber(draft.lane) + 1;
    const _id = derivedId(draft.lane, seq);
    const name = word("ledger.page", { thief: nameOf(draft.cast.thief), victim: nameOf(draft.cast.victim) });
    const data = {
      _id,
      name,
      type: "text",
      ...flagged("mugging", { ...draft, seq, nonce, gm: game.user.id }),
    };
    await once(
      () => book.createEmbeddedDocuments("JournalEntryPage", [data], { keepId: true }),
      () => lastNumber(draft.lane) >= seq,
    );

    const page = book.pages.get(_id);
    if (!page || flag(page, "mugging")?.nonce !== nonce) return null;
    if (!hasRival() && currentBook() === book) return new Claim(page);
    await removePages([page]);
    return Claim.#claim(draft, isRival);
  }

  get isCurrent() {
    return entryOf(this.mugging.id)?.mugging.nonce === this.mugging.nonce;
  }

  /** Call before each step. */
  check() {
    if (!this.isCurrent) throw new TakenOver();
  }

  /**
   * Once this returns, whoever takes over will see `changes`.
   * @param {Partial<Mugging>} changes
   */
  async save(changes) {
    this.check();
    await amend(this.#page, changes);
    this.check();
    this.mugging = { ...this.mugging, ...changes };
  }
}

/**
 * @param {Mugging} other
 * @param {{lane: string}} wanted
 */
export function occupies(other, { lane }) {
  return other.lane === lane && isUnfinished(other);
}

/** @param {string} lane */
function lastNumber(lane) {
  return Math.max(0, ...allEntries().map(({ mugging }) => (mugging.lane === lane ? mugging.seq : 0)));
}
