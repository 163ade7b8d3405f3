/** Raise the alarm: a victim who is still standing alerts the guards nearby. */

import { distance } from "../../../foundry/distance.mjs";
import { ID } from "../../../foundry/module.mjs";
import { tokenOf } from "../../../foundry/tokens.mjs";
import { notify, Problem, word } from "../../../foundry/words.mjs";
import { alarmOf, alertnessOf, wasUnaware } from "../../../model/marks.mjs";
import { isDown } from "../../../model/statuses.mjs";
import { setMarks } from "../../world/mark-writes.mjs";

/**
 * @param {import("../../context.mjs").Context} context
 * @param {string} id The id of a blow that missed, or left its victim standing.
 */
export async function raiseAlarm({ world, ledger }, id) {
  const blow = ledger.blow(id)?.body;
  if (!blow) throw new Problem("not_in_ledger");
  const victim = tokenOf(blow.victim);
  if (!victim?.parent) throw new Problem("token_gone");
  const spaces = game.settings.get(ID, "alarmSpaces");
  // Those whom another blow or alarm has alerted hear it too, and so stay alert if that one is undone.
  const hearers = victim.parent.tokens.filter(
    (token) => wasUnaware(token) && !isDown(token.actor) && distance(victim, token).spaces <= spaces,
  );
  const count = hearers.filter((token) => alertnessOf(token) !== "alert").length;
  await setMarks(world, hearers, "alert", alarmOf(id));
  notify("info", word(count ? "marked.alarm" : "marked.unheard", { count }));
}
