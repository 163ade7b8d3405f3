/** Posts the module's own chat messages, each at most once. */

import { element } from "../../../shared/views/element.mjs";
import { summary } from "../../chat/card.mjs";
import { amended, flag, flagged, gmIds, isByGm } from "../../foundry/documents.mjs";
import { word } from "../../foundry/words.mjs";
import { requestIn, requestMessages } from "../../model/requests.mjs";
import { ownRules } from "../../settings.mjs";
import { recipients, victimPlayers } from "../ledger/record.mjs";
import { derivedId } from "../world/ids.mjs";
import { once } from "../world/writing.mjs";

/**
 * @import { Card } from "../../chat/card.mjs"
 * @import { Mugging } from "../ledger/record.mjs"
 */

/**
 * @param {string} _id
 * @param {string} text
 * @param {object} data
 */
async function post(_id, text, data) {
  const existing = game.messages.get(_id);
  if (existing && isByGm(existing)) return;
  if (existing) await removeMessage(existing);
  const message = { _id, speaker: { alias: word("ui.title") }, content: paragraph(text), ...data };
  await once(
    word("ui.chat"),
    () => ChatMessage.implementation.create(message, { keepId: true }),
    () => game.messages.has(_id),
  );
}

/**
 * Post one line about a token.
 * @param {string} id
 * @param {string} text
 * @param {{token: string, whisper: string[], more?: object}} details The token's UUID; who is told, or empty
 * for everyone; and anything else to store.
 */
export function announce(id, text, { token, whisper, more }) {
  return post(id, text, { whisper, ...flagged("news", { token, ...more }) });
}

/** Whisper the GMs the card that asks for the rule set. */
export function postWelcome() {
  return post(derivedId("welcome"), word("welcome.text"), { whisper: gmIds(), ...flagged("welcome", {}) });
}

/** @param {Mugging} mugging */
export function postCard(mugging) {
  const { outcome, writes } = mugging;
  /** @type {Card} */
  const card = {
    ending: String(mugging.ending),
    cast: mugging.cast,
    publicCast: mugging.publicCast,
    tokens: { thief: mugging.thief, victim: mugging.victim },
    victimPlayers: victimPlayers(mugging),
    reason: mugging.reason,
    ...rulesOf(mugging),
    steps: outcome?.steps ?? [],
    rounds: outcome?.rounds ?? null,
    hp: writes && { before: writes.hp_before, after: writes.hp_after },
    undone: false,
    canSpare: Boolean(writes && mugging.ifSpared),
  };
  return post(mugging.id, summary(card), { whisper: recipients(mugging), ...flagged("card", card) });
}

/**
 * @param {Mugging} mugging
 * @returns {Pick<Card, "rules">} Nothing if it was never approved, or its rule set has since been deleted.
 */
function rulesOf({ basis }) {
  const approved = JSON.parse(basis || "{}");
  const ruleset = (approved.scenario ?? approved).ruleset;
  if (typeof ruleset === "string") return { rules: { id: ruleset } };
  const own = ownRules()?.find(({ id }) => id === ruleset?.id);
  return own ? { rules: { id: own.id, name: own.name } } : {};
}

/**
 * @param {string} id A mugging's id.
 * @param {{spared?: boolean}} [how]
 */
export async function markUndone(id, { spared = false } = {}) {
  const message = game.messages.get(id);
  const card = flag(message, "card");
  if (!message || !card) return;
  const content = paragraph(summary({ ...card, undone: true, spared }));
  await once(
    word("ui.chat"),
    () => message.update({ content, ...amended("card", { undone: true, spared }) }),
    () => flag(game.messages.get(id), "card")?.undone !== false,
  );
}

/**
 * @param {string} id That of a line that offers Undo.
 * @param {string} text What it now says.
 */
export async function markNewsUndone(id, text) {
  await once(
    word("ui.chat"),
    async () => game.messages.get(id)?.update({ content: paragraph(text), ...amended("news", { undo: [] }) }),
    () => !flag(game.messages.get(id), "news")?.undo?.length,
  );
}

/**
 * Whether `mugging` answers this request: it is the mugging's own, or the same player asked twice. A forged
 * request names someone else as its author, and does not count.
 * Refusing a forgery, sparing and robbing each answer only their own request.
 * @param {{id: string, author: string | null, thief: string, victim: string}} request
 * @param {Mugging} mugging
 */
export function isRequestFor({ id, author, thief, victim }, mugging) {
  const repeats = author === mugging.author && thief === mugging.thief && victim === mugging.victim;
  return (
    id === mugging.request ||
    (repeats && mugging.ending !== "not_owner" && !mugging.replaces && !mugging.robbery)
  );
}

/**
 * Delete the requests that `mugging` answers.
 * @param {Mugging} mugging
 */
export async function removeRequests(mugging) {
  for (const message of requestMessages()) {
    const { thief = "", victim = "" } = requestIn(message) ?? {};
    const request = { id: message.id, author: message.author?.id ?? null, thief, victim };
    if (isRequestFor(request, mugging)) await removeMessage(message);
  }
}

/** @param {ChatMessage.Stored} message */
export function removeMessage(message) {
  return once(
    word("ui.chat"),
    () => message.delete(),
    () => !game.messages.has(message.id),
  );
}

/** @param {string} text */
function paragraph(text) {
  return element("p", {}, text).outerHTML;
}
