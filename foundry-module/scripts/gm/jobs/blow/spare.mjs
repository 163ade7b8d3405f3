/**
 * Spare instead: a blow that left the victim dead or dying becomes a knockout. That is a new mugging with the
 * same dice, which replaces the old one, so it has all the guarantees of any other.
 */

import { Problem } from "../../../foundry/words.mjs";
import { roundSeconds } from "../../chosen-rules.mjs";
import { engine } from "../../engine.mjs";
import { entries, entryOf, isReplaced } from "../../ledger/ledger.mjs";
import { aboutVictim, victimOf } from "../../ledger/record.mjs";
import { derivedId } from "../../world/ids.mjs";
import { assertFree, start } from "../runner.mjs";

/** @param {string} id The id of the mugging that left the victim dead or dying. */
export async function spareInstead(id) {
  const original = entryOf(id)?.mugging;
  if (!original?.ifSpared || !original.writes) throw new Problem("not_in_ledger");
  if (original.status === "undone" || isReplaced(id)) return;
  const actor = victimOf(original);
  if (!actor) throw new Problem("token_gone");
  const basis = {
    scenario: JSON.parse(original.ifSpared),
    earlier: original.writes,
    round_seconds: roundSeconds(),
  };
  // Asked once beforehand, so that a refusal leaves nothing unfinished.
  await engine().call({ op: "spare", ...basis, ...aboutVictim(original, actor), rolls: original.rolls });
  assertFree(original);
  const calledOff = entries().filter(({ mugging }) => mugging.replaces === id && !mugging.writes);
  const spared = foundry.utils.randomID();
  await start({
    ...original,
    id: spared,
    about: spared,
    // Two tabs that click at once make the same request, so only one of them gets it.
    request: derivedId(id, "spare", calledOff.length),
    replaces: id,
    created: Date.now(),
    status: "striking",
    basis: JSON.stringify(basis),
    ending: null,
    outcome: null,
    writes: null,
    ifSpared: "",
  });
}
