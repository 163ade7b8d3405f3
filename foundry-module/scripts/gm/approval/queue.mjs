/** The requests that wait for a GM, and the decision on each. */

import { isStale } from "../../connection.mjs";
import { tokenOf } from "../../documents.mjs";
import { ID } from "../../module.mjs";
import { requestIn, requestMessages, tieIn, weaponName } from "../../requests.mjs";
import { report } from "../../words.mjs";
import { changed, onChange } from "../changes.mjs";
import { isRequestFor } from "../jobs/cards.mjs";
import { assertFree, start } from "../jobs/runner.mjs";
import { entries } from "../ledger/ledger.mjs";
import { draft, isUnfinished } from "../ledger/record.mjs";
import { isLeader, rollCall } from "../tabs.mjs";
import { assertFresh } from "../world/writing.mjs";
import { PendingRequest } from "./pending-request.mjs";

/** @import { Mugging } from "../ledger/record.mjs" */

/** @type {Map<string, PendingRequest>} By message id, oldest first. */
const arrived = new Map();

/** @type {WeakMap<PendingRequest, "screening" | "waiting">} */
const stages = new WeakMap();

/** @param {() => void} onArrival Called when a request turns out to need the GM. */
export function watchRequests(onArrival) {
  /** @type {(message: ChatMessage, creator: string | null) => void} */
  const add = (message, creator) => {
    const request = requestIn(message);
    if (!request) return;
    const stored = /** @type {ChatMessage.Stored} */ (message);
    arrived.set(stored.id, new PendingRequest(stored, request, creator));
    changed();
  };
  for (const message of requestMessages()) add(message, null);
  Hooks.on("createChatMessage", (message, _options, userId) => {
    add(message, userId);
    if (tieIn(message)) onArrival();
  });
  Hooks.on("deleteChatMessage", (message) => {
    if (arrived.delete(String(message.id)) || tieIn(message)) changed();
  });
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

/** @returns {PendingRequest[]} The requests that no mugging answers yet, without repeats. */
function unclaimed() {
  if (!arrived.size) return [];
  const muggings = entries().map(({ mugging }) => mugging);
  const claimed = new Set(muggings.map(({ request }) => request));
  const underWay = muggings.filter(
    (mugging) => mugging.status === "striking" || mugging.status === "closing",
  );
  const open = [...arrived.values()].filter(
    (pending) => !claimed.has(pending.id) && !underWay.some((mugging) => isRequestFor(pending, mugging)),
  );
  const attempts = Map.groupBy(open, ({ author, thief, victim, isForged }) =>
    [author, thief, victim, isForged].join(),
  );
  return [...attempts.values()].map(([first]) => first);
}

/** @returns {PendingRequest[]} */
export function queue() {
  return unclaimed().filter((pending) => stages.get(pending) === "waiting");
}

/** @returns {Mugging[]} */
export function unfinished() {
  return entries().flatMap(({ mugging }) => (isUnfinished(mugging) ? mugging : []));
}

/**
 * Deal with a request that needs no GM: a forged one, or a routine one if the settings let those through.
 * Every GM's tab works this out, but only one acts.
 * @param {PendingRequest} pending
 * @returns {Promise<boolean>} Whether it is dealt with.
 */
async function screen(pending) {
  if (isStale()) return false;
  if (pending.isForged) return !(await leads()) || refuse(pending);
  if (!pending.creator || !game.settings.get(ID, "autoApprove")) return false;
  await pending.refresh();
  if (!pending.prompt?.routine) return false;
  if (!(await leads())) return true;
  // No GM has seen it, so it must not kill even if the victim is wounded before it lands.
  pending.spare = true;
  return approve(pending, pending.prompt);
}

async function leads() {
  if (!isLeader()) await rollCall();
  return isLeader();
}

/**
 * @param {PendingRequest} pending
 * @param {import("../../../shared/protocol").Prompt} seen The prompt as it was shown.
 * @returns {Promise<boolean>} Whether this tab has taken it on.
 */
export async function approve(pending, seen) {
  assertFresh();
  if (pending.isForged) return refuse(pending);
  if (!(await pending.confirm(seen))) return false;
  // The rule at 0 hit points is settled now, so that the blow is the one whose risk the GM saw.
  const basis = { ...pending.basis, zero_hp: pending.prompt?.zero_hp };
  return decide(pending, { status: "striking", basis: JSON.stringify(basis) });
}

/** @param {PendingRequest} pending */
export function deny(pending) {
  return decide(pending, {
    status: "closing",
    ending: "denied",
    reason: pending.reason.trim(),
    lane: pending.id,
  });
}

/** @param {PendingRequest} pending */
function refuse(pending) {
  return decide(pending, { status: "closing", ending: "not_owner", lane: pending.id });
}

/**
 * @param {PendingRequest} pending
 * @param {Partial<Mugging> & Pick<Mugging, "status">} decision
 */
async function decide(pending, decision) {
  const isOpen = () => unclaimed().includes(pending);
  if (!isOpen()) return false;
  const { id: request, author, thief, victim, audience } = pending;
  const mugging = draft({ request, author, thief, victim, audience, ...decision });
  mugging.cast.weapon = weaponName(pending.request);
  if (tokenOf(thief)?.actor?.hasPlayerOwner && !pending.isForged)
    mugging.publicCast.weapon = mugging.cast.weapon;
  if (await start(mugging)) return true;
  if (isOpen()) assertFree(mugging);
  return false;
}
