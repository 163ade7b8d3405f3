/** Ends one knockout, and says so. */

import { tokenOf } from "../../../foundry/tokens.mjs";
import { word } from "../../../foundry/words.mjs";
import { toGms, toVictim } from "../../../model/audience.mjs";
import { nameOf } from "../../../model/faces.mjs";
import { victimOf } from "../../../model/parties.mjs";
import { isOut, isTiedUp } from "../../../model/statuses.mjs";
import { isLifted } from "../../ledger/record.mjs";
import { removeEffects } from "../../world/actor-writes.mjs";
import { endsOnWaking } from "../../world/effects.mjs";
import { derivedId } from "../../world/ids.mjs";
import { setMarks } from "../../world/mark-writes.mjs";
import { current } from "../../world/versions.mjs";
import { byHand } from "../by-hand.mjs";
import { hookData } from "../hook-data.mjs";
import { healthOf } from "./knockout.mjs";

/**
 * @import { Context } from "../../context.mjs"
 * @import { Claim } from "../../ledger/claim.mjs"
 * @import { Waking } from "../../ledger/record.mjs"
 */

/**
 * @param {Context} context
 * @param {Claim<"waking">} claim
 */
export function wake(context, claim) {
  return endKnockout(context, claim, claim.body.mugging, (ending) => claim.save({ ending }, "done"));
}

/**
 * Finish a waking that version 1 began. It had no record of its own, and used the blow's.
 * @param {Context} context
 * @param {Claim<"blow">} claim
 */
export function wakeUnderBlow(context, claim) {
  return endKnockout(context, claim, claim.record.id, (ending) =>
    claim.save({ woke: isLifted(ending) }, "done"),
  );
}

/**
 * @param {Context} context
 * @param {Claim<"waking"> | Claim<"blow">} claim
 * @param {string} muggingId
 * @param {(ending: Waking["ending"]) => Promise<void>} finish
 */
async function endKnockout(context, claim, muggingId, finish) {
  const waking = claim.body;
  const actor = victimOf(waking);
  let ending = /** @type {Waking["ending"]} */ ("stays_down");
  const liftKnockout = async () => {
    if (!actor) return;
    const health = await healthOf(context, waking, actor);
    claim.check();
    // One who is dead or dying keeps the knockout, unless someone has already switched it off.
    const isSwitchedOff = (/** @type {ActiveEffect} */ effect) => endsOnWaking(effect) && effect.disabled;
    await removeEffects(context.world, actor, muggingId, health === "out" ? endsOnWaking : isSwitchedOff);
    if (health === "out") ending = isOut(current(actor)) ? "kept_under" : "wakes";
  };
  await claim.step(liftKnockout, byHand("wake", waking));
  if (claim.skipped.length) ending = "given_up";
  if (actor) await tell(context, claim, muggingId, ending, actor);
  await finish(ending);
  if (ending === "wakes")
    Hooks.callAll("mugging.woke", hookData(muggingId, waking, { outcome: waking.outcome }));
}

/**
 * Tell the GMs, and offer them the alarm. A victim who is really awake is now alert, and their own players are told too.
 * @param {Context} context
 * @param {Claim<"waking"> | Claim<"blow">} claim
 * @param {string} muggingId
 * @param {Waking["ending"]} ending
 * @param {Actor} actor
 */
async function tell({ world, ledger, chat }, claim, muggingId, ending, actor) {
  const { id, body: waking } = claim.record;
  /** @type {(key: string, whisper: string[], more?: object) => Promise<void>} */
  const say = (key, whisper, more) => {
    const text = word(`sleepers.${key}`, { name: nameOf(waking.cast.victim) });
    const post = () => chat.postLine(derivedId(id, "woke"), text, { token: waking.victim, whisper, more });
    return claim.step(post, byHand("tell", waking));
  };
  if (ending === "kept_under") await say(ending, toGms());
  if (ending !== "wakes") return;
  const token = tokenOf(waking.victim);
  if (token) await claim.step(() => setMarks(world, [token], "alert", muggingId), byHand("mark", waking));
  // Undo leaves a copy of the victim alone, and so also the alarm that a copy raises.
  const wasStruck = ledger.blow(muggingId)?.body.victimActorUuid === actor.uuid;
  const alarm = { thief: waking.thief, ...(wasStruck && { mugging: muggingId }) };
  await say(isTiedUp(current(actor)) ? "wakes_bound" : ending, toVictim(waking), token ? { alarm } : {});
}
