/**
 * What the ledger keeps about one job. A record has a header that every kind shares, and a body that depends
 * on its `kind`.
 */

import { flag } from "../../foundry/flags.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { victimOf } from "../../model/parties.mjs";
import { hasReceipt } from "../world/actor-writes.mjs";
import { derivedId } from "../world/ids.mjs";
import { barOf } from "../world/sheets.mjs";
import { UPGRADES } from "./upgrades.mjs";

/**
 * @import { ApprovedFind, Carried, LootTotal, Loot, Outcome, Roll, Transfer, Writes } from "../../../shared/protocol"
 * @import { Card } from "../../model/cards"
 * @import { Parties } from "../../model/parties.mjs"
 * @import { Request, Take } from "../../model/requests.mjs"
 * @import { Timer } from "../world/clock.mjs"
 * @import { Alertness } from "../../model/marks.mjs"
 * @import { BarSource } from "../world/sheets.mjs"
 */

/**
 * @typedef {"striking" | "robbing" | "waking" | "closing" | "undoing" | "done" | "undone"} Stage
 * What is left to do. In all but the last two the job is unfinished: a tab is running it, or was interrupted.
 *
 * @typedef {object} JobHeader The part of the header that stays with the job when another tab takes it over.
 * @property {string} id Also the id of a blow's card and receipt, or of a robbery's line in the chat.
 * @property {Stage} stage
 * @property {string[]} locks What no other job may touch until this one is finished: the UUIDs of the victim's
 * actor and, in a robbery, the thief's. A dismissal touches no actor, and locks only its request's id.
 * @property {string} request The id of the request's message. With no message, it is an id that any two tabs
 * would both derive. A request is answered by at most one job.
 * @property {number} created
 * @property {number | null} requestTime Set only on a short claim: when the server created the request's message.
 *
 * @typedef {object} ClaimHeader The part that belongs to one tab's claim.
 * @property {number} number 1, 2, 3 and so on, among the claims with the same first lock. The page's id is derived from
 * that lock and this number.
 * @property {string} nonce A random id, by which the tab knows that this page is the one that it made.
 * @property {string} gm The id of the tab's user.
 * @property {number} revision How often the tab has saved the page.
 */

/**
 * @typedef {object} BlowDetails
 * @property {BarSource | null} bar The victim's first bar, which holds the hit points if no adapter does.
 * @property {string} basis What the GM approved: the request to the core, less the victim. It is JSON text,
 * because Foundry would expand its dotted keys. It is emptied when the job is done.
 * @property {Card["rules"]} [rules] The rule set, as it was named at the approval. Earlier releases did not store it.
 * @property {Roll[]} rolls
 * @property {string[]} passed The users who have left their dice to the GM.
 * @property {string | null} ending The result, or why the blow was called off. Null until the dice are rolled.
 * @property {Outcome | null} outcome
 * @property {Writes | null} writes What the blow does to the victim. Null if it was called off.
 * @property {string} ifSpared The scenario with which the victim can be spared instead, as JSON, or an empty string.
 * @property {Alertness} alertnessBefore
 * @property {Timer | null} timer As it stood at the blow. From then on the victim's effect has it.
 * @property {FollowUp | null} followUp What the GM approved to follow a knockout.
 * @property {boolean} [isRoutine] Whether it was approved with no click from a GM.
 * @property {boolean} [woke] True if version 1 woke this victim. It kept no record of wakings.
 *
 * @typedef {Pick<Request, "tie" | "take"> & {approved: ApprovedFind[], searched: SearchedActor | null}} FollowUp
 *
 * @typedef {Parties & BlowDetails} Blow
 *
 * @typedef {Blow & {replaces: string}} Sparing The blow with that id is played again, to end in a knockout.
 *
 * @typedef {Parties & {asked: "blow" | "robbery", ending: string, reason: string}} Dismissal
 * A request is closed with nothing done: it is denied, forged or impossible, or asks for a search that is open.
 *
 * @typedef {Parties & {roll: number, chance: number, ending: "heard" | "unheard", series: number}} Sneak
 * A roll to Move Silently, which is made before the claim. `world/sneaks.mjs` explains the series.
 *
 * @typedef {object} WakingDetails
 * @property {string} mugging The id of the blow or sparing whose knockout it ends.
 * @property {"wakes" | "kept_under" | "stays_down" | "given_up" | null} ending
 *
 * @typedef {Parties & Pick<Blow, "bar" | "outcome" | "writes" | "timer"> & WakingDetails} Waking
 *
 * @typedef {{actor: string, carried: Carried}} SearchedActor The UUID of the actor that the victim's tokens
 * share, and what this victim carried.
 *
 * @typedef {object} RobberyDetails
 * @property {string} thiefActorUuid
 * @property {Take | null} take Null if it is only a search.
 * @property {ApprovedFind[] | null} approved The finds that the GM approved, or null if a search was already open.
 * @property {SearchedActor | null} [searched] What the GM was shown, if their approval is a precedent.
 * @property {boolean} [isRoutine] Whether a precedent approved it. That lets no thief take from afar.
 * @property {boolean} isReview Whether the GM only changed what is found, which approves no thief.
 * @property {boolean} [opensFinds] Whether it is a takedown's search, after which its author is shown the finds.
 * @property {string | null} ending
 * @property {string} reason Why the core refused it, in words.
 * @property {Plan | null} plan Set while the loot is being moved, by the robbery or by its Undo.
 * @property {Loot | null} loot What the core needs to undo it. Null if nothing was taken.
 * @property {LootTotal[]} goods The loot as the chat lists it.
 * @property {string} originals JSON: how each stolen item differed before it moved, so that Undo can restore it.
 * @property {boolean} short Whether something that the thief asked for was already gone.
 * @property {LootTotal[]} missing What Undo could not return.
 * @property {string[]} occasions Why the victim was helpless: the ids of muggings, among others.
 * @property {boolean} untold Whether the victim's players are still to be told.
 *
 * @typedef {Parties & RobberyDetails} Robbery
 *
 * @typedef {object} Plan
 * @property {string} id
 * @property {"giving" | "taking" | "moved" | "reversing"} phase The loot is first given to one actor, and then
 * taken from the other. In the last phase the plan is being rolled back.
 * @property {Transfer} transfer The changes to the two actors.
 * @property {Transfer} reversal The changes that roll those back.
 * @property {boolean} [editsBesideItems] Whether the taker is edited while the items arrive. If not, as in any plan
 * from version 4, the edits come afterwards, and their receipts show that the items have arrived.
 */

/**
 * @typedef {{blow: Blow, sparing: Sparing, dismissal: Dismissal, waking: Waking, robbery: Robbery, sneak: Sneak}} Bodies
 * @typedef {keyof Bodies} Kind
 */

/**
 * @template {Kind} [K=Kind]
 * @typedef {{[Each in K]: JobHeader & {kind: Each, body: Bodies[Each]}}[K]} Draft A record that no tab has claimed.
 */

/**
 * @template {Kind} [K=Kind]
 * @typedef {Draft<K> & ClaimHeader} LedgerRecord
 */

/** @typedef {LedgerRecord<"blow" | "sparing">} BlowRecord */

/**
 * @param {JournalEntryPage} page
 * @returns {LedgerRecord | null} Null if the page holds no record that this release can read.
 */
export function recordOn(page) {
  /** @type {LedgerRecord | null} */
  const record = flag(page, "mugging", UPGRADES);
  const isHeld = record?.requestTime && record.requestTime === timeOfMessage(record.request);
  return isHeld ? { ...record, stage: FIRST_STAGES[record.kind] } : record;
}

/** @param {string} id A later message may have the same id, but not the same time. */
const timeOfMessage = (id) => game.messages.get(id)?._stats.createdTime ?? null;

/**
 * Give a job of one write a short claim, which is never saved: it is stored as done, and read as unfinished for as
 * long as its request is in the chat. A job with no such message keeps an ordinary claim.
 * @template {Draft} D
 * @param {D} job
 * @returns {D}
 */
export function withShortClaim(job) {
  const requestTime = timeOfMessage(job.request);
  return requestTime ? { ...job, stage: "done", requestTime } : job;
}

/**
 * Whether the victim has a receipt with this job's id.
 * @param {LedgerRecord} record
 */
export function hasLeftReceipt({ id, body }) {
  const victim = victimOf(body);
  return victim !== null && hasReceipt(victim, id);
}

/**
 * Whether its tab found the job uncontested, and went on. The first save shows that, or a short claim's receipt.
 * @param {LedgerRecord} record
 */
export const isConfirmed = (record) =>
  record.revision > 0 || (Boolean(record.requestTime) && (!isUnfinished(record) || hasLeftReceipt(record)));

/** @type {Record<Kind, Stage>} */
const FIRST_STAGES = {
  blow: "striking",
  sparing: "striking",
  dismissal: "closing",
  waking: "waking",
  robbery: "robbing",
  sneak: "closing",
};

/**
 * @template {Kind} K
 * @param {K} kind
 * @param {string} request
 * @param {Bodies[K]} body
 * @returns {Draft<K>}
 */
export function draft(kind, request, body, locks = [body.victimActorUuid]) {
  const [id, stage] = [foundry.utils.randomID(), FIRST_STAGES[kind]];
  return { id, kind, stage, locks, request, created: Date.now(), requestTime: null, body };
}

/**
 * @param {string} request
 * @param {Parties} parties
 * @param {object} basis
 * @param {Pick<Blow, "rules" | "followUp">} details
 */
export function draftBlow(request, parties, basis, details) {
  const victim = tokenOf(parties.victim);
  return draft("blow", request, {
    ...parties,
    bar: victim && barOf(victim),
    basis: JSON.stringify(basis),
    rolls: [],
    passed: [],
    ending: null,
    outcome: null,
    writes: null,
    ifSpared: "",
    alertnessBefore: null,
    timer: null,
    ...details,
  });
}

/**
 * @param {BlowRecord} record
 * @returns {FollowUp | null} What was approved to follow, if the blow has ended in a knockout.
 */
export const dueAfter = ({ body }) => (body.ending === "knocked_out" ? body.followUp : null);

/** @param {string} blowId Gives the request of the robbery that follows that blow. Any two tabs derive the same. */
export const followUpRequest = (blowId) => derivedId(blowId, "robbery");

/**
 * @param {string} request
 * @param {Parties} parties
 * @param {Pick<Robbery, "take" | "approved" | "searched" | "isRoutine" | "isReview" | "opensFinds">} wanted
 */
export function draftRobbery(request, parties, wanted) {
  const thiefActorUuid = String(tokenOf(parties.thief)?.actor?.uuid);
  /** @type {Robbery} */
  const robbery = {
    ...parties,
    ...wanted,
    thiefActorUuid,
    ending: wanted.take ? null : "searched",
    reason: "",
    plan: null,
    loot: null,
    goods: [],
    originals: "{}",
    short: false,
    missing: [],
    occasions: [],
    untold: false,
  };
  return draft("robbery", request, robbery, [parties.victimActorUuid, thiefActorUuid]);
}

/**
 * @param {LedgerRecord | undefined} record
 * @returns {record is BlowRecord} Whether it is a blow, or the sparing that took a blow's place.
 */
export const isBlow = (record) => record?.kind === "blow" || record?.kind === "sparing";

/**
 * Whether it changed an actor, so that there is something to undo.
 * @param {LedgerRecord} record
 */
export const hasChangedActor = (record) =>
  Boolean(isBlow(record) ? record.body.writes : record.kind === "robbery" && record.body.loot);

/** @param {Waking["ending"]} ending */
export const isLifted = (ending) => ending === "wakes" || ending === "kept_under";

/** @param {JobHeader} record */
export const isUnfinished = ({ stage }) => stage !== "done" && stage !== "undone";

/**
 * Whether it is undone, or is being undone.
 * @param {JobHeader} record
 */
export const isUndone = ({ stage }) => stage === "undoing" || stage === "undone";

/**
 * @param {JobHeader} record
 * @param {string[]} locks
 */
export const holdsAny = (record, locks) =>
  isUnfinished(record) && record.locks.some((each) => locks.includes(each));
