/** The requests that wait for a GM, and the decision on each. */

import { tokenOf } from "../documents.mjs";
import { publicFace, trueFace } from "../faces.mjs";
import { ID } from "../module.mjs";
import { requestIn, requestMessages, weaponName } from "../requests.mjs";
import { report } from "../words.mjs";
import { isRequestFor } from "./cards.mjs";
import { changed, onChange } from "./changes.mjs";
import { entries } from "./ledger.mjs";
import { isUnfinished } from "./record.mjs";
import { Review } from "./review.mjs";
import { assertFree, start } from "./runner.mjs";
import { barOf } from "./sheets.mjs";

/** @import { Mugging } from "./record.mjs" */

/** @type {Map<string, Review>} By message id, oldest first. */
const reviews = new Map();

/** @type {WeakMap<Review, "screening" | "waiting">} */
const stages = new WeakMap();

/** @param {() => void} onArrival Called when a request turns out to need the GM. */
export function watchRequests(onArrival) {
  /** @type {(message: ChatMessage, creator: string | null) => void} */
  const add = (message, creator) => {
    const request = requestIn(message);
    if (!request) return;
    reviews.set(
      String(message.id),
      new Review(/** @type {ChatMessage.Stored} */ (message), request, creator),
    );
    changed();
  };
  for (const message of requestMessages()) add(message, null);
  Hooks.on("createChatMessage", (message, _options, userId) => add(message, userId));
  Hooks.on("deleteChatMessage", (message) => {
    if (reviews.delete(String(message.id))) changed();
  });
  onChange(() => {
    for (const review of unclaimed().filter((each) => !stages.has(each))) {
      stages.set(review, "screening");
      screen(review)
        .catch(report)
        .then((handled) => {
          stages.set(review, "waiting");
          if (!handled && pending().includes(review)) onArrival();
          changed();
        });
    }
  });
}

/** @returns {Review[]} Those that no mugging in the ledger answers, without repeats. */
function unclaimed() {
  if (!reviews.size) return [];
  const muggings = entries().map(({ mugging }) => mugging);
  const claimed = new Set(muggings.map(({ request }) => request));
  const underWay = muggings.filter(
    (mugging) => mugging.status === "striking" || mugging.status === "closing",
  );
  const open = [...reviews.values()].filter(
    (review) => !claimed.has(review.id) && !underWay.some((mugging) => isRequestFor(review, mugging)),
  );
  const attempts = Map.groupBy(open, ({ author, thief, victim, isForged }) =>
    [author, thief, victim, isForged].join(),
  );
  return [...attempts.values()].map(([first]) => first);
}

/** @returns {Review[]} */
export function pending() {
  return unclaimed().filter((review) => stages.get(review) === "waiting");
}

/** @returns {Mugging[]} */
export function unfinished() {
  return entries().flatMap(({ mugging }) => (isUnfinished(mugging) ? mugging : []));
}

/**
 * Deal with a request that needs no GM: a forged one, or a routine one where the table lets those through.
 * Every GM's tab comes to the same view, and the active GM's acts on it.
 * @param {Review} review
 * @returns {Promise<boolean>} Whether it is dealt with.
 */
async function screen(review) {
  if (review.isForged) return !game.user.isActiveGM || refuse(review);
  if (!review.creator || !game.settings.get(ID, "autoApprove")) return false;
  await review.refresh();
  if (!review.prompt?.routine) return false;
  return !game.user.isActiveGM || approve(review);
}

/**
 * @param {Review} review
 * @returns {Promise<boolean>} Whether this tab has taken it on.
 */
export async function approve(review) {
  if (review.isForged) return refuse(review);
  if (!(await review.confirm())) return false;
  // The rule at 0 hit points is settled now, so that the blow is the one whose risk the GM saw.
  const basis = { ...review.basis, zero_hp: review.prompt?.zero_hp };
  return decide(review, { status: "striking", basis: JSON.stringify(basis) });
}

/** @param {Review} review */
export function deny(review) {
  return decide(review, {
    status: "closing",
    ending: "denied",
    reason: review.reason.trim(),
    lane: review.id,
  });
}

/** @param {Review} review */
function refuse(review) {
  return decide(review, { status: "closing", ending: "not_owner", lane: review.id });
}

/**
 * @param {Review} review
 * @param {Partial<Mugging> & Pick<Mugging, "status">} decision
 */
async function decide(review, decision) {
  const isOpen = () => unclaimed().includes(review);
  if (!isOpen()) return false;
  const [thief, victim] = [tokenOf(review.thief), tokenOf(review.victim)];
  const weapon = weaponName(review.request);
  const draft = {
    id: foundry.utils.randomID(),
    lane: String(victim?.actor?.uuid),
    created: Date.now(),
    request: review.id,
    author: review.author,
    thief: review.thief,
    victim: review.victim,
    cast: { thief: trueFace(thief), victim: trueFace(victim), weapon },
    publicCast: {
      thief: publicFace(thief),
      victim: publicFace(victim),
      weapon: thief?.actor?.hasPlayerOwner && !review.isForged ? weapon : null,
    },
    audience: review.audience,
    bar: victim && barOf(victim),
    basis: "",
    rolls: [],
    ending: null,
    reason: "",
    outcome: null,
    writes: null,
    ifSpared: "",
    replaces: null,
    alertnessBefore: null,
    timer: null,
    wakes: null,
    ...decision,
  };
  if (await start(draft)) return true;
  if (isOpen()) assertFree(draft);
  return false;
}
