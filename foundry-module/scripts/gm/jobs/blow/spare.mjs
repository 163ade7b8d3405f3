/**
 * Spare instead: a blow that left the victim dead or dying becomes a knockout. The sparing is a job of its own. It
 * is played like any blow, with the dice of the blow that it replaces, and so has the same guarantees.
 */

import { tokenOf } from "../../../foundry/tokens.mjs";
import { Problem } from "../../../foundry/words.mjs";
import { victimOf } from "../../../model/parties.mjs";
import { draft } from "../../ledger/record.mjs";
import { roundSeconds } from "../../world/chosen-rules.mjs";
import { isDenied } from "../../world/denials.mjs";
import { derivedId } from "../../world/ids.mjs";
import { aboutVictim } from "../../world/sheets.mjs";

/**
 * @param {import("../../context.mjs").Context} context
 * @param {import("../runner.mjs").Runner} runner
 * @param {string} id The id of the blow that left the victim dead or dying.
 */
export async function spareInstead({ engine, ledger }, runner, id) {
  const record = ledger.blow(id);
  if (!record?.body.ifSpared || !record.body.writes) throw new Problem("not_in_ledger");
  if (record.stage === "undone" || ledger.isReplaced(id)) return;
  const blow = record.body;
  const actor = victimOf(blow);
  if (!actor) throw new Problem("token_gone");
  const basis = {
    scenario: JSON.parse(blow.ifSpared),
    earlier: record.body.writes,
    round_seconds: roundSeconds(),
  };
  // Asked once beforehand, so that a refusal leaves nothing unfinished.
  await engine.call({ op: "spare", ...basis, ...aboutVictim(blow, actor), rolls: blow.rolls });
  ledger.assertFree(record.locks);
  const calledOff = ledger.recordsOf("sparing").filter(({ body }) => body.replaces === id && !body.writes);
  // Two tabs that click at once derive the same request, so only one of them gets it.
  const request = derivedId(id, "spare", calledOff.length);
  const notYetKnown = { ending: null, outcome: null, writes: null, ifSpared: "" };
  const own = { replaces: id, basis: JSON.stringify(basis), followUp: stillApproved(blow) };
  await runner.start(draft("sparing", request, { ...blow, ...notYetKnown, ...own }));
}

/**
 * What a takedown still does after the sparing. Approving the blow ended every denial, so one that stands is a later
 * decision, and calls the robbery off.
 * @param {import("../../ledger/record.mjs").Blow} blow
 */
function stillApproved({ thief, victim, followUp }) {
  const token = tokenOf(thief);
  return followUp && token && isDenied(token, tokenOf(victim)) ? { ...followUp, take: null } : followUp;
}
