/** Does the work on a claimed mugging. If anything fails, it stays unfinished and can be resumed. */

import { isStale } from "../../connection.mjs";
import { nameOf } from "../../faces.mjs";
import { explain, notify, Problem, report, word } from "../../words.mjs";
import { changed, onChange } from "../changes.mjs";
import { Claim, TakenOver } from "../ledger/claim.mjs";
import { entries, entryOf, isReplaced, prune } from "../ledger/ledger.mjs";
import { isTakenBack, isUnfinished, occupies, victimOf } from "../ledger/record.mjs";
import { shareWork } from "../tabs.mjs";
import { assertFresh } from "../world/writing.mjs";
import { awaited } from "./players.mjs";
import { close, retract, strike } from "./strike.mjs";
import { takeBack } from "./undo.mjs";
import { endKnockout } from "./wake.mjs";

/** @import { Draft, Mugging, Stage } from "../ledger/record.mjs" */

/** @type {Partial<Record<Stage, (claim: Claim) => Promise<void>>>} */
const WORK = { striking: strike, closing: close, undoing: takeBack, waking: endKnockout };

/** The ids of the muggings that this tab is at work on. */
const running = new Set();

/** The ids of the muggings that failed in this tab, until the prompt has opened to show them. */
export const failed = new Set();

/** The same, until there is a reason to try them again. */
export const stalled = new Set();

const share = () => shareWork([...running].map((id) => ({ id, ask: awaited(id) ?? null })));
onChange(share);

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
  share();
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
    if (claim) work(claim, givingUp).catch(report).finally(end);
    else end();
  }
  return claim !== null;
}

/**
 * @param {Claim} claim
 * @param {boolean} givingUp
 */
async function work(claim, givingUp) {
  const { id, status } = claim.mugging;
  claim.givingUp = givingUp;
  try {
    await WORK[status]?.(claim);
  } catch (error) {
    if (isStale()) return;
    if (!entryOf(id)) throw new Problem("ledger_gone");
    if (claim.isCurrent) {
      failed.add(id);
      stalled.add(id);
      notify("error", word("desk.interrupted", { cause: explain(error) }));
    } else if (status === "striking") await retract(id);
    return;
  }
  if (claim.skipped.length)
    notify("warn", word("desk.skipped", { steps: [...new Set(claim.skipped)].join(" ") }), {
      permanent: true,
    });
  await prune();
}

/** @param {Draft} draft */
export function start(draft) {
  return begin(draft.id, () => Claim.open(draft));
}

/**
 * @param {string} id
 * @param {{givingUp?: boolean}} [options]
 */
export async function resume(id, { givingUp = false } = {}) {
  const mugging = entryOf(id)?.mugging;
  if (mugging && isUnfinished(mugging)) await begin(id, () => Claim.takeOver(mugging), givingUp);
}

/** @param {string} id */
export async function undo(id) {
  assertFresh();
  const mugging = entryOf(id)?.mugging;
  if (!mugging?.writes) throw new Problem("not_in_ledger");
  if (mugging.status === "undone" || isReplaced(id) || (isTakenBack(mugging) && isRunning(id))) return;
  if (!victimOf(mugging)) throw new Problem("token_gone");
  assertFree(mugging);
  if (await begin(id, () => Claim.takeOver(mugging, "undoing"))) return;
  const now = entryOf(id)?.mugging;
  if (now && !isTakenBack(now)) throw new Problem("overtaken", { name: nameOf(now.cast.victim) });
}

/** @param {{lane: string}} wanted */
export function isFree(wanted) {
  return !entries().some(({ mugging }) => occupies(mugging, wanted));
}

/** @param {Pick<Mugging, "lane" | "cast">} wanted */
export function assertFree(wanted) {
  if (!isFree(wanted)) throw new Problem("victim_busy", { name: nameOf(wanted.cast.victim) });
}
