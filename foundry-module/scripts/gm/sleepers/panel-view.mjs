/** Prepares what the panel's templates show. */

import { followUps, verdict } from "../../chat/card.mjs";
import { isStale } from "../../foundry/connection.mjs";
import { isTiedUp, tokenOf } from "../../foundry/documents.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";
import { goodsText } from "../../model/goods.mjs";
import { conditionNow } from "../jobs/waking/conditions.mjs";
import { faceFor, sleepers, tokenFor } from "../jobs/waking/sleepers.mjs";
import { records } from "../ledger/ledger.mjs";
import { isWaking } from "../ledger/record.mjs";
import { stands } from "../ledger/robbery.mjs";
import { roundsLeft } from "../world/clock.mjs";
import { whereIs } from "../world/map.mjs";

/** @import { Mugging } from "../ledger/record.mjs" */

export const MAX_ROUNDS = 99_999;
const RECENT = 20;
const MOST_GOODS = 3;

export function panelView() {
  const rows = sleepers().map(sleeperView);
  return {
    list: { stale: isStale(), rows },
    footer: { idle: !rows.some(({ counting }) => counting) },
    recent: recentView(),
  };
}

/** @param {import("../jobs/waking/sleepers.mjs").Sleeper} sleeper */
function sleeperView(sleeper) {
  const { id, actor, knockout, effect } = sleeper;
  const isOut = knockout && !effect.disabled;
  const known = conditionNow(sleeper).condition ?? "unknown";
  const condition = !isOut && known === "out" ? "awake" : known;
  const timer = isOut && knockout.outcome?.result !== "dying" && condition !== "dead" ? knockout.timer : null;
  const held = timer !== null && timer.held !== null;
  const state = condition === "out" && held ? "held" : condition;
  const tied = isTiedUp(actor);
  return {
    id,
    ...faceFor(sleeper),
    ...whereIs(tokenFor(sleeper)),
    state,
    stateLabel: [word(`sleepers.state.${state}`), ...(tied ? [word("sleepers.state.tied")] : [])].join(", "),
    timed: timer !== null,
    held,
    counting: timer !== null && !held,
    rounds: timer && roundsLeft(timer),
    most: MAX_ROUNDS,
    canWake: isOut && ["out", "unknown"].includes(condition),
    canTakeOff: isOut && ["dying", "dead"].includes(condition),
    canTie: !tied && isOut && condition !== "dead",
    canUntie: tied || !knockout,
  };
}

/** The latest blows and robberies that still stand, newest first. Undo is here too, as chat can be cleared. */
function recentView() {
  const all = records();
  const replaced = new Set(all.map(({ writes, replaces }) => writes && replaces));
  const isStandingBlow = (/** @type {Mugging} */ each) =>
    !isWaking(each) && each.status === "done" && each.writes && !replaced.has(each.id);
  return all
    .filter((each) => isStandingBlow(each) || stands(each))
    .slice(-RECENT)
    .reverse()
    .map(({ id, cast, victim, ending, outcome, ifSpared, robbery }) => {
      const card = { ending: String(ending), canSpare: Boolean(ifSpared) };
      return {
        id,
        label: word("ledger.page", { thief: nameOf(cast.thief), victim: nameOf(cast.victim) }),
        ...whereIs(tokenOf(victim)),
        verdict: robbery
          ? word("robbery.took", { goods: goodsText(robbery.goods, MOST_GOODS) })
          : verdict(card, outcome?.steps ?? []),
        ...followUps(card),
      };
    });
}
