/** A request is a chat message whispered to the GMs, so it outlives reloads and waits for an absent GM. */

import { flag } from "../foundry/flags.mjs";

export const MAX_NOTE = 500;
export const MAX_NAME = 100;
const MAX_FINDS = 10_000;

/** What a request to mug may ask to take after a knockout. `look` is a search that takes nothing. */
export const TAKES = /** @type {const} */ (["coins", "everything", "look"]);

/**
 * @typedef {object} Request A request to mug. It holds no statistics: the GM's tab reads the sheets itself.
 * @property {string} thief A token's UUID.
 * @property {string} victim A token's UUID.
 * @property {string | null} weapon An item's id, or null for an improvised weapon.
 * @property {string} improvised The improvised weapon's name.
 * @property {string} note
 * @property {string | null} ruleset The id of the rule set that it asks for. Null leaves the attacker's usual one.
 * @property {boolean} tie Whether to tie the victim up after a knockout.
 * @property {(typeof TAKES)[number] | null} take
 *
 * @typedef {"coins" | "everything" | {key: string, count: number}[]} Take
 *
 * @typedef {object} RobberyRequest
 * @property {string} thief A token's UUID.
 * @property {string} victim A token's UUID.
 * @property {Take | null} take Null for a search that takes nothing.
 * @property {boolean} [isMalformed] Whether any part of `take` is invalid. The whole request is then refused.
 *
 * @typedef {object} TieRequest
 * @property {string} mugging The id of the mugging on whose card it was asked, or empty.
 * @property {string} thief A token's UUID. An earlier release's request leaves it empty.
 * @property {string} victim A token's UUID.
 */

/** @param {ChatMessage} message */
export const isRequest = (message) => Boolean(requestIn(message) ?? robberyIn(message) ?? tieIn(message));

/** @type {(value: unknown, limit: number) => string} Text that is cut short ends in an ellipsis. */
function text(value, limit) {
  if (typeof value !== "string") return "";
  return (value.length > limit ? `${value.slice(0, limit - 1)}…` : value).toWellFormed();
}

/**
 * @param {ChatMessage} message
 * @returns {Request | null} A checked copy, since its author can write anything there.
 */
export function requestIn(message) {
  const stored = flag(message, "request");
  if (typeof stored?.thief !== "string" || typeof stored.victim !== "string") return null;
  return {
    thief: text(stored.thief, MAX_NAME),
    victim: text(stored.victim, MAX_NAME),
    weapon: text(stored.weapon, MAX_NAME) || null,
    improvised: text(stored.improvised, MAX_NAME),
    note: text(stored.note, MAX_NOTE),
    ruleset: text(stored.ruleset, MAX_NAME) || null,
    tie: stored.tie === true,
    take: TAKES.includes(stored.take) ? stored.take : null,
  };
}

/**
 * @param {ChatMessage} message
 * @returns {RobberyRequest | null} A checked copy, since its author can write anything there.
 */
export function robberyIn(message) {
  const { thief, victim, take } = flag(message, "robbery") ?? {};
  if (typeof thief !== "string" || typeof victim !== "string") return null;
  if ([null, undefined, "coins", "everything"].includes(take)) return { thief, victim, take: take ?? null };
  if (!Array.isArray(take) || take.length > MAX_FINDS || !take.every(isWantedFind))
    return { thief, victim, take: null, isMalformed: true };
  return { thief, victim, take: take.map(({ key, count }) => ({ key, count })) };
}

/** @param {any} find Only the core interprets its key, so any short text is accepted. */
function isWantedFind(find) {
  return text(find?.key, MAX_NAME) === find?.key && Number.isSafeInteger(find.count) && find.count > 0;
}

/**
 * @param {ChatMessage} message
 * @returns {TieRequest | null} A checked copy.
 */
export function tieIn(message) {
  const { mugging, thief, token } = flag(message, "tie") ?? {};
  if (typeof mugging !== "string") return null;
  return { mugging, thief: text(thief, MAX_NAME), victim: text(token, MAX_NAME) };
}
