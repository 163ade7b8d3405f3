/** Posts a mugging's card, or tells the player that they will get none, and marks it undone. */

import { summary } from "../../../chat/card-text.mjs";
import { flag, flagged } from "../../../foundry/flags.mjs";
import { word } from "../../../foundry/words.mjs";
import { isKeptFromAuthor, toAudience, toAuthor } from "../../../model/audience.mjs";
import { nameOf } from "../../../model/faces.mjs";
import { victimPlayers } from "../../../model/parties.mjs";
import { ownRules } from "../../../settings.mjs";
import { derivedId } from "../../world/ids.mjs";

/**
 * @import { Card } from "../../../model/cards"
 * @import { Context } from "../../context.mjs"
 * @import { BlowRecord, LedgerRecord } from "../../ledger/record.mjs"
 */

/**
 * @param {Context} context
 * @param {BlowRecord} record
 */
export async function postBlowCard(context, record) {
  const { basis, rules, outcome, writes, ifSpared } = record.body;
  // Not for a sparing: a second line would give away that the blow had killed.
  if (record.kind === "blow" && writes && isKeptFromAuthor(record.body)) await tellAuthor(context, record);
  return postCard(context, record, {
    ...(rules ? { rules } : rulesOf(basis)),
    steps: outcome?.steps ?? [],
    rounds: outcome?.rounds ?? null,
    hp: writes && { before: writes.hp_before, after: writes.hp_after },
    canSpare: Boolean(writes && ifSpared),
  });
}

/**
 * Tell the player that the result goes to the GM alone. The line is the same whatever the result.
 * @param {Context} context
 * @param {BlowRecord} record
 */
function tellAuthor({ chat }, { id, body }) {
  const { thief, victim } = body.publicCast;
  const text = word("card.gm_alone", { thief: nameOf(thief), victim: nameOf(victim) });
  return chat.postLine(derivedId(id, "GM alone"), text, { token: body.thief, whisper: toAuthor(body) });
}

/**
 * @param {Context} context
 * @param {LedgerRecord<"dismissal">} record
 */
export function postDismissalCard(context, record) {
  return postCard(context, record, { reason: record.body.reason });
}

/**
 * @param {Context} context
 * @param {BlowRecord | LedgerRecord<"dismissal">} record
 * @param {Partial<Card>} details
 */
function postCard({ chat }, { id, body }, details) {
  /** @type {Card} */
  const card = {
    ending: String(body.ending),
    cast: body.cast,
    publicCast: body.publicCast,
    tokens: { thief: body.thief, victim: body.victim },
    victimPlayers: victimPlayers(body),
    reason: "",
    steps: [],
    rounds: null,
    hp: null,
    undone: false,
    canSpare: false,
    ...details,
  };
  const whisper = card.hp ? toAudience(body) : toAuthor(body);
  return chat.post(id, summary(card), { whisper, ...flagged("card", card) });
}

/**
 * The rule set of a blow that an earlier release approved, under today's name.
 * @param {string} basis
 * @returns {Pick<Card, "rules">} Nothing if the rule set has since been deleted.
 */
function rulesOf(basis) {
  const approved = JSON.parse(basis);
  const ruleset = (approved.scenario ?? approved).ruleset;
  if (typeof ruleset === "string") return { rules: { id: ruleset } };
  const own = ownRules()?.find(({ id }) => id === ruleset?.id);
  return own ? { rules: { id: own.id, name: own.name } } : {};
}

/**
 * @param {Context} context
 * @param {string} id A mugging's id.
 * @param {{spared?: boolean}} [how]
 */
export async function markCardUndone({ chat }, id, { spared = false } = {}) {
  const card = () => flag(game.messages.get(id), "card");
  if (!card()) return;
  const changes = { undone: true, spared };
  await chat.edit(id, summary({ ...card(), ...changes }), {
    key: "card",
    changes,
    isDone: () => card()?.undone !== false,
  });
}
