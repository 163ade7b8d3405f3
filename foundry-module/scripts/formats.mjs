/** The version of each flag that the module stores, and how an older one is brought up to date. */

import { FACTS_VERSION } from "../shared/constants.mjs";

/**
 * By flag, the steps from version 1 to 2, from 2 to 3, and so on. A flag that is not listed is at version 1.
 * @type {Record<string, ((old: any) => object)[]>}
 */
const UPGRADES = {
  mugging: [
    (old) => ({
      ...old,
      basis: old.basis && JSON.stringify(underFirstRules(JSON.parse(old.basis))),
      writes: old.writes && { ...old.writes, from_effects: [] },
      ifSpared: "",
      replaces: null,
    }),
  ],
};

/**
 * A mugging keeps the rules that it began with. Those of version 1 followed the game system at 0 hit points,
 * took every armour class as descending, and knew of no immune or helpless victims.
 * @param {{zero_hp: string | null, given: object}} basis
 */
function underFirstRules(basis) {
  const facts = { "victim.ac_direction": "descending", "victim.immune": false, "victim.helpless": false };
  return { ...basis, zero_hp: basis.zero_hp ?? "game_system", given: { ...facts, ...basis.given } };
}

/** @param {string} key The flag's name. */
export function currentVersion(key) {
  // The core reads this flag too, in exported actors.
  return key === "facts" ? FACTS_VERSION : (UPGRADES[key]?.length ?? 0) + 1;
}

/**
 * @param {string} key The flag's name.
 * @param {any} stored Its value.
 * @returns {any} The value in today's format, or null if it is absent or from a later release.
 */
export function upgraded(key, stored) {
  const version = stored?.version;
  if (!Number.isInteger(version) || version < 1 || version > currentVersion(key)) return null;
  return (UPGRADES[key] ?? []).slice(version - 1).reduce((value, upgrade) => upgrade(value), stored);
}
