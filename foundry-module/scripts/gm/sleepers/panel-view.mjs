/** Prepares what the panel's templates show. */

import { ROUNDS_IN_A_TURN } from "../../../shared/constants.mjs";
import { followUps, verdict } from "../../chat/card-text.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { counted, word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";
import { findsText } from "../../model/finds.mjs";
import { isOut as hasOutStatus, isTiedUp } from "../../model/statuses.mjs";
import { faceFor, faceOfActor, isLinkedTo, tokenFor } from "../jobs/waking/sleepers.mjs";
import { hasChangedActor, isBlow } from "../ledger/record.mjs";
import { whereIs } from "../map.mjs";
import { roundsLeft } from "../world/clock.mjs";
import { isDeath } from "../world/effects.mjs";

/**
 * @import { LedgerRecord } from "../ledger/record.mjs"
 * @import { Work } from "../work.mjs"
 */

export const MAX_ROUNDS = 99_999;
export const MAX_DAMAGE = 99_999;
const RECENT = 20;
const MOST_NAMED = 3;

/** @param {Work} work */
export function panelView(work) {
  // Those who were killed come last, as nothing more will happen to them.
  const rows = work.sleepers
    .list()
    .sort((one, other) => Number(isDeath(one.effect)) - Number(isDeath(other.effect)))
    .map((sleeper) => sleeperView(work, sleeper));
  const damaged = damageView(work);
  return {
    list: { stale: work.context.world.isStale, rows },
    damage: { rows: damaged },
    footer: {
      idle: !rows.some(({ counting }) => counting) && !damaged.length,
      turn: word("sleepers.turn", { rounds: ROUNDS_IN_A_TURN }),
    },
    recent: recentView(work),
  };
}

/**
 * @param {Work} work
 * @param {import("../jobs/waking/sleepers.mjs").Sleeper} sleeper
 */
function sleeperView({ context, sleepers }, sleeper) {
  const { id, actor, knockout, effect } = sleeper;
  const isOut = knockout && !effect.disabled;
  const wasKilled = isDeath(effect);
  const known = wasKilled ? "dead" : (sleepers.health.get(sleeper).health ?? "unknown");
  // A captive who bears no knockout may still be asleep.
  const health = !isOut && known === "out" && !hasOutStatus(actor) ? "awake" : known;
  const timer = isOut && knockout.outcome?.result !== "dying" && health !== "dead" ? knockout.timer : null;
  const held = timer !== null && timer.held !== null;
  const state = health === "out" && held ? "held" : health;
  const tied = isTiedUp(actor);
  // The knockout still knows the thief's token when the ledger has lost the blow.
  const thief =
    context.ledger.blow(sleeper.mugging)?.body.cast.thief.name ?? tokenOf(knockout?.thief ?? "")?.name;
  return {
    id,
    ...faceFor(sleeper),
    ...whereIs(tokenFor(sleeper)),
    state,
    stateLabel: [word(`sleepers.state.${state}`), ...(tied ? [word("sleepers.state.tied")] : [])].join(", "),
    felledBy: thief && word("sleepers.felled_by", { thief }),
    timed: timer !== null,
    held,
    counting: timer !== null && !held,
    rounds: timer && roundsLeft(timer, context.clock.now()),
    most: MAX_ROUNDS,
    canWake: isOut && ["out", "unknown"].includes(health),
    canTakeOff: wasKilled || (isOut && ["dying", "dead"].includes(health)),
    canTie: !tied && isOut && health !== "dead",
    canUntie: tied || !(knockout || wasKilled),
  };
}

/** @param {Work} work The dead are left out. They keep their damage, as they may yet be spared. */
function damageView({ sleepers: { healing } }) {
  const tallies = healing.tallies();
  return healing
    .list()
    .filter(({ id, actor }) => !actor.statuses.has("dead") && tallies[id]?.total !== 0)
    .map(({ id, actor }) => {
      const tally = tallies[id];
      const token = actor.token ?? canvas.scene?.tokens.find((each) => isLinkedTo(each, actor)) ?? null;
      return {
        id,
        ...faceOfActor(actor, token),
        ...whereIs(token),
        total: tally?.total ?? null,
        most: MAX_DAMAGE,
        detail: tally
          ? word("sleepers.heals_in", { duration: counted("unit.rounds", tally.rounds_left) })
          : word("sleepers.state.unknown"),
      };
    });
}

/**
 * The latest blows and robberies that still stand, newest first. Undo is here too, as chat can be cleared.
 * @param {Work} work
 */
function recentView({ context: { ledger } }) {
  const replaced = new Set(ledger.recordsOf("sparing").map(({ body }) => body.writes && body.replaces));
  return ledger
    .records()
    .filter((record) => record.stage === "done" && hasChangedActor(record) && !replaced.has(record.id))
    .slice(-RECENT)
    .reverse()
    .map((record) => recordView(record, ledger.hasWoken(record.id, record.body.victimActorUuid)));
}

/**
 * @param {LedgerRecord} record
 * @param {boolean} hasWoken Whether it is a knockout that is over.
 */
function recordView(record, hasWoken) {
  const { cast, victim, ending } = record.body;
  const blow = isBlow(record) ? record.body : null;
  const card = { ending: String(ending), canSpare: Boolean(blow?.ifSpared) };
  return {
    id: record.id,
    label: word("ledger.page", { thief: nameOf(cast.thief), victim: nameOf(cast.victim) }),
    ...whereIs(tokenOf(victim)),
    verdict:
      record.kind === "robbery"
        ? word("robbery.took", { goods: findsText(record.body.goods, MOST_NAMED) })
        : verdict(card, blow?.outcome?.steps ?? []),
    ...followUps(card),
    ...(hasWoken && { alarm: true }),
  };
}
