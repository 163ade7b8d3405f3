/** Ends one knockout, and says so. */

import { gmIds, isOut, isTiedUp, tokenOf } from "../../../foundry/documents.mjs";
import { word } from "../../../foundry/words.mjs";
import { nameOf } from "../../../model/faces.mjs";
import { forHooks, victimOf, victimPlayers } from "../../ledger/record.mjs";
import { removeEffects } from "../../world/actor-writes.mjs";
import { endsOnWaking } from "../../world/effects.mjs";
import { derivedId } from "../../world/ids.mjs";
import { setMarks } from "../../world/marks.mjs";
import { current } from "../../world/versions.mjs";
import { byHand } from "../by-hand.mjs";
import { announce } from "../cards.mjs";
import { conditionOf } from "./knockout.mjs";

/** @param {import("../../ledger/claim.mjs").Claim} claim */
export async function endKnockout(claim) {
  const waking = claim.mugging;
  const actor = victimOf(waking);
  /** @type {import("../../ledger/record.mjs").Mugging["news"]} */
  let news = "stays_down";
  const lift = async () => {
    if (!actor) return;
    const condition = await conditionOf(waking, actor);
    claim.check();
    // One who is dead or dying keeps the knockout, unless someone has already switched it off.
    const isSwitchedOff = (/** @type {ActiveEffect} */ effect) => endsOnWaking(effect) && effect.disabled;
    await removeEffects(actor, waking.about, condition === "out" ? endsOnWaking : isSwitchedOff);
    if (condition === "out") news = isOut(current(actor)) ? "kept_under" : "wakes";
  };
  await claim.step(lift, byHand("wake", waking));
  if (claim.skipped.length) news = "given_up";
  if (actor) await tell(claim, news, actor);
  await claim.save({ status: "done", news });
  if (claim.mugging.news === "wakes") Hooks.callAll("mugging.woke", forHooks(claim.mugging));
}

/**
 * Tell the GMs. A victim who is really awake is now alert, and their own players are told too.
 * @param {import("../../ledger/claim.mjs").Claim} claim
 * @param {import("../../ledger/record.mjs").Mugging["news"]} news
 * @param {Actor} actor
 */
async function tell(claim, news, actor) {
  const waking = claim.mugging;
  /** @type {(key: string, players?: string[]) => Promise<void>} */
  const say = (key, players = []) => {
    const text = word(`sleepers.${key}`, { name: nameOf(waking.cast.victim) });
    const details = { token: waking.victim, whisper: [...gmIds(), ...players] };
    return claim.step(() => announce(derivedId(waking.id, "woke"), text, details), byHand("tell", waking));
  };
  if (news === "kept_under") await say(news);
  if (news !== "wakes") return;
  const token = tokenOf(waking.victim);
  if (token) await claim.step(() => setMarks([token], "alert", waking.about), byHand("mark", waking));
  await say(isTiedUp(current(actor)) ? "wakes_bound" : news, victimPlayers(waking));
}
