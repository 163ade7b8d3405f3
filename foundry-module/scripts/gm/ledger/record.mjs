/** What the ledger keeps about one mugging. */

import { gmIds, playersOf, tokenOf } from "../../documents.mjs";
import { effectsOf } from "../world/actor-writes.mjs";
import { readSheet, readWorld } from "../world/sheets.mjs";

/**
 * @import { Cast } from "../../chat/card.mjs"
 * @import { Outcome, Roll, Writes } from "../../../shared/protocol"
 * @import { Timer } from "../world/clock.mjs"
 * @import { Alertness, BarSource } from "../world/sheets.mjs"
 *
 * @typedef {"striking" | "closing" | "waking" | "undoing" | "out" | "done" | "undone"} Stage
 * The first four are unfinished: a tab is at work on it, or was until it was interrupted.
 *
 * @typedef {object} Mugging
 * @property {string} id Also its card's id, and the receipt that its blow leaves on the victim.
 * @property {string} lane The victim's actor's UUID. One lane has one unfinished mugging at a time.
 * @property {number} seq Its page's number in the lane.
 * @property {string} nonce Tells the tab that made this page from one that tried to.
 * @property {string} gm The user whose tab that is.
 * @property {number} revision How often that tab has saved it. The first save confirms the claim.
 * @property {number} created
 * @property {Stage} status
 * @property {string} request The id of the request's message.
 * @property {string | null} author
 * @property {string} thief A token's UUID.
 * @property {string} victim A token's UUID.
 * @property {Cast} cast
 * @property {Cast} publicCast
 * @property {"everyone" | "participants" | "gm"} audience
 * @property {BarSource | null} bar
 * @property {string} basis The core's request without the victim. JSON, as Foundry expands dotted keys.
 * @property {Roll[]} rolls
 * @property {string | null} ending
 * @property {string} reason
 * @property {Outcome | null} outcome
 * @property {Writes | null} writes
 * @property {string} ifSpared The scenario with which the victim can be spared instead, as JSON, or nothing.
 * @property {string | null} replaces The id of the mugging whose victim this one spares.
 * @property {Alertness} alertnessBefore
 * @property {Timer | null} timer
 * @property {boolean | null} wakes Whether the knockout was lifted when it ended.
 *
 * @typedef {Omit<Mugging, "seq" | "nonce" | "gm" | "revision">} Draft
 */

/** @type {Partial<Record<Stage, Stage[]>>} The work that can begin on a finished mugging, and from where. */
const BEGINS_FROM = { waking: ["out"], undoing: ["out", "done"] };

/**
 * @param {Stage} now
 * @param {Stage} wanted By a tab that may not have known of `now`.
 */
export function nextStage(now, wanted) {
  return BEGINS_FROM[wanted]?.includes(now) ? wanted : now;
}

/** @param {Mugging} mugging */
export function isUnfinished({ status }) {
  return !["out", "done", "undone"].includes(status);
}

/** @param {Mugging} mugging */
export function isTakenBack({ status }) {
  return status === "undoing" || status === "undone";
}

/**
 * @param {Mugging} other
 * @param {{lane: string}} wanted
 */
export function occupies(other, { lane }) {
  return other.lane === lane && isUnfinished(other);
}

/**
 * @param {Mugging} mugging
 * @returns {"out" | "done"} By whether the victim bears a knockout of its making that is to end.
 */
export function restingStage(mugging) {
  const actor = victimOf(mugging);
  return actor && mugging.timer && effectsOf(actor, mugging.id, { waking: true }).length ? "out" : "done";
}

/**
 * @param {Mugging} mugging
 * @returns {Actor | null} A linked actor outlives its token.
 */
export function victimOf({ victim, lane }) {
  const actor = tokenOf(victim)?.actor;
  return actor?.uuid === lane ? actor : (game.actors.get(lane.replace(/^Actor\./, "")) ?? null);
}

/**
 * The part of a request to the core that describes the victim after the blow.
 * @param {Mugging} mugging
 * @param {Actor} actor
 */
export function aboutVictim(mugging, actor) {
  return { ...readWorld(), victim: readSheet(actor, tokenOf(mugging.victim), mugging.bar) };
}

/**
 * @param {Mugging} mugging
 * @returns {string[]} The ids of the players who own the victim.
 */
export function victimPlayers(mugging) {
  return playersOf(victimOf(mugging)).map(({ id }) => id);
}

/**
 * @param {Mugging} mugging
 * @returns {string[]} Who gets its card; empty for everyone. One that never happened goes back to its author.
 */
export function recipients(mugging) {
  const author = mugging.author ? [mugging.author] : [];
  if (mugging.status === "closing") return [...new Set([...gmIds(), ...author])];
  if (mugging.audience === "everyone") return [];
  if (mugging.audience === "gm") return gmIds();
  const thieves = playersOf(tokenOf(mugging.thief)?.actor).map(({ id }) => id);
  return [...new Set([...gmIds(), ...author, ...thieves, ...victimPlayers(mugging)])];
}

/**
 * What the hooks for other modules are given. It is a copy: changing it changes nothing.
 * @param {Mugging} mugging
 */
export function forHooks(mugging) {
  return {
    id: mugging.id,
    thief: tokenOf(mugging.thief),
    victim: tokenOf(mugging.victim),
    actor: victimOf(mugging),
    outcome: structuredClone(mugging.outcome),
  };
}
