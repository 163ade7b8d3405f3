/** Carries a claimed mugging through to a finished state. If anything fails, it stays unfinished, to be resumed. */

import { nameOf } from "../faces.mjs";
import { explain, notify, Problem, word } from "../words.mjs";
import { changed } from "./changes.mjs";
import { Claim, occupies, TakenOver } from "./claim.mjs";
import { entries, entryOf, prune } from "./ledger.mjs";
import { isUnfinished, victimOf } from "./record.mjs";
import { close, strike } from "./strike.mjs";
import { takeBack } from "./undo.mjs";
import { endKnockout } from "./wake.mjs";

/** @import { Mugging, Status } from "./record.mjs" */

/** @type {Partial<Record<Status, (claim: Claim, givingUp: boolean) => Promise<void>>>} */
const WORK = { striking: strike, closing: close, undoing: takeBack, waking: endKnockout };

/** The ids of the muggings that this tab is at work on. */
const running = new Set();

/** The ids of those whose work failed in this tab, and that the GM has not been shown yet. */
export const failed = new Set();

/** @param {string} id */
export function isRunning(id) {
  return running.has(id);
}

/**
 * Claim, and then work in the background.
 * @param {string} id
 * @param {() => Promise<Claim | null>} getClaim
 * @param {boolean} [givingUp]
 * @returns {Promise<boolean>} Whether this tab got the claim.
 */
async function begin(id, getClaim, givingUp = false) {
  if (running.has(id)) return false;
  running.add(id);
  const end = () => {
    running.delete(id);
    changed();
  };
  let claim = null;
  try {
    claim = await getClaim();
  } catch (error) {
    if (!(error instanceof TakenOver)) throw error;
  } finally {
    if (claim) work(claim, givingUp).finally(end);
    else end();
  }
  return claim !== null;
}

/**
 * @param {Claim} claim
 * @param {boolean} givingUp
 */
async function work(claim, givingUp) {
  try {
    await WORK[claim.mugging.status]?.(claim, givingUp);
    await prune();
  } catch (error) {
    if (!claim.isCurrent) return;
    failed.add(claim.mugging.id);
    notify("error", word("desk.interrupted", { cause: explain(error) }));
  }
}

/** @param {Omit<Mugging, "seq" | "nonce" | "gm">} draft */
export function start(draft) {
  return begin(draft.id, () => Claim.open(draft));
}

/**
 * @param {import("./ledger.mjs").Entry} entry
 * @param {Partial<Mugging>} changes With the status that says what is to be done.
 */
export function carryOn(entry, changes) {
  return begin(entry.mugging.id, () => Claim.takeOver(entry, changes));
}

/**
 * @param {string} id
 * @param {{givingUp?: boolean}} [options]
 */
export async function resume(id, { givingUp = false } = {}) {
  const entry = entryOf(id);
  if (entry && isUnfinished(entry.mugging)) await begin(id, () => Claim.takeOver(entry), givingUp);
}

/** @param {string} id */
export async function undo(id) {
  const entry = entryOf(id);
  if (!entry?.mugging.writes) throw new Problem("not_in_ledger");
  const { mugging } = entry;
  if (["undoing", "undone"].includes(mugging.status)) return;
  if (!victimOf(mugging)) throw new Problem("token_gone");
  assertFree(mugging);
  await carryOn(entry, { status: "undoing" });
}

/** @param {Pick<Mugging, "lane" | "cast">} wanted */
export function assertFree(wanted) {
  if (entries().some(({ mugging }) => occupies(mugging, wanted))) {
    throw new Problem("victim_busy", { name: nameOf(wanted.cast.victim) });
  }
}
