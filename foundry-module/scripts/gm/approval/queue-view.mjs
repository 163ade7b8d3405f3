/** Prepares the rows above the request: what is under way, who is to be tied up, and the other requests. */

import { rollName } from "../../../shared/views/wording.mjs";
import { isStale } from "../../foundry/connection.mjs";
import { tokenOf } from "../../foundry/documents.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf, trueFace } from "../../model/faces.mjs";
import { awaited } from "../jobs/blow/players.mjs";
import { isRunning } from "../jobs/runner.mjs";
import { isWaking } from "../ledger/record.mjs";
import { workElsewhere } from "../tabs.mjs";
import { whereIs } from "../world/map.mjs";
import { isSearch, queue, tieRequests, unfinished } from "./queue.mjs";

/**
 * @import { Mugging } from "../ledger/record.mjs"
 * @import { Waiting } from "./queue.mjs"
 */

/** @param {Waiting | undefined} current */
export function queueView(current) {
  const waiting = queue();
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
  const underWay = unfinished().filter(({ id }) => !current || !isRunning(id) || awaited(id));
  const ties = tieRequests().map(tieView);
  return {
    stale: isStale(),
    tabs: waiting.length > 1 ? waiting.map(tab) : [],
    underWay: isStale() ? [] : underWay.map(progressView),
    ties,
    empty: !waiting.length && !underWay.length && !ties.length,
  };
}

/** @param {Mugging} mugging */
function progressView(mugging) {
  const { id, cast, status, gm, victim } = mugging;
  const elsewhere = isRunning(id) ? undefined : workElsewhere(id);
  const ask = awaited(id) ?? elsewhere?.ask;
  const user = game.users.get(ask?.user ?? gm)?.name ?? "";
  const progress = isRunning(id) ? "running" : elsewhere ? "elsewhere" : "unfinished";
  const names = { thief: nameOf(cast.thief), victim: nameOf(cast.victim) };
  return {
    id,
    label: isWaking(mugging) ? names.victim : word("ledger.page", names),
    ...whereIs(tokenOf(victim)),
    state: ask
      ? word("desk.waiting_for", { user, roll: rollName(ask.need, word) })
      : word(`desk.${progress}`, { user, task: word(`task.${status}`) }),
    asking: Boolean(ask),
    resume: !ask && !isRunning(id) && word(elsewhere ? "button.take_over" : "button.resume"),
  };
}

/** @param {import("./pending-tie.mjs").PendingTie} pending */
function tieView({ id, author, captive, problem }) {
  const asks = word("desk.tie", { user: game.users.get(author ?? "")?.name ?? "", name: captive.name });
  return { id, label: problem ? `${asks} ${problem}` : asks, ...whereIs(captive.token), possible: !problem };
}
