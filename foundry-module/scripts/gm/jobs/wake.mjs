/** Ends one knockout, and tells the GM. */

import { gmIds } from "../../documents.mjs";
import { nameOf } from "../../faces.mjs";
import { word } from "../../words.mjs";
import { engine } from "../engine.mjs";
import { aboutVictim, forHooks, victimOf } from "../ledger/record.mjs";
import { removeEffects } from "../world/actor-writes.mjs";
import { derivedId } from "../world/ids.mjs";
import { post } from "./cards.mjs";

/** @param {import("../ledger/claim.mjs").Claim} claim */
export async function endKnockout(claim) {
  const { mugging } = claim;
  const actor = victimOf(mugging);
  const announce = (/** @type {string} */ news) => {
    const text = word(`sleepers.${news}`, { name: nameOf(mugging.cast.victim) });
    return claim.step(() => post(derivedId(mugging.id, "woke"), text, { whisper: gmIds() }));
  };
  // A token that is cut and pasted to another scene is a new one, and still bears the status.
  if (!actor && !claim.givingUp) await announce("lost");
  if (!actor) return claim.save({ status: "done", wakes: false });

  const hp_after = Number(mugging.writes?.hp_after);
  /** @type {{wakes?: boolean}} Left empty by a step that failed while the GM was giving up. */
  const done = {};
  await claim.step(async () => {
    const reply = await engine().call({ op: "wake", ...aboutVictim(mugging, actor), hp_after });
    claim.check();
    if (reply.wakes) await removeEffects(actor, mugging.id, { waking: true });
    done.wakes = reply.wakes;
  });
  const { wakes } = done;
  if (wakes === undefined) return claim.save({ status: "done", wakes: false });
  const news = wakes ? (isKeptUnder(mugging, actor) ? "kept_under" : "wakes") : "stays_down";
  await announce(news);
  await claim.save({ status: "done", wakes });
  if (news === "wakes") Hooks.callAll("mugging.woke", forHooks(claim.mugging));
}

/**
 * Whether something else, such as a spell, leaves them unconscious now that our effect is off.
 * @param {import("../ledger/record.mjs").Mugging} mugging
 * @param {Actor} actor
 */
export function isKeptUnder({ writes }, actor) {
  return writes?.marks.some(({ ids, ends_on_waking }) => ends_on_waking && actor.statuses.has(ids[0]));
}
