/** The requests that wait for a GM, and the decision on each. */

import { isStale } from "../../foundry/connection.mjs";
import { tokenOf } from "../../foundry/documents.mjs";
import { ID } from "../../foundry/module.mjs";
import { report } from "../../foundry/words.mjs";
import { requestIn, requestMessages, robberyIn, tieIn, weaponName } from "../../model/requests.mjs";
import { changed, onChange, onWrite } from "../changes.mjs";
import { isRequestFor } from "../jobs/cards.mjs";
import { doChores } from "../jobs/chores.mjs";
import { assertFree, isFree, stalled, start } from "../jobs/runner.mjs";
import { records } from "../ledger/ledger.mjs";
import { draft, isUnfinished } from "../ledger/record.mjs";
import { isLeader, rollCall } from "../tabs.mjs";
import { liftDenials, noteDenial } from "../world/denials.mjs";
import { assertFresh } from "../world/writing.mjs";
import { evidentReason } from "./obstacles-view.mjs";
import { PendingRequest } from "./pending-request.mjs";
import { PendingSearch } from "./pending-search.mjs";
import { PendingTie } from "./pending-tie.mjs";

/**
 * @import { Mugging } from "../ledger/record.mjs"
 * @import { Decision } from "./pending.mjs"
 * @typedef {PendingRequest | PendingSearch} Waiting
 */

/** @type {Map<string, Waiting>} By message id, oldest first. */
const arrived = new Map();

/** @type {WeakMap<Waiting, "screening" | "waiting">} */
const stages = new WeakMap();

/** @type {Map<string, PendingTie>} By message id, oldest first. */
const ties = new Map();

/** @param {() => void} onArrival Called when a request turns out to need the GM. */
export function watchRequests(onArrival) {
  /** @type {(message: ChatMessage, creator: string | null) => void} */
  const add = (message, creator) => {
    const stored = /** @type {ChatMessage.Stored} */ (message);
    const [request, robbery, tie] = [requestIn(message), robberyIn(message), tieIn(message)];
    if (request) arrived.set(stored.id, new PendingRequest(stored, request, creator));
    else if (robbery) arrived.set(stored.id, new PendingSearch(stored, robbery, creator));
    else if (tie) ties.set(stored.id, new PendingTie(stored, tie, creator));
    else return;
    changed();
  };
  for (const message of requestMessages()) add(message, null);
  Hooks.on("createChatMessage", (message, _options, userId) => {
    add(message, userId);
    if (ties.has(String(message.id))) onArrival();
  });
  Hooks.on("deleteChatMessage", ({ id }) => {
    if (arrived.delete(String(id)) || ties.delete(String(id))) changed();
  });
  const followWorld = () => (ties.size || [...arrived.values()].some(isSearch)) && changed();
  onWrite(["ActiveEffect", "Actor", "Token"], followWorld);
  onChange(reconsider);
  onChange(answerSearches);
  onChange(() => {
    for (const pending of unclaimed().filter((each) => !stages.has(each))) {
      stages.set(pending, "screening");
      screen(pending)
        .catch(report)
        .then((handled) => {
          stages.set(pending, "waiting");
          if (!handled && queue().includes(pending)) onArrival();
          changed();
        });
    }
  });
}

/**
 * @param {Waiting} pending
 * @returns {pending is PendingSearch}
 */
export const isSearch = (pending) => pending instanceof PendingSearch;

/**
 * @param {Waiting} pending
 * @returns {Decision | null} What becomes of a search that needs no GM. If that has failed, the GM decides.
 */
const automatic = (pending) => (isSearch(pending) && !stalled.has(pending.id) ? pending.automatic : null);

/** Ask the core again about each waiting search and tie, if its tokens have changed. After a failure, the GM retries. */
function reconsider() {
  for (const pending of [...unclaimed().filter(isSearch), ...ties.values()])
    if (!pending.failure) pending.refresh();
}

/** Carry out or refuse the robberies that need no GM. They start one at a time, as each may claim two actors. */
function answerSearches() {
  if (isStale()) return;
  for (const pending of unclaimed()) {
    const decision = automatic(pending);
    const record = decision && recordOf(pending, decision);
    if (record && isFree(record)) return doChores([[pending.id, () => start(record)]]);
  }
}

/** @returns {Waiting[]} The requests that no mugging answers yet, without repeats. */
function unclaimed() {
  if (!arrived.size) return [];
  const muggings = records();
  const claimed = new Set(muggings.map(({ request }) => request));
  const underWay = muggings.filter(
    (mugging) => mugging.status === "striking" || mugging.status === "closing",
  );
  const isRepeat = (/** @type {Waiting} */ pending) =>
    !isSearch(pending) && underWay.some((mugging) => isRequestFor(pending, mugging));
  const open = [...arrived.values()].filter((pending) => !claimed.has(pending.id) && !isRepeat(pending));
  const attempts = Map.groupBy(open, (each) =>
    isSearch(each) ? each.id : [each.author, each.thief, each.victim, each.isForged].join(),
  );
  return [...attempts.values()].map(([first]) => first);
}

/** @returns {Waiting[]} */
export function queue() {
  return unclaimed().filter((each) => stages.get(each) === "waiting" && !automatic(each));
}

/** The players' requests to tie someone up. */
export const tieRequests = () => [...ties.values()];

/** @returns {Mugging[]} */
export function unfinished() {
  return records().filter(isUnfinished);
}

/**
 * Deal with a mugging that needs no GM: a forged one, or a routine one if the settings let those through.
 * Every GM's tab works this out, but only one acts. A search is only read here, for `answerSearches`.
 * @param {Waiting} pending
 * @returns {Promise<boolean>} Whether it is dealt with.
 */
async function screen(pending) {
  if (isStale()) return false;
  if (isSearch(pending)) return pending.refresh().then(() => false);
  if (pending.isForged) return !(await leads()) || refuse(pending);
  if (!game.settings.get(ID, "autoApprove")) return false;
  if (!pending.creator) {
    pending.whyAsked = [{ code: "absent", facts: [] }];
    return false;
  }
  const isRoutine = () => {
    pending.whyAsked = pending.prompt?.not_routine ?? [];
    return pending.prompt?.routine ? pending.prompt : null;
  };
  await pending.refresh();
  const seen = isRoutine();
  if (!seen) return false;
  if (!(await leads())) return true;
  // No GM has seen it, so it must not kill even if the victim is wounded before it lands.
  pending.spare = true;
  const decision = await pending.approval(seen);
  // The approval reads the world again, and another GM may have marked or denied meanwhile.
  return decision !== null && isRoutine() !== null && decide(pending, decision);
}

async function leads() {
  if (!isLeader()) await rollCall();
  return isLeader();
}

/**
 * @param {Waiting} pending
 * @param {object} seen The prompt as it was shown.
 * @returns {Promise<boolean>} Whether this tab has taken it on.
 */
export async function approve(pending, seen) {
  assertFresh();
  if (pending.isForged) return refuse(pending);
  const decision = await pending.approval(seen);
  if (!decision || !(await decide(pending, decision))) return false;
  const victim = tokenOf(pending.victim);
  if (victim && !decision.robbery?.isReview) await liftDenials([victim]);
  return true;
}

/** @param {Waiting} pending */
export async function deny(pending) {
  if (isSearch(pending) && pending.isReview) return decide(pending, pending.closing("searched"));
  const [thief, victim] = [tokenOf(pending.thief), tokenOf(pending.victim)];
  const reason = pending.reason.trim() || (isSearch(pending) ? "" : evidentReason(pending));
  // This comes first, so that the thief cannot ask again before it stands.
  if (thief && victim && unclaimed().includes(pending)) await noteDenial(thief, victim);
  return decide(pending, { ...pending.closing("denied"), reason });
}

/** @param {Waiting} pending */
function refuse(pending) {
  return decide(pending, pending.closing("not_owner"));
}

/**
 * @param {Waiting} pending
 * @param {Decision} decision
 */
async function decide(pending, decision) {
  const isOpen = () => unclaimed().includes(pending);
  if (!isOpen()) return false;
  const mugging = recordOf(pending, decision);
  if (await start(mugging)) return true;
  if (isOpen()) assertFree(mugging);
  return false;
}

/**
 * @param {Waiting} pending
 * @param {Decision} decision
 */
function recordOf(pending, decision) {
  const { id: request, author, thief, victim, audience } = pending;
  const mugging = draft({ request, author, thief, victim, audience, ...decision });
  mugging.cast.weapon = isSearch(pending) ? null : weaponName(pending.request);
  if (tokenOf(thief)?.actor?.hasPlayerOwner && !pending.isForged)
    mugging.publicCast.weapon = mugging.cast.weapon;
  return mugging;
}
