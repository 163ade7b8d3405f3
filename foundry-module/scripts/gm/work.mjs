/** Starts all that a GM's tab does without a window. */

import { notify, report, word } from "../foundry/words.mjs";
import { Queue } from "./approval/queue.mjs";
import { robAfterKnockouts } from "./jobs/robbery/rob-after-knockout.mjs";
import { watchStolenItems } from "./jobs/robbery/stolen-items.mjs";
import { tellVictimsOnWaking } from "./jobs/robbery/tell-victims.mjs";
import { Runner } from "./jobs/runner.mjs";
import { Sleepers } from "./jobs/waking/sleepers.mjs";
import { wakeOnTime } from "./jobs/waking/sweep.mjs";

/**
 * @import { Context } from "./context.mjs"
 * @typedef {{context: Context, runner: Runner, sleepers: Sleepers, queue: Queue}} Work
 */

/**
 * @param {Context} context
 * @returns {Work}
 */
export function startWork(context) {
  const runner = new Runner(context);
  const sleepers = new Sleepers(context);
  wakeOnTime(context, runner, sleepers);
  robAfterKnockouts(context, runner);
  tellVictimsOnWaking(context);
  watchStolenItems(context);
  const queue = new Queue(context, runner, sleepers);
  context.changes.announce();

  if (context.world.isStale) warnOfDrop(context);
  else {
    game.socket.once("disconnect", () => warnOfDrop(context));
    // Create the ledger now, or two tabs might each create one for the first mugging.
    if (game.user.isActiveGM) context.ledger.open().catch(report);
  }
  return { context, runner, sleepers, queue };
}

/** @param {Context} context */
function warnOfDrop({ changes }) {
  notify("error", word("problem.stale"), { permanent: true });
  changes.announce();
}
