/** Does the work on a claimed mugging. If anything fails, it stays unfinished and can be resumed. */

import { isStale } from "../../foundry/connection.mjs";
import { explain, notify, Problem, report, word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";
import { changed, onChange } from "../changes.mjs";
import { Claim, TakenOver } from "../ledger/claim.mjs";
import { entries, entryOf, isReplaced, prune } from "../ledger/ledger.mjs";
import { isTakenBack, isUnfinished, occupies, victimOf } from "../ledger/record.mjs";
import { thiefOf } from "../ledger/robbery.mjs";
import { shareWork } from "../tabs.mjs";
import { assertFresh } from "../world/writing.mjs";
import { awaited } from "./blow/players.mjs";
import { close, retract, strike } from "./blow/strike.mjs";
import { takeBack } from "./blow/undo.mjs";
import { closeRobbery, rob } from "./robbery/rob.mjs";
import { giveBack } from "./robbery/undo.mjs";
import { endKnockout } from "./waking/wake.mjs";

/** @import { Draft, Lanes, Stage } from "../ledger/record.mjs" */

/** @type {Partial<Record<Stage, (claim: Claim) => Promise<void>>>} */
const WORK = { striking: strike, closing: close, undoing: takeBack, waking: endKnockout };

/** @type {typeof WORK} */
const ROBBERY_WORK = { robbing: rob, closing: closeRobbery, undoing: giveBack };

/** @type {Map<string, Promise<void>>} The muggings that this tab is at work on, and when that work ends. */
const running = new Map();

/** The ids of the muggings that failed in this tab, until the prompt has opened to show them. */
export const failed = new Set();

/** The ids of muggings and the keys of chores that failed. They wait until there is a reason to retry. */
export const stalled = new Set();

const share = () => shareWork([...running.keys()].map((id) => ({ id, ask: awaited(id) ?? null })));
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
  const { promise, resolve } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
  running.set(id, promise);
  share();
  const end = () => {
    running.delete(id);
    resolve();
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
  const { id, status, robbery } = claim.mugging;
  claim.givingUp = givingUp;
  try {
    await (robbery ? ROBBERY_WORK : WORK)[status]?.(claim);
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
  if (!mugging?.writes && !mugging?.robbery?.loot) throw new Problem("not_in_ledger");
  if (mugging.status === "undone" || isReplaced(id) || (isTakenBack(mugging) && isRunning(id))) return;
  const { robbery } = mugging;
  if (!victimOf(mugging) || (robbery && !thiefOf({ ...mugging, robbery })))
    throw robbery ? new Problem("robbed_token_gone") : new Problem("token_gone");
  assertFree(mugging);
  if (await begin(id, () => Claim.takeOver(mugging, "undoing"))) return;
  const now = entryOf(id)?.mugging;
  if (now && !isTakenBack(now)) throw new Problem("overtaken", { name: nameOf(now.cast.victim) });
}

/** @param {string[]} ids Oldest first. They are undone newest first, each once the one before has ended. */
export async function undoAll(ids) {
  for (const id of ids.toReversed()) {
    await running.get(id);
    await undo(id);
    await running.get(id);
  }
}

/** @param {Lanes} wanted */
export function isFree(wanted) {
  return !entries().some(({ mugging }) => occupies(mugging, wanted));
}

/** @param {Lanes} wanted */
export function assertFree(wanted) {
  const other = entries().find(({ mugging }) => occupies(mugging, wanted))?.mugging;
  if (other) throw new Problem("victim_busy", { name: nameOf(other.cast.victim) });
}
