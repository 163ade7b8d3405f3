/** Raise the alarm: a victim who is still standing alerts the guards nearby. */

import { distance } from "../../../foundry/distance.mjs";
import { isDown, tokenOf } from "../../../foundry/documents.mjs";
import { ID } from "../../../foundry/module.mjs";
import { notify, Problem, word } from "../../../foundry/words.mjs";
import { entryOf } from "../../ledger/ledger.mjs";
import { alarmOf, setMarks, wasUnaware } from "../../world/marks.mjs";
import { alertnessOf } from "../../world/sheets.mjs";

/** @param {string} id The id of a mugging that missed, or left its victim standing. */
export async function raiseAlarm(id) {
  const mugging = entryOf(id)?.mugging;
  if (!mugging) throw new Problem("not_in_ledger");
  const victim = tokenOf(mugging.victim);
  if (!victim?.parent) throw new Problem("token_gone");
  const spaces = game.settings.get(ID, "alarmSpaces");
  // Those whom another blow or alarm has alerted hear it too, and so stay alert if that one is undone.
  const hearers = victim.parent.tokens.filter(
    (token) => wasUnaware(token) && !isDown(token.actor) && distance(victim, token).spaces <= spaces,
  );
  const count = hearers.filter((token) => alertnessOf(token) !== "alert").length;
  await setMarks(hearers, "alert", alarmOf(id));
  notify("info", word(count ? "marked.alarm" : "marked.unheard", { count }));
}
