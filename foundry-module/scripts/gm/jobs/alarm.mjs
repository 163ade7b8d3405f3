/**
 * Raise the alarm: someone who was missed, heard the thief or woke up alerts the guards nearby.
 *
 * A card offers it by its result. Any other line of chat offers it for its token by storing an `AlarmOffer` as `alarm`.
 */

import { distance } from "../../foundry/distance.mjs";
import { flag } from "../../foundry/flags.mjs";
import { ID } from "../../foundry/module.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { notify, Problem, word } from "../../foundry/words.mjs";
import { toAudience } from "../../model/audience.mjs";
import { publicFace } from "../../model/faces.mjs";
import { alarmOf, alertnessOf, hadMark } from "../../model/marks.mjs";
import { partiesOf } from "../../model/parties.mjs";
import { isDown } from "../../model/statuses.mjs";
import { isUndone } from "../ledger/record.mjs";
import { derivedId } from "../world/ids.mjs";
import { setMarks, undoMarks } from "../world/mark-writes.mjs";

/**
 * @import { Context } from "../context.mjs"
 *
 * @typedef {object} AlarmOffer
 * @property {string} [thief] The UUID of the token that set it off, whose players are among the participants.
 * @property {string} [mugging] The id of the blow whose Undo also undoes the alarm.
 */

/** @param {string} cause */
const lineOf = (cause) => derivedId(cause, "alarm");

/**
 * Where Move Silently stands in for the unaware mark, an NPC with no mark is off guard too.
 * @param {TokenDocument} token
 * @param {string} thief The UUID of the token that set the alarm off.
 */
function isOffGuard(token, thief) {
  const isOtherNpc = token.actor?.hasPlayerOwner === false && token.uuid !== thief;
  const needsNoMark = isOtherNpc && game.settings.get(ID, "autoSneak");
  return hadMark(token, "unaware") || (needsNoMark && hadMark(token, null));
}

/**
 * Mark those who hear it, and post one line. Doing it again posts nothing more.
 * @param {Context} context
 * @param {string} id The id of a blow or a failed sneak, or of a line of chat that offers the alarm.
 * @returns {Promise<TokenDocument[]>} Those who are alerted and can act, for the GM to have selected.
 */
export async function raiseAlarm({ world, ledger, chat }, id) {
  world.assertFresh();
  const { token, alarm } = flag(game.messages.get(id), "news") ?? {};
  const cause = alarm?.mugging ?? id;
  const blow = ledger.blow(cause);
  const record = ledger.record(cause);
  if (!record && !alarm) throw new Problem("not_in_ledger");
  const isBlowUndone = () => {
    const now = ledger.blow(cause);
    return now && isUndone(now);
  };
  if (isBlowUndone()) throw new Problem("undone");
  const crier = tokenOf(token ?? record?.body.victim);
  if (!crier?.parent) throw new Problem("token_gone");

  const thief = alarm?.thief ?? record?.body.thief ?? "";
  const spaces = game.settings.get(ID, "alarmSpaces");
  // Those whom another blow or alarm has alerted hear it too, and so stay alert if that one is undone.
  const hearers = crier.parent.tokens.filter(
    (each) => isOffGuard(each, thief) && !isDown(each.actor) && distance(crier, each).spaces <= spaces,
  );
  const count = hearers.filter((each) => alertnessOf(each) !== "alert").length;
  await setMarks(world, hearers, "alert", alarmOf(cause)).finally(async () => {
    // Another GM may have undone the blow while the marks were on their way.
    if (!isBlowUndone()) return;
    await undoMarks(world, hearers, [cause, alarmOf(cause)], null);
    throw new Problem("undone");
  });

  // The line says nothing of who heard it, or of how many did: they may be hidden.
  const { name } = publicFace(crier);
  const audience = game.settings.get(ID, "audience");
  const parties = blow?.body ?? partiesOf({ thief, victim: crier.uuid, audience });
  const text = name ? word("alarm.by", { name }) : word("alarm.raised");
  await chat.postLine(lineOf(cause), text, { token: name ? crier.uuid : "", whisper: toAudience(parties) });
  notify("info", word(count ? "marked.alarm" : "marked.unheard", { count }));
  return isDown(crier.actor) ? hearers : [...new Set([crier, ...hearers])];
}

/**
 * @param {Context} context
 * @param {string} id The id of a blow that is being undone.
 */
export async function deleteAlarmLine({ chat }, id) {
  const line = game.messages.get(lineOf(id));
  if (line) await chat.delete(line);
}
