/** What the chat says about a robbery, and to whom. */

import { gmIds, playersOf } from "../../../foundry/documents.mjs";
import { word } from "../../../foundry/words.mjs";
import { nameOf } from "../../../model/faces.mjs";
import { goodsText } from "../../../model/goods.mjs";
import { recipients, victimPlayers } from "../../ledger/record.mjs";
import { standingRobberies, thiefOf } from "../../ledger/robbery.mjs";
import { derivedId } from "../../world/ids.mjs";
import { announce, markNewsUndone, removeMessage } from "../cards.mjs";

/**
 * @import { Mugging } from "../../ledger/record.mjs"
 * @import { Robbing } from "../../ledger/robbery.mjs"
 */

/** A line names this many things, and counts the rest. */
const MOST_NAMED = 12;

/** These endings are worded under `result.`, and all others under `problem.`. */
const RESULTS = ["denied", "cancelled", "not_owner"];

/**
 * @param {Robbing} record
 * @returns {string[]} Empty for everyone. A victim's players are left out: they are told on waking.
 */
function audienceOf(record) {
  const told = [...gmIds(), ...(record.author ? [record.author] : [])];
  if (!record.robbery.loot || record.audience === "gm") return [...new Set(told)];
  if (!victimPlayers(record).length) return recipients(record);
  return [...new Set([...told, ...playersOf(thiefOf(record)).map(({ id }) => id)])];
}

/**
 * @param {Robbing} record
 * @param {string[]} whisper
 */
function lineOf({ cast, publicCast, ending, reason, robbery }, whisper) {
  const isForGms = whisper.length > 0 && whisper.every((id) => game.users.get(id)?.isGM);
  const { thief, victim } = isForGms ? cast : publicCast;
  const names = { thief: nameOf(thief), victim: nameOf(victim) };
  const gone = robbery.short ? word("robbery.short") : "";
  if (robbery.loot)
    return [word("robbery.line", { ...names, goods: goodsText(robbery.goods, MOST_NAMED) }), gone];
  if (ending === "nothing") return [word("robbery.nothing", names), gone];
  if (ending === "refused") return [word("robbery.refused", { ...names, reason })];
  if (!RESULTS.includes(String(ending))) return [word("robbery.nothing", names), word(`problem.${ending}`)];
  return [word("robbery.stopped", { ...names, verdict: word(`result.${ending}`) }), reason];
}

/** @param {string[]} sentences */
const joined = (sentences) => sentences.filter(Boolean).join(" ");

/** @param {Robbing} record A search that takes nothing has no line. */
export async function postLine(record) {
  if (record.ending === "searched") return;
  const whisper = audienceOf(record);
  const more = { undo: record.robbery.loot ? [record.id] : [] };
  await announce(record.id, joined(lineOf(record, whisper)), { token: record.victim, whisper, more });
}

/** @param {Robbing} record One that is being undone. */
export async function markReturned(record) {
  const { missing, occasions, untold } = record.robbery;
  const [line] = lineOf(record, game.messages.get(record.id)?.whisper.map(String) ?? []);
  const kept = missing.length ? word("robbery.missing", { goods: goodsText(missing) }) : "";
  await markNewsUndone(record.id, joined([word("robbery.undone", { line }), kept]));
  if (victimPlayers(record).length && (!untold || game.messages.has(toldId(record)))) {
    const text = joined([word("robbery.returned", { name: nameOf(record.cast.victim) }), kept]);
    await whisperToVictim(derivedId(record.id, "returned"), text, record);
  }
  for (const occasion of occasions) {
    const reminder = game.messages.get(reminderId(occasion));
    if (reminder && !robberiesDuring(occasion).length) await removeMessage(reminder);
  }
}

/** @param {Robbing} record Tell the victim's players what is gone: after an Undo, what could not be returned. */
export function tellVictim(record) {
  const { goods, missing } = record.robbery;
  const text = word("robbery.told", {
    name: nameOf(record.cast.victim),
    goods: goodsText(record.status === "undone" ? missing : goods),
  });
  return whisperToVictim(toldId(record), text, record);
}

/** @param {Robbing} record */
const toldId = (record) => derivedId(record.id, "told");

/** @type {(id: string, text: string, record: Robbing) => Promise<unknown>} */
const whisperToVictim = (id, text, record) =>
  announce(id, text, { token: record.victim, whisper: [...gmIds(), ...victimPlayers(record)] });

/** @param {string} mugging */
const reminderId = (mugging) => derivedId(mugging, "robbery stands");

/** @param {string} mugging */
function robberiesDuring(mugging) {
  return standingRobberies().filter(({ robbery }) => robbery.occasions.includes(mugging));
}

/** @param {Mugging} mugging One that is being undone. Tell the GMs of any robbery that it led to. */
export async function remindOfRobberies({ id, replaces, lane, victim, cast }) {
  for (const blow of replaces ? [id, replaces] : [id]) {
    const robberies = robberiesDuring(blow).filter((each) => each.lane === lane);
    const details = { token: victim, whisper: gmIds(), more: { undo: robberies.map((each) => each.id) } };
    if (robberies.length)
      await announce(reminderId(blow), word("robbery.stands", { name: nameOf(cast.victim) }), details);
  }
}
