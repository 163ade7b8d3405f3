/** What the chat says about a robbery. */

import { flag } from "../../../foundry/flags.mjs";
import { word } from "../../../foundry/words.mjs";
import { toAuthor, toGms, toLooters, toVictim } from "../../../model/audience.mjs";
import { nameOf } from "../../../model/faces.mjs";
import { findsText } from "../../../model/finds.mjs";
import { victimPlayers } from "../../../model/parties.mjs";
import { derivedId } from "../../world/ids.mjs";

/**
 * @import { Parties } from "../../../model/parties.mjs"
 * @import { Context } from "../../context.mjs"
 * @import { LedgerRecord, Robbery } from "../../ledger/record.mjs"
 * @typedef {LedgerRecord<"robbery">} RobberyRecord
 */

/** A line names at most this many items, and counts the rest. */
const MOST_NAMED = 12;

/** These endings are worded under `result.`, and all others under `problem.`. */
const RESULTS = ["denied", "cancelled", "not_owner"];

/**
 * @param {Parties} parties
 * @param {string[]} whisper
 */
function namesFor({ cast, publicCast }, whisper) {
  const isForGms = whisper.length > 0 && whisper.every((id) => game.users.get(id)?.isGM);
  const { thief, victim } = isForGms ? cast : publicCast;
  return { thief: nameOf(thief), victim: nameOf(victim) };
}

/** @type {(robbery: Robbery, whisper: string[]) => string} */
const lootText = (robbery, whisper) =>
  word("robbery.line", { ...namesFor(robbery, whisper), goods: findsText(robbery.goods, MOST_NAMED) });

/** @param {(string | false | undefined)[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/**
 * @param {Context} context
 * @param {RobberyRecord} record
 */
export async function postRobberyLine(context, record) {
  const { id, body } = record;
  if (body.opensFinds && body.ending === "searched") return postSearchLine(context, record);
  if (!body.loot) return postEmptyHanded(context, record);
  const whisper = toLooters(body);
  const text = joined(lootText(body, whisper), body.short && word("robbery.short"));
  await context.chat.postLine(id, text, { token: body.victim, whisper, more: { undo: [id] } });
}

/**
 * Tell the author of a takedown that they may look. Their browser opens the finds when this line arrives.
 * @param {Context} context
 * @param {RobberyRecord} record
 */
function postSearchLine({ chat }, { id, body }) {
  const whisper = toAuthor(body);
  const more = { look: { user: body.author, thief: body.thief } };
  return chat.postLine(id, word("robbery.look", namesFor(body, whisper)), {
    token: body.victim,
    whisper,
    more,
  });
}

/**
 * Say why nothing was taken. A search that asked for nothing has no line.
 * @param {Context} context
 * @param {{id: string, body: Parties & {ending: string | null, reason: string, short?: boolean}}} record
 */
export async function postEmptyHanded({ chat }, { id, body }) {
  const { ending, reason, short } = body;
  if (ending === "searched") return;
  const whisper = toAuthor(body);
  const names = namesFor(body, whisper);
  const text = () => {
    if (ending === "nothing") return joined(word("robbery.nothing", names), short && word("robbery.short"));
    if (ending === "refused") return joined(word("robbery.nothing", names), reason);
    if (!RESULTS.includes(String(ending)))
      return joined(word("robbery.nothing", names), word(`problem.${ending}`));
    return joined(word("robbery.stopped", { ...names, verdict: word(`result.${ending}`) }), reason);
  };
  await chat.postLine(id, text(), { token: body.victim, whisper, more: { undo: [] } });
}

/**
 * Mark the robbery's line, tell a victim who knew of it, and delete any reminder that is no longer needed.
 * @param {Context} context
 * @param {RobberyRecord} record
 */
export async function markLineUndone(context, { id, body }) {
  const { chat } = context;
  const line = lootText(body, game.messages.get(id)?.whisper.map(String) ?? []);
  const missing = body.missing.length > 0 && word("robbery.missing", { goods: findsText(body.missing) });
  await chat.edit(id, joined(word("robbery.undone", { line }), missing), {
    key: "news",
    changes: { undo: [] },
    isDone: () => !flag(game.messages.get(id), "news")?.undo?.length,
  });
  if (victimPlayers(body).length && (!body.untold || game.messages.has(toldId(id)))) {
    const text = joined(word("robbery.returned", { name: nameOf(body.cast.victim) }), missing);
    await chat.postLine(derivedId(id, "returned"), text, { token: body.victim, whisper: toVictim(body) });
  }
  for (const occasion of body.occasions) {
    const reminder = game.messages.get(reminderId(occasion));
    if (reminder && !robberiesDuring(context, occasion).length) await chat.delete(reminder);
  }
}

/**
 * Tell the victim's players what is gone. After an Undo, that is what could not be returned.
 * @param {Context} context
 * @param {RobberyRecord} record
 */
export function tellVictim({ chat }, { id, stage, body }) {
  const goods = findsText(stage === "undone" ? body.missing : body.goods);
  const text = word("robbery.told", { name: nameOf(body.cast.victim), goods });
  return chat.postLine(toldId(id), text, { token: body.victim, whisper: toVictim(body) });
}

/**
 * Tell the GMs of any robbery that still stands although the blow that led to it is being undone.
 * @param {Context} context
 * @param {string[]} blowIds That blow's, and that of the one that it replaced.
 * @param {Parties} parties
 */
export async function remindOfRobberies(context, blowIds, { victim, victimActorUuid, cast }) {
  for (const blowId of blowIds) {
    const robberies = robberiesDuring(context, blowId).filter(
      ({ body }) => body.victimActorUuid === victimActorUuid,
    );
    if (!robberies.length) continue;
    const details = { token: victim, whisper: toGms(), more: { undo: robberies.map(({ id }) => id) } };
    await context.chat.postLine(
      reminderId(blowId),
      word("robbery.stands", { name: nameOf(cast.victim) }),
      details,
    );
  }
}

/** @param {string} robberyId */
const toldId = (robberyId) => derivedId(robberyId, "told");

/** @param {string} blowId */
const reminderId = (blowId) => derivedId(blowId, "robbery stands");

/**
 * @param {Context} context
 * @param {string} blowId
 * @returns The robberies of its victim that took something, and have not been undone.
 */
function robberiesDuring({ ledger }, blowId) {
  return ledger
    .recordsOf("robbery")
    .filter(({ stage, body }) => stage === "done" && body.loot && body.occasions.includes(blowId));
}
