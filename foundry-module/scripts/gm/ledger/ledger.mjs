/** The ledger: a journal entry that only GMs can edit, with a page for each record. */

import { flag, flagged } from "../../foundry/flags.mjs";
import { lastWriter } from "../../foundry/users.mjs";
import { Problem, word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";
import { victimOf } from "../../model/parties.mjs";
import { onWrite } from "../tab/changes.mjs";
import { effectsOf, isBonds, isKnockout } from "../world/effects.mjs";
import { precedentsIn } from "./precedents.mjs";
import {
  followUpRequest,
  holdsAny,
  isBlow,
  isConfirmed,
  isLifted,
  isUnfinished,
  recordOn,
} from "./record.mjs";

/**
 * @import { ChangeFeed } from "../tab/changes.mjs"
 * @import { World } from "../world/world.mjs"
 * @import { BlowRecord, Kind, LedgerRecord } from "./record.mjs"
 * @typedef {{page: JournalEntryPage, record: LedgerRecord}} RecordOnPage
 */

/** How many finished muggings and robberies can still be undone. Older ones are deleted in batches. */
const KEPT = 200;
const BATCH = 50;

export class Ledger {
  /** @type {JournalEntry.Stored[]} Two tabs may each make one. All are read, and new pages go in the first. */
  #journals = findJournals();
  #world;

  /**
   * @param {World} world
   * @param {ChangeFeed} changes
   */
  constructor(world, changes) {
    this.#world = world;
    onWrite(["JournalEntry"], (journal) => {
      if (!flag(journal, "ledger")) return;
      this.#journals = findJournals();
      changes.announce();
    });
    onWrite(["JournalEntryPage"], (page) => flag(page.parent, "ledger") && changes.announce());
  }

  get exists() {
    return this.#journals.length > 0;
  }

  /** @returns {Promise<JournalEntry.Stored>} The journal entry that new pages go in. It is made if need be. */
  async open() {
    const name = word("ledger.name");
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
    await this.#world.once(
      name,
      () => JournalEntry.implementation.create({ name, ownership, ...flagged("ledger", {}) }),
      () => this.exists,
    );
    return this.#journals[0];
  }

  /** @returns {RecordOnPage[]} Every page, by number. Of two with one number, the confirmed page comes last. */
  pages() {
    return this.#journals
      .flatMap((journal) => journal.pages.contents)
      .flatMap((page) => {
        const record = recordOn(page);
        return record && !isWrittenByPlayer(page) ? { page, record } : [];
      })
      .sort(({ record: a }, { record: b }) => a.number - b.number || a.revision - b.revision);
  }

  /**
   * @param {string} id A job's id.
   * @returns {RecordOnPage[]} Oldest first. A job has more than one page only while a tab takes it over.
   */
  pagesOf(id) {
    return this.pages().filter(({ record }) => record.id === id);
  }

  /** @returns {LedgerRecord[]} The latest record of each job, oldest job first. */
  records() {
    const latest = new Map(this.pages().map(({ record }) => [record.id, record]));
    return [...latest.values()].sort((a, b) => a.created - b.created);
  }

  /**
   * @template {Kind} K
   * @param {K} kind
   */
  recordsOf(kind) {
    return /** @type {LedgerRecord<K>[]} */ (this.records().filter((record) => record.kind === kind));
  }

  /**
   * @param {string} id
   * @returns {LedgerRecord | undefined} The job's latest record.
   */
  record(id) {
    return this.pagesOf(id).at(-1)?.record;
  }

  /**
   * @param {string} id A mugging's id.
   * @returns {BlowRecord | undefined}
   */
  blow(id) {
    const record = this.record(id);
    return isBlow(record) ? record : undefined;
  }

  /**
   * The record as it was last saved. An unconfirmed page is passed over: it holds only what its tab knew when it
   * made the claim, which may be out of date.
   * @template {LedgerRecord} R
   * @param {R} record
   */
  lastSaved({ id }) {
    return /** @type {R | undefined} */ (
      this.pagesOf(id).findLast(({ record }) => isConfirmed(record))?.record
    );
  }

  /**
   * Whether a blow's victim has been spared instead.
   * @param {string} id The blow's.
   */
  isReplaced(id) {
    return this.recordsOf("sparing").some(({ body }) => body.replaces === id && body.writes);
  }

  /**
   * @param {string} muggingId
   * @param {string} actorUuid Its victim's, or that of a copy of the victim.
   * @returns The attempts to end that knockout, oldest first.
   */
  wakingsOf(muggingId, actorUuid) {
    return this.recordsOf("waking").filter(
      ({ body }) => body.mugging === muggingId && body.victimActorUuid === actorUuid,
    );
  }

  /**
   * Whether a knockout has been lifted.
   * @param {string} muggingId
   * @param {string} actorUuid
   */
  hasWoken(muggingId, actorUuid) {
    const blow = this.blow(muggingId)?.body;
    if (blow?.woke && blow.victimActorUuid === actorUuid) return true;
    return this.wakingsOf(muggingId, actorUuid).some(({ body }) => isLifted(body.ending));
  }

  /**
   * Whether no unfinished job holds any of these locks.
   * @param {string[]} locks
   */
  isFree(locks) {
    return !this.records().some((record) => holdsAny(record, locks));
  }

  /** @param {string[]} locks */
  assertFree(locks) {
    const other = this.records().find((record) => holdsAny(record, locks));
    if (other) throw new Problem("victim_busy", { name: nameOf(other.body.cast.victim) });
  }

  /**
   * Change the record on a page. It is no error if another tab has taken the job over and deleted the page.
   * @param {JournalEntryPage} page
   * @param {object} changes For a page in an older format, they must be the whole record.
   */
  async update(page, changes) {
    try {
      await this.#world.write(() => page.update(flagged("mugging", changes)));
    } catch (error) {
      if (this.#has(page)) throw error;
    }
  }

  /** @param {{page: JournalEntryPage}[]} pages */
  async delete(pages) {
    for (const journal of this.#journals) {
      const left = () =>
        pages.flatMap(({ page }) => (page.parent === journal && this.#has(page) ? String(page.id) : []));
      // If another tab deletes one of them first, the server refuses the whole batch.
      for (let ids = left(); ids.length; ids = left()) {
        await this.#world.once(
          journal.name,
          () => journal.deleteEmbeddedDocuments("JournalEntryPage", ids),
          () => left().length < ids.length,
        );
      }
    }
  }

  /** Delete the oldest finished records, but for those that are still needed. */
  async prune() {
    const finished = this.records().filter((record) => !isUnfinished(record));
    const counted = finished.filter(countsAsKept);
    if (counted.length <= KEPT + BATCH) return;
    const old = finished.slice(0, finished.indexOf(counted[counted.length - KEPT]));
    const ids = new Set(old.filter((record) => !isNeeded(record)).map(({ id }) => id));
    for (const { id, actor } of precedentsIn(finished)) if (fromUuidSync(actor)) ids.delete(id);
    // A takedown's robbery stays as long as its blow does, or it would seem to be still due.
    const kept = new Set(this.records().flatMap(({ id }) => (ids.has(id) ? [] : followUpRequest(id))));
    for (const { id, request } of old) if (kept.has(request)) ids.delete(id);
    await this.delete(this.pages().filter(({ record }) => ids.has(record.id)));
  }

  /**
   * Whether this very page is still there. Its id is not enough, as a deleted page's id can be used again.
   * @param {JournalEntryPage} page
   */
  #has(page) {
    return this.#journals.some((journal) => journal.pages.get(String(page.id)) === page);
  }
}

/** @returns {JournalEntry.Stored[]} Lowest id first. One that a player has written, or could write, is ignored. */
function findJournals() {
  const isOurs = (/** @type {JournalEntry} */ journal) =>
    Boolean(flag(journal, "ledger")) &&
    !isWrittenByPlayer(journal) &&
    !game.users.some((user) => !user.isGM && journal.testUserPermission(user, "OWNER"));
  return game.journal.filter(isOurs).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** @param {JournalEntry | JournalEntryPage} document */
function isWrittenByPlayer(document) {
  return lastWriter(document)?.isGM === false;
}

/**
 * Blows, sparings, dismissed blows and robberies with loot count towards `KEPT`.
 * @param {LedgerRecord} record
 */
function countsAsKept(record) {
  if (record.kind === "robbery") return record.body.loot !== null;
  return record.kind === "dismissal" ? record.body.asked === "blow" : isBlow(record);
}

/**
 * Whether its victim is still out, tied up, or to be told of a loss.
 * @param {LedgerRecord} record
 */
function isNeeded(record) {
  if (record.kind === "robbery") return record.body.untold;
  const victim = victimOf(record.body);
  return (
    victim !== null && effectsOf(victim, record.id, (each) => isKnockout(each) || isBonds(each)).length > 0
  );
}
