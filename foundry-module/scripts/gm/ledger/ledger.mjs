/** The ledger: a journal entry that only GMs can edit, with a page for each mugging. */

import { amended, flag, flagged, lastWriter } from "../../foundry/documents.mjs";
import { word } from "../../foundry/words.mjs";
import { changed, onWrite } from "../changes.mjs";
import { effectsOf, isBonds, isKnockout } from "../world/effects.mjs";
import { once, write } from "../world/writing.mjs";
import { isUnfinished, isWaking, recordOn, victimOf } from "./record.mjs";

/**
 * @import { Mugging } from "./record.mjs"
 * @typedef {{page: JournalEntryPage, mugging: Mugging}} Entry
 */

/** How many finished muggings and robberies can still be undone. Older ones are deleted in batches. */
const KEPT = 200;
const BATCH = 50;

/** @type {JournalEntry.Stored[]} Lowest id first. */
let books = [];

export function watchLedger() {
  const refresh = () => {
    books = game.journal.filter(isLedger).sort((a, b) => (a.id < b.id ? -1 : 1));
  };
  refresh();
  onWrite(["JournalEntry"], (journal) => {
    if (!flag(journal, "ledger")) return;
    refresh();
    changed();
  });
  onWrite(["JournalEntryPage"], (page) => flag(page.parent, "ledger") && changed());
}

/** @param {JournalEntry} journal */
function isLedger(journal) {
  if (!flag(journal, "ledger") || isPlayers(journal)) return false;
  return !game.users.some((user) => !user.isGM && journal.testUserPermission(user, "OWNER"));
}

/** @param {JournalEntry | JournalEntryPage} document */
function isPlayers(document) {
  return lastWriter(document)?.isGM === false;
}

/** @returns {JournalEntry.Stored | undefined} The ledger that new pages go in. Two tabs may each make one. */
export function currentBook() {
  return books[0];
}

/** @returns {Promise<JournalEntry.Stored>} */
export async function openBook() {
  const name = word("ledger.name");
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
  await once(
    name,
    () => JournalEntry.implementation.create({ name, ownership, ...flagged("ledger", {}) }),
    () => books.length > 0,
  );
  return books[0];
}

/** @returns {Entry[]} Every page, by number. If two ledgers use one number, the confirmed page comes last. */
export function allEntries() {
  return books
    .flatMap((book) => book.pages.contents)
    .flatMap((page) => {
      const mugging = recordOn(page);
      return mugging && !isPlayers(page) ? { page, mugging } : [];
    })
    .sort(({ mugging: a }, { mugging: b }) => a.seq - b.seq || a.revision - b.revision);
}

/** @returns {Entry[]} The latest page of each mugging, oldest mugging first. */
export function entries() {
  const latest = new Map(allEntries().map((entry) => [entry.mugging.id, entry]));
  return [...latest.values()].sort((a, b) => a.mugging.created - b.mugging.created);
}

/** @returns {Mugging[]} The latest record of each mugging, oldest mugging first. */
export const records = () => entries().map(({ mugging }) => mugging);

/**
 * @param {string} id A mugging's id.
 * @returns {Entry[]} Its pages, oldest first.
 */
export function pagesOf(id) {
  return allEntries().filter(({ mugging }) => mugging.id === id);
}

/**
 * @param {string} id
 * @returns {Entry | undefined}
 */
export function entryOf(id) {
  return pagesOf(id).at(-1);
}

/**
 * A page that is not yet confirmed holds only what its tab knew when it made the claim, which may be out of date.
 * @param {string} id
 * @returns {Mugging | undefined} The record as it was last saved.
 */
export function lastSaved(id) {
  return pagesOf(id).findLast(({ mugging }) => mugging.revision > 0)?.mugging;
}

/**
 * @param {string} id A mugging's id.
 * @returns {boolean} Whether its victim has been spared instead.
 */
export function isReplaced(id) {
  return entries().some(({ mugging }) => mugging.replaces === id && mugging.writes);
}

/**
 * @param {string} id A mugging's id.
 * @param {string} lane Its victim's actor's UUID, or that of a copy.
 * @returns {Mugging[]} The attempts to end that knockout, oldest first.
 */
export function wakingsOf(id, lane) {
  return records().filter(
    (each) => each.about === id && each.lane === lane && (each.status === "waking" || each.news),
  );
}

/** @param {Pick<Mugging, "id" | "lane">} mugging Whether its knockout has been lifted. */
export function hasWoken({ id, lane }) {
  return wakingsOf(id, lane).some(({ news }) => news === "wakes" || news === "kept_under");
}

/**
 * Whether this very page is still there. Its id is not enough, as a deleted page's id can be used again.
 * @param {JournalEntryPage} page
 */
function exists(page) {
  return books.some((book) => book.pages.get(String(page.id)) === page);
}

/**
 * Change a page. It is no error if another tab has taken the mugging over and deleted the page.
 * @param {JournalEntryPage} page
 * @param {object} changes
 */
export async function amend(page, changes) {
  try {
    await write(() => page.update(amended("mugging", changes)));
  } catch (error) {
    if (exists(page)) throw error;
  }
}

/** @param {{page: JournalEntryPage}[]} doomed */
export async function removePages(doomed) {
  for (const book of books) {
    const left = () =>
      doomed.flatMap(({ page }) => (page.parent === book && exists(page) ? String(page.id) : []));
    // If another tab deletes one of them first, the server refuses the whole batch.
    for (let ids = left(); ids.length; ids = left()) {
      await once(
        book.name,
        () => book.deleteEmbeddedDocuments("JournalEntryPage", ids),
        () => left().length < ids.length,
      );
    }
  }
}

/** Forget the oldest finished work, except where the victim is still out, tied up, or to be told of a loss. */
export async function prune() {
  const finished = records().filter((mugging) => !isUnfinished(mugging));
  const muggings = finished.filter((each) => !isWaking(each) && (!each.robbery || each.robbery.loot));
  if (muggings.length <= KEPT + BATCH) return;
  const holdsVictim = (/** @type {Mugging} */ mugging) => {
    const actor = victimOf(mugging);
    return actor && effectsOf(actor, mugging.id, (effect) => isKnockout(effect) || isBonds(effect)).length;
  };
  const old = finished.slice(0, finished.indexOf(muggings[muggings.length - KEPT]));
  const ids = new Set(
    old.filter((mugging) => !holdsVictim(mugging) && !mugging.robbery?.untold).map(({ id }) => id),
  );
  await removePages(allEntries().filter(({ mugging }) => ids.has(mugging.id)));
}
