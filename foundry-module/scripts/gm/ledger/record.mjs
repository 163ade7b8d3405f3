/** What the ledger keeps about one mugging, waking, search or robbery. */

import { flag, gmIds, playersOf, tokenOf } from "../../foundry/documents.mjs";
import { publicFace, trueFace } from "../../model/faces.mjs";
import { barOf, readSheet, readWorld } from "../world/sheets.mjs";
import { current } from "../world/versions.mjs";
import { UPGRADES } from "./upgrades.mjs";

/**
 * @import { Cast } from "../../chat/card.mjs"
 * @import { LootTotal, Loot, Outcome, Roll, Transfer, Writes } from "../../../shared/protocol"
 * @import { Timer } from "../world/clock.mjs"
 * @import { Alertness, BarSource } from "../world/sheets.mjs"
 *
 * @typedef {"striking" | "robbing" | "closing" | "waking" | "undoing" | "done" | "undone"} Stage
 * In the first five a mugging is unfinished: a tab is working on it, or was interrupted.
 *
 * @typedef {object} Mugging
 * @property {string} id Also its card's id, and the receipt that its blow leaves on the victim.
 * @property {string} about The id of the mugging that it is about: its own, unless it is a waking.
 * @property {string} lane The victim's actor's UUID. A lane has at most one unfinished mugging.
 * @property {number} seq Its page's number in the lane.
 * @property {string} nonce A random id, by which a tab knows that this page is the one that it made.
 * @property {string} gm The user whose tab made the page.
 * @property {number} revision How often that tab has saved it. The first save confirms the claim.
 * @property {number} created
 * @property {Stage} status
 * @property {string} request The id of the request's message, or another id that two tabs would agree on.
 * @property {string | null} author
 * @property {string} thief A token's UUID.
 * @property {string} victim A token's UUID.
 * @property {Cast} cast
 * @property {Cast} publicCast
 * @property {"everyone" | "participants" | "gm"} audience
 * @property {BarSource | null} bar
 * @property {string} basis What was approved: the request to the core, less the victim. It is kept as JSON
 * text, because Foundry would expand its dotted keys.
 * @property {Roll[]} rolls
 * @property {string[]} passed The users who have left their dice to the GM.
 * @property {string | null} ending
 * @property {string} reason
 * @property {Outcome | null} outcome
 * @property {Writes | null} writes
 * @property {string} ifSpared The scenario with which the victim can be spared instead, as JSON, or nothing.
 * @property {string | null} replaces The id of the mugging whose victim this one spares.
 * @property {Alertness} alertnessBefore
 * @property {Timer | null} timer As it stood at the blow. From then on the victim's effect has it.
 * @property {"wakes" | "kept_under" | "stays_down" | "given_up" | null} news How a waking ended.
 * @property {Robbery | null} robbery
 *
 * @typedef {object} Robbery
 * @property {string} lane The thief's actor's UUID, which is claimed as well as the victim's.
 * @property {import("../../model/requests.mjs").Take | null} take Null if it is only a search.
 * @property {import("../../../shared/protocol").ApprovedFind[] | null} approved Null if a search was already open.
 * @property {boolean} [isReview] Whether the GM only changed what is found, which approves no thief.
 * @property {Plan | null} plan While goods are being moved, either way.
 * @property {Loot | null} loot Null if nothing was taken.
 * @property {string} [originals] JSON: how the stolen items differed before they moved, so that Undo can restore them.
 * @property {LootTotal[]} goods
 * @property {boolean} short Whether something that the thief picked was already gone.
 * @property {LootTotal[]} missing What Undo could not return.
 * @property {string[]} occasions Why the victim was helpless: the ids of muggings, among others.
 * @property {boolean} untold Whether the victim's players are still to be told.
 *
 * @typedef {object} Plan
 * @property {string} id
 * @property {"giving" | "taking" | "moved" | "reversing"} phase The taker is given the goods first.
 * @property {Transfer} transfer
 * @property {Transfer} reversal
 *
 * @typedef {{lane: string, robbery?: Robbery | null}} Lanes The actors that a piece of work touches.
 *
 * @typedef {Omit<Mugging, "seq" | "nonce" | "gm" | "revision">} Draft
 */

/**
 * @param {JournalEntryPage} page
 * @returns {Mugging | null} Null if the page holds no record that this release can read.
 */
export function recordOn(page) {
  return flag(page, "mugging", UPGRADES);
}

/**
 * A new record, with the two tokens as they look now.
 * @param {Partial<Draft> & Pick<Draft, "status" | "request" | "thief" | "victim">} known
 * @returns {Draft}
 */
export function draft(known) {
  const [id, thief, victim] = [foundry.utils.randomID(), tokenOf(known.thief), tokenOf(known.victim)];
  return {
    id,
    about: id,
    lane: String(victim?.actor?.uuid),
    created: Date.now(),
    author: null,
    cast: { thief: trueFace(thief), victim: trueFace(victim), weapon: null },
    publicCast: { thief: publicFace(thief), victim: publicFace(victim), weapon: null },
    audience: "gm",
    bar: victim && barOf(victim),
    basis: "",
    rolls: [],
    passed: [],
    ending: null,
    reason: "",
    outcome: null,
    writes: null,
    ifSpared: "",
    replaces: null,
    alertnessBefore: null,
    timer: null,
    news: null,
    robbery: null,
    ...known,
  };
}

/**
 * @param {Stage} now
 * @param {Stage} wanted What a tab wants to begin. It may not have known of `now`.
 */
export function nextStage(now, wanted) {
  return now === "done" && wanted === "undoing" ? wanted : now;
}

/** @param {Mugging} mugging */
export function isUnfinished({ status }) {
  return !["done", "undone"].includes(status);
}

/** @param {Mugging} mugging */
export function isTakenBack({ status }) {
  return status === "undoing" || status === "undone";
}

/**
 * @param {Mugging} other
 * @param {Lanes} wanted
 */
export function occupies(other, wanted) {
  const lanesOf = (/** @type {Lanes} */ { lane, robbery }) => (robbery ? [lane, robbery.lane] : [lane]);
  return isUnfinished(other) && lanesOf(other).some((lane) => lanesOf(wanted).includes(lane));
}

/** @param {Mugging} record */
export function isWaking({ id, about }) {
  return id !== about;
}

/**
 * @param {Pick<Mugging, "victim" | "lane">} mugging
 * @returns {Actor | null} The victim's actor. A linked one is found even if its token is deleted.
 */
export function victimOf({ victim, lane }) {
  const actor = tokenOf(victim)?.actor;
  return actor?.uuid === lane ? actor : (game.actors.get(lane.replace(/^Actor\./, "")) ?? null);
}

/**
 * The part of a request to the core that describes the victim after the blow.
 * @param {Pick<Mugging, "victim" | "bar">} mugging
 * @param {Actor} actor
 */
export function aboutVictim(mugging, actor) {
  return { ...readWorld(), victim: readSheet(current(actor), tokenOf(mugging.victim), mugging.bar) };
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
 * @returns {string[]} Who gets its card; empty for everyone. If no blow was struck, the GMs and the author.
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
    id: mugging.about,
    thief: tokenOf(mugging.thief),
    victim: tokenOf(mugging.victim),
    actor: victimOf(mugging),
    outcome: structuredClone(mugging.outcome),
  };
}
