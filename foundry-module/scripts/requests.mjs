/** A request is a chat message whispered to the GMs, so it outlives reloads and waits for an absent GM. */

import { flag, tokenOf } from "./documents.mjs";
import { word } from "./words.mjs";

export const MAX_NOTE = 500;
export const MAX_NAME = 100;
const MAX_PICKS = 5000;

/**
 * @typedef {object} Request It names things and holds no numbers: the GM's browser reads those itself.
 * @property {string} thief A token's UUID.
 * @property {string} victim A token's UUID.
 * @property {string | null} weapon An item's id, or null for an improvised weapon.
 * @property {string} improvised Its name.
 * @property {string} note
 *
 * @typedef {"coins" | "everything" | {key: string, count: number}[]} Take
 * @typedef {{thief: string, victim: string, take: Take | null}} RobberyRequest With no `take`, only to search.
 */

/** The ids of the messages that hold requests, oldest first, so that nothing scans the chat log twice. */
const ids = new Set();

export function trackRequests() {
  const track = (/** @type {ChatMessage} */ message) =>
    (requestIn(message) || robberyIn(message) || tieIn(message)) && ids.add(message.id);
  game.messages.forEach(track);
  Hooks.on("createChatMessage", (message) => void track(message));
  Hooks.on("deleteChatMessage", (message) => void ids.delete(message.id));
}

/** @returns {ChatMessage.Stored[]} */
export function requestMessages() {
  return [...ids].flatMap((id) => game.messages.get(id) ?? []);
}

/**
 * @param {ChatMessage} message
 * @returns {Request | null} A copy. Its author can write anything there, so nothing is taken on trust.
 */
export function requestIn(message) {
  const stored = flag(message, "request");
  if (typeof stored?.thief !== "string" || typeof stored.victim !== "string") return null;
  /** @type {(value: unknown, limit: number) => string} */
  const text = (value, limit) => (typeof value === "string" ? value.slice(0, limit).toWellFormed() : "");
  return {
    thief: text(stored.thief, MAX_NAME),
    victim: text(stored.victim, MAX_NAME),
    weapon: text(stored.weapon, MAX_NAME) || null,
    improvised: text(stored.improvised, MAX_NAME),
    note: text(stored.note, MAX_NOTE),
  };
}

/**
 * @param {ChatMessage} message
 * @returns {RobberyRequest | null} A checked copy, since its author can write anything there.
 */
export function robberyIn(message) {
  const { thief, victim, take } = flag(message, "robbery") ?? {};
  if (typeof thief !== "string" || typeof victim !== "string") return null;
  if (!Array.isArray(take))
    return { thief, victim, take: ["coins", "everything"].includes(take) ? take : null };
  const picks = take.filter(
    (each) => /^[\w:]{1,40}$/.test(each?.key) && Number.isSafeInteger(each.count) && each.count > 0,
  );
  return {
    thief,
    victim,
    take: picks.slice(0, MAX_PICKS).map(({ key, count }) => ({ key: String(key), count })),
  };
}

/**
 * @param {ChatMessage} message
 * @returns {string | null} If it asks to tie up the victim of a mugging, that mugging's id.
 */
export function tieIn(message) {
  const id = flag(message, "tie")?.mugging;
  return typeof id === "string" ? id : null;
}

/**
 * @param {Request} request
 * @returns {string}
 */
export function weaponName(request) {
  const item = request.weapon && tokenOf(request.thief)?.actor?.items.get(request.weapon);
  return (item ? item.name : request.improvised) || word("ui.something_else");
}
