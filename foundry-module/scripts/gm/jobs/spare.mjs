/**
 * Spare instead: a blow that left the victim dead or dying becomes a knockout. That is a new mugging with the
 * same dice, which replaces the old one, so it has all the guarantees of any other.
 */

import { Problem } from "../../words.mjs";
import { entryOf, isReplaced } from "../ledger/ledger.mjs";
import { victimOf } from "../ledger/record.mjs";
import { assertFree, start } from "./runner.mjs";

/** @param {string} id The mugging's that left them dead or dying. */
export async function spareInstead(id) {
  const original = entryOf(id)?.mugging;
  if (!original?.ifSpared) throw new Problem("not_in_ledger");
  if (original.status === "undone" || isReplaced(id)) return;
  if (!victimOf(original)) throw new Problem("token_gone");
  assertFree(original);
  const newId = foundry.utils.randomID();
  await start({
    ...original,
    id: newId,
    request: newId,
    replaces: id,
    created: Date.now(),
    status: "striking",
    basis: JSON.stringify({ scenario: JSON.parse(original.ifSpared), earlier: original.writes }),
    ending: null,
    outcome: null,
    writes: null,
    ifSpared: "",
  });
}
