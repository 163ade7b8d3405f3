/** Reads and writes our flags: the data that the module keeps on Foundry's documents. Each has a version. */

import { currentVersion, upgraded } from "./formats.mjs";
import { ID } from "./module.mjs";

/**
 * @param {{flags: object} | null | undefined} document
 * @param {string} key
 * @param {import("./formats.mjs").Upgrades} [upgrades] Needed for a flag that is past version 1.
 * @returns {any} Our flag in today's format, or null if it is absent or in a format that this release does not know.
 */
export function flag(document, key, upgrades = {}) {
  return upgraded(key, /** @type {any} */ (document)?.flags?.[ID]?.[key], upgrades);
}

/**
 * @param {string} key
 * @param {object} value
 * @returns {any} Document data that stores `value` as our flag.
 */
export function flagged(key, value) {
  return amended(key, versioned(key, value));
}

/** @type {(key: string, value: object) => object} `value` as our flag stores it. */
export const versioned = (key, value) => ({ ...value, version: currentVersion(key) });

/**
 * @param {string} key
 * @param {object} changes
 * @returns {any} Document data that changes part of our flag. The rest keeps its format, and so its version.
 */
export function amended(key, changes) {
  return { flags: { [ID]: { [key]: changes } } };
}
