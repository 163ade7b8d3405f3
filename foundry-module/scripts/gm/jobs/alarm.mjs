/** Raise the alarm: a victim who is still standing alerts the guards nearby. */

import { distance } from "../../distance.mjs";
import { isDown, tokenOf } from "../../documents.mjs";
import { ID } from "../../module.mjs";
import { notify, Problem, word } from "../../words.mjs";
import { entryOf } from "../ledger/ledger.mjs";
import { setMarks } from "../world/marks.mjs";
import { alertnessOf } from "../world/sheets.mjs";

/** @type {(id: string) => string} The cause that is stored on the marks set by a mugging's alarm. */
export const alarmOf = (id) => `${id}:alarm`;

/** @param {string} id The id of a mugging that missed, or left its victim standing. */
export async function raiseAlarm(id) {
  const mugging = entryOf(id)?.mugging;
  if (!mugging) throw new Problem("not_in_ledger");
  const victim = tokenOf(mugging.victim);
  if (!victim?.parent) throw new Problem("token_gone");
  const spaces = game.settings.get(ID, "alarmSpaces");
  const guards = victim.parent.tokens.filter(
    (token) =>
      alertnessOf(token) === "unaware" && !isDown(token.actor) && distance(victim, token).spaces <= spaces,
  );
  await setMarks(guards, "alert", alarmOf(id));
  notify("info", word(guards.length ? "marked.alarm" : "marked.unheard", { count: guards.length }));
}
