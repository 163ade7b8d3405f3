/** The version of each flag that the module stores. */

import { FACTS_VERSION } from "../../shared/constants.mjs";

/** @type {Record<string, number>} By flag. One that is not listed is at version 1. */
const VERSIONS = { alertness: 2, facts: FACTS_VERSION, mugging: 5 };

/**
 * @typedef {Record<number, (old: any) => {version: number}>} Upgrades
 * For each older version that was released, the function that gives the next released version.
 */

/** @param {string} key The flag's name. */
export function currentVersion(key) {
  return VERSIONS[key] ?? 1;
}

/**
 * @param {string} key The flag's name.
 * @param {any} stored Its value.
 * @param {Upgrades} upgrades
 * @returns {any} The value in today's format, or null if it is absent or in a format that this release does not know.
 */
export function upgraded(key, stored, upgrades) {
  const version = stored?.version;
  if (version === currentVersion(key)) return stored;
  const upgrade = Number.isInteger(version) && upgrades[version];
  return upgrade ? upgraded(key, upgrade(stored), upgrades) : null;
}
