/** Small questions about Foundry's documents, for both the players' code and the GM's. */

import { currentVersion, upgraded } from "./formats.mjs";
import { ID, wants } from "./module.mjs";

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

/**
 * @param {string} uuid
 * @returns {TokenDocument | null} The token, on any scene, if it still exists and has an actor.
 */
export function tokenOf(uuid) {
  const [, sceneId, tokenId] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  const token = sceneId ? game.scenes.get(sceneId)?.tokens.get(tokenId) : null;
  return token?.actor ? token : null;
}

/** @returns {TokenDocument[]} */
export function selectedTokens() {
  return canvas.tokens?.controlled.map((token) => token.document) ?? [];
}

/** @param {Actor} actor */
export function weaponsOf(actor) {
  return actor.items.filter(({ type }) => type.toLowerCase() === "weapon");
}

/** @param {Actor} actor */
export function isTiedUp(actor) {
  return actor.appliedEffects.some((effect) => flag(effect, "bonds"));
}

/** @param {Actor | null} actor Whether their statuses show them dead, unconscious or helpless. */
export function isDown(actor) {
  return (
    actor !== null && (wants().disabling_statuses.some((id) => actor.statuses.has(id)) || isTiedUp(actor))
  );
}

/** @param {Actor} actor Whether a knockout, a spell or a wound keeps them from coming to. */
export function isOut(actor) {
  return wants().out_statuses.some((id) => actor.statuses.has(id));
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
