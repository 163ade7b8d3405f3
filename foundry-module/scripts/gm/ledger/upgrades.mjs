/** Brings a ledger page that an earlier release stored up to date. */

/** @type {import("../../foundry/formats.mjs").Upgrades} */
export const UPGRADES = [
  (old) => ({
    ...old,
    basis: old.basis && JSON.stringify(underFirstRules(JSON.parse(old.basis))),
    writes: old.writes && { ...old.writes, from_effects: [] },
    ifSpared: "",
    replaces: null,
  }),
  // Up to version 2, a mugging's own page timed its knockout and recorded the waking.
  ({ wakes, ...old }) => ({
    ...old,
    about: old.id,
    status: old.status === "out" ? "done" : old.status,
    timer: old.timer && withCount(old.timer, old.outcome.rounds),
    news: wakes ? "wakes" : null,
    passed: [],
  }),
  (old) => ({ ...old, robbery: null }),
];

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
