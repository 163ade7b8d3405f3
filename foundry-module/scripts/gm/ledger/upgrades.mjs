/** Brings a record that an earlier release stored up to date. Versions 1 and 4 were released. */

/** @type {import("../../foundry/formats.mjs").Upgrades} */
export const UPGRADES = { 1: fromVersion1, 4: fromVersion4 };

/** @param {any} old In version 1 every record was a blow or a denial. A blow also timed its knockout, and ended it. */
function fromVersion1({ wakes, ...old }) {
  return {
    ...old,
    version: 4,
    about: old.id,
    status: old.status === "out" ? "done" : old.status,
    basis: old.basis && JSON.stringify(underFirstRules(JSON.parse(old.basis))),
    writes: old.writes && { ...old.writes, from_effects: [] },
    timer: old.timer && withCount(old.timer, old.outcome.rounds),
    news: wakes ? "wakes" : null,
    passed: [],
    ifSpared: "",
    replaces: null,
    robbery: null,
  };
}

/** @param {any} old In version 4 every record had every field, and no kind. `lane` was its first lock. */
function fromVersion4(old) {
  const { id, status, lane, request, created, seq, nonce, gm, revision } = old;
  const { author, thief, victim, cast, publicCast, audience } = old;
  const { body, ...header } = kindAndBody(old);
  return {
    version: 5,
    requestTime: null,
    ...{ id, stage: status, locks: [lane], request, created, number: seq, nonce, gm, revision, ...header },
    body: { author, thief, victim, victimActorUuid: lane, cast, publicCast, audience, ...body },
  };
}

/**
 * @param {any} old A record of version 4.
 * @returns {{kind: string, body: object, locks?: string[]}}
 */
function kindAndBody(old) {
  const { id, about, lane, request, ending, reason, bar, outcome, writes, timer, news, robbery } = old;
  if (lane === request)
    return { kind: "dismissal", body: { asked: robbery ? "robbery" : "blow", ending, reason } };
  if (about !== id)
    return { kind: "waking", body: { mugging: about, ending: news, bar, outcome, writes, timer } };
  if (robbery) {
    const { lane: thiefActorUuid, ...details } = robbery;
    const body = { isReview: false, originals: "{}", ...details, thiefActorUuid, ending, reason };
    return { kind: "robbery", locks: [lane, thiefActorUuid], body };
  }
  const { basis, rolls, passed, ifSpared, alertnessBefore, replaces } = old;
  const woke = news === "wakes" || news === "kept_under";
  const body = {
    bar,
    basis,
    rolls,
    passed,
    ending,
    outcome,
    writes,
    ifSpared,
    alertnessBefore,
    timer,
    woke,
    followUp: null,
  };
  return replaces ? { kind: "sparing", body: { ...body, replaces } } : { kind: "blow", body };
}

/**
 * A mugging keeps the rules that it began with. Those of version 1 followed the game system at 0 hit points,
 * took every armour class as descending, and knew of no immune or helpless victims.
 * @param {{zero_hp: string | null, given: object}} basis
 */
function underFirstRules(basis) {
  const facts = { "victim.ac_direction": "descending", "victim.immune": false, "victim.helpless": false };
  return { ...basis, zero_hp: basis.zero_hp ?? "game_system", given: { ...facts, ...basis.given } };
}

/**
 * @param {{since: number, roundSeconds: number, seconds: number | null,
 *   combats: {id: string, first: number, last: number, before: number}[]}} timer
 * @param {number} rolled The rounds that were rolled. A held timer kept no count, so it goes on from these.
 * @returns {import("../world/clock.mjs").Timer}
 */
function withCount({ since, roundSeconds, seconds, combats }, rolled) {
  const rounds = Math.max(0, ...combats.map(({ first, last, before }) => before + last - first));
  const added = combats.reduce((sum, { first, last }) => sum + (last - first) * CONFIG.time.roundTime, 0);
  const count = {
    time: since + Math.min(added, Math.max(game.time.worldTime - since, 0)),
    passed: rounds * roundSeconds,
    stretch: 0,
    calendar: false,
    combats: combats.map(({ id, first, last }) => ({
      id,
      first,
      round: last,
      top: last,
      turn: 0,
      behind: 0,
    })),
  };
  return {
    roundSeconds,
    from: 0,
    until: seconds ?? 0,
    held: seconds === null ? rolled * roundSeconds : null,
    count,
  };
}
