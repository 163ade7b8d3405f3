/** Prepares the rows above the request: what is under way, who is to be tied up, and the other requests. */

import { rollName } from "../../../shared/views/wording.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf, trueFace } from "../../model/faces.mjs";
import { whereIs } from "../map.mjs";
import { whyView } from "./obstacles-view.mjs";
import { isSearch } from "./queue.mjs";

/**
 * @import { LedgerRecord } from "../ledger/record.mjs"
 * @import { Work } from "../work.mjs"
 * @import { Waiting } from "./queue.mjs"
 */

/**
 * @param {Work} work
 * @param {Waiting | undefined} current
 */
export function queueView(work, current) {
  const { context, runner, queue } = work;
  const [{ waiting }, { isStale }] = [queue, context.world];
  const name = (/** @type {string} */ uuid) => nameOf(trueFace(tokenOf(uuid)));
  const tab = (/** @type {Waiting} */ pending) => ({
    id: pending.id,
    label: word(isSearch(pending) ? "search.tab" : "ledger.page", {
      thief: name(pending.thief),
      victim: name(pending.victim),
    }),
    ...whereIs(tokenOf(pending.victim)),
    current: pending === current,
  });
  // While this tab rolls for an NPC there is nothing to decide, and a row would only make the prompt jump.
  const underWay = queue.unfinished.filter(
    ({ id }) => !current || !runner.isRunning(id) || context.players.awaited(id),
  );
  const ties = queue.ties.map(tieView);
  return {
    stale: isStale,
    tabs: waiting.length > 1 ? waiting.map(tab) : [],
    underWay: isStale ? [] : underWay.map((record) => progressView(work, record)),
    ties,
    empty: !waiting.length && !underWay.length && !ties.length,
  };
}

/**
 * @param {Work} work
 * @param {LedgerRecord} record
 */
function progressView({ context, runner }, { id, stage, gm, body: { cast, victim } }) {
  const elsewhere = runner.isRunning(id) ? undefined : context.tabs.jobElsewhere(id);
  const ask = context.players.awaited(id) ?? elsewhere?.ask;
  const user = game.users.get(ask?.user ?? gm)?.name ?? "";
  const progress = runner.isRunning(id) ? "running" : elsewhere ? "elsewhere" : "unfinished";
  const names = { thief: nameOf(cast.thief), victim: nameOf(cast.victim) };
  return {
    id,
    label: stage === "waking" ? names.victim : word("ledger.page", names),
    ...whereIs(tokenOf(victim)),
    state: ask
      ? word("desk.waiting_for", { user, roll: rollName(ask.need, word) })
      : word(`desk.${progress}`, { user, task: word(`task.${stage}`) }),
    asking: Boolean(ask),
    resume: !ask && !runner.isRunning(id) && word(elsewhere ? "button.take_over" : "button.resume"),
  };
}

/** @param {import("./pending-tie.mjs").PendingTie} pending */
function tieView(pending) {
  const { id, author, captive, problem } = pending;
  const asks = word("desk.tie", { user: game.users.get(author ?? "")?.name ?? "", name: captive.name });
  const why = problem ? [] : whyView(pending);
  return {
    id,
    label: problem ? `${asks} ${problem}` : asks,
    why,
    ...whereIs(captive.token),
    possible: !problem,
  };
}
