/** Ends one knockout, and tells the GM. */

import { gmIds } from "../documents.mjs";
import { nameOf } from "../faces.mjs";
import { word } from "../words.mjs";
import { removeMarks } from "./actor-writes.mjs";
import { post } from "./cards.mjs";
import { derivedId } from "./ids.mjs";
import { forHooks, victimOf } from "./record.mjs";

/** @param {import("./claim.mjs").Claim} claim */
export async function endKnockout(claim) {
  const { id, wakes, cast } = claim.mugging;
  const actor = victimOf(claim.mugging);
  if (actor && wakes) await removeMarks(actor, id, { waking: true });
  claim.check();
  const text = word(wakes ? "sleepers.wakes" : "sleepers.stays_down", { name: nameOf(cast.victim) });
  if (actor) await post(derivedId(id, "woke"), text, { whisper: gmIds() });
  await claim.save({ status: "done" });
  if (actor && wakes) Hooks.callAll("mugging.woke", forHooks(claim.mugging));
}
