/** The ledger: a journal entry that only GMs can edit, with a page for each mugging. */

import { flag, flagged, lastWriter } from "../documents.mjs";
import { word } from "../words.mjs";
import { once } from "./ids.mjs";

/**
 * @import { Mugging } from "./record.mjs"
 * @typedef {{page: JournalEntryPage, mugging: Mugging}} Entry
 */

/** How many finished muggings can still be undone. Pruning waits for a batch more. */
const KEPT = 200;
const BATCH = 50;

/** @type {JournalEntry.Stored[]} Lowest id first. */
let books = [];

/** @param {() => void} onChange Called after any change to the ledger. */
export function watchLedger(onChange) {
  const refresh = () => {
    books = game.journal.filter(isLedger).sort((a, b) => (a.id < b.id ? -1 : 1));
  };
  refresh();
  for (const hook of /** @type {const} */ ([
    "createJournalEntry",
    "updateJournalEntry",
    "deleteJournalEntry",
  ])) {
    Hooks.on(hook, (/** @type {JournalEntry} */ journal) => {
      if (!flag(journal, "ledger")) return;
      refresh();
      onChange();
    });
  }
  for (const hook of /** @type {const} */ ([
    "createJournalEntryPage",
    "updateJournalEntryPage",
    "deleteJournalEntryPage",
  ])) {
    Hooks.on(hook, (/** @type {JournalEntryPage} */ page) => {
      if (flag(page.parent, "ledger")) onChange();
    });
  }
}

/** @param {JournalEntry} journal */
function isLedger(journal) {
  if (!flag(journal, "ledger") || lastWriter(journal)?.isGM === false) return false;
  return !game.users.some((user) => !user.isGM && journal.testUserPermission(user, "OWNER"));
}

/** @returns {JournalEntry.Stored | undefined} Where new pages go. Two tabs may each have made one. */
export function currentBook() {
  return books[0];
}

/** @returns {Promise<JournalEntry.Stored>} */
export async function openBook() {
  if (!books.length) {
    await JournalEntry.implementation.create({
      name: word("ledger.name"),
      ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE },
      ...flagged("ledger", {}),
    });
  }
  return books[0];
}

/** @returns {Entry[]} Every page, also those that a later page has taken over from. */
export function allEntries() {
  return books.flatMap((book) =>
    book.pages.map((page) => ({ page, mugging: flag(page, "mugging") })).filter(({ mugging }) => mugging),
  );
}

/** @returns {Entry[]} The latest page of each mugging, oldest mugging first. */
export function entries() {
  /** @type {Map<string, Entry>} */
  const latest = new Map();
  for (const entry of allEntries()) {
    if (entry.mugging.seq > (latest.get(entry.mugging.id)?.mugging.seq ?? 0))
      latest.set(entry.mugging.id, entry);
  }
  return [...latest.values()].sort((a, b) => a.mugging.created - b.mugging.created);
}

/**
 * @param {string} id
 * @returns {Entry | undefined}
 */
export function entryOf(id) {
  return entries().find(({ mugging }) => mugging.id === id);
}

/** @param {JournalEntryPage} page */
export function exists(page) {
  return Boolean(page.parent?.pages.has(String(page.id)));
}

/**
 * Change a page that another tab may take over, and so delete, at any moment.
 * @param {JournalEntryPage} page
 * @param {object} changes
 */
export function amend(page, changes) {
  return once(
    () => page.update(flagged("mugging", changes)),
    () => !exists(page),
  );
}

/** @param {JournalEntryPage[]} pages */
export async function removePages(pages) {
  for (const book of books) {
    const ids = pages.filter((page) => page.parent === book && exists(page)).map(({ id }) => String(id));
    if (!ids.length) continue;
    await once(
      () => book.deleteEmbeddedDocuments("JournalEntryPage", ids),
      () => ids.some((id) => !book.pages.has(id)),
    );
  }
}

/** Forget the oldest finished muggings. */
export async function prune() {
  const finished = entries().filter(({ mugging }) => ["done", "undone"].includes(mugging.status));
  if (finished.length <= KEPT + BATCH) return;
  const old = new Set(finished.slice(0, -KEPT).map(({ mugging }) => mugging.id));
  await removePages(allEntries().flatMap(({ page, mugging }) => (old.has(mugging.id) ? page : [])));
}
