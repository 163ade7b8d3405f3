/** The version of each flag that the module stores. */

import { FACTS_VERSION } from "../../shared/constants.mjs";

/** @type {Record<string, number>} By flag. One that is not listed is at version 1. */
const VERSIONS = { alertness: 2, facts: FACTS_VERSION, mugging: 4 };

/** @typedef {((old: any) => object)[]} Upgrades The steps from version 1 to 2, from 2 to 3, and so on. */

/** @param {string} key The flag's name. */
export function currentVersion(key) {
  return VERSIONS[key] ?? 1;
}

/**
 * @param {string} key The flag's name.
 * @param {any} stored Its value.
 * @param {Upgrades} upgrades
 * @returns {any} The value in today's format, or null if it is absent or from a later release.
 */
export function upgraded(key, stored, upgrades) {
  const version = stored?.version;
  if (!Number.isInteger(version) || version < 1 || version > currentVersion(key)) return null;
  const steps = upgrades.slice(version - 1);
  return steps.reduce((value, upgrade) => ({ ...upgrade(value), version: value.version + 1 }), stored);
}
