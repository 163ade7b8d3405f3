/** Small questions about Foundry's documents, for both the players' code and the GM's. */

import { currentVersion, upgraded } from "./formats.mjs";
import { ID } from "./module.mjs";

/**
 * @param {{flags: object} | null | undefined} document
 * @param {string} key
 * @returns {any} Our flag in today's format, or null if it is absent or in a format that this release does not know.
 */
export function flag(document, key) {
  return upgraded(key, /** @type {any} */ (document)?.flags[ID]?.[key]);
}

/**
 * @param {string} key
 * @param {object} value
 * @returns {any} Document data that stores `value` as our flag.
 */
export function flagged(key, value) {
  return amended(key, { ...value, version: currentVersion(key) });
}

/**
 * @param {string} key
 * @param {object} changes
 * @returns {any} Document data that changes part of our flag. The rest keeps its format, and so its version.
 */
export function amended(key, changes) {
  return { flags: { [ID]: { [key]: changes } } };
}

/**
 * @param {string} uuid
 * @returns {TokenDocument | null} The token, on any scene, if it still exists and has an actor.
 */
export function tokenOf(uuid) {
  const [, sceneId, tokenId] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  const token = sceneId ? game.scenes.get(sceneId)?.tokens.get(tokenId) : null;
  return token?.actor ? token : null;
}

/** @returns {string[]} */
export function gmIds() {
  return game.users.filter((user) => user.isGM).map((user) => user.id);
}

/**
 * @param {Actor | null | undefined} actor
 * @returns {User.Stored[]} The players who own it.
 */
export function playersOf(actor) {
  return game.users.filter((user) => !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER")));
}

/**
 * Who last wrote a document. The server records this, so unlike the author it cannot be faked.
 * @param {{_stats: {lastModifiedBy?: string | null}}} document
 * @returns {User.Stored | undefined}
 */
export function lastWriter(document) {
  return game.users.get(document._stats.lastModifiedBy ?? "");
}

/** @param {ChatMessage} message */
export function isByGm(message) {
  return Boolean(message.author?.isGM) && lastWriter(message)?.isGM !== false;
}

/**
 * @param {TokenDocument} from
 * @param {TokenDocument} to On the same scene.
 * @returns {{spaces: number, text: string}} Centre to centre.
 */
export function distance(from, to) {
  const grid = /** @type {Scene} */ (from.parent).grid;
  const [a, b] = [from, to].map((token) => token.getCenterPoint()).map(({ x, y }) => ({ x, y }));
  const length = Math.round(grid.measurePath([a, b], {}).distance);
  return { spaces: Math.hypot(a.x - b.x, a.y - b.y) / grid.size, text: `${length} ${grid.units}`.trim() };
}
