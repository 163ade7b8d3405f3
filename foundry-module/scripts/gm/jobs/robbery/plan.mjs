/**
 * A plan moves loot from a giver to a taker: from the victim to the thief, or the other way for an Undo. This file
 * makes one from the core's reply and carries it out, or rolls it back if the GM gives up.
 */

import { flag, versioned } from "../../../foundry/flags.mjs";
import { ID } from "../../../foundry/module.mjs";
import { Problem } from "../../../foundry/words.mjs";
import { nameOf } from "../../../model/faces.mjs";
import { thiefOf, victimOf } from "../../../model/parties.mjs";
import { occasionsOf } from "../../../model/statuses.mjs";
import { storeHitPointsOfTokens } from "../../world/actor-writes.mjs";
import { byHand } from "../by-hand.mjs";
import { applyChanges, rollBackChanges } from "./transfer.mjs";

/**
 * @import { Changes, Robbed } from "../../../../shared/protocol"
 * @import { Approval } from "../../../model/searches.mjs"
 * @import { Context } from "../../context.mjs"
 * @import { Plan, Robbery } from "../../ledger/record.mjs"
 * @import { Side } from "./transfer.mjs"
 * @typedef {import("../../ledger/claim.mjs").Claim<"robbery">} RobberyClaim
 */

/** @returns {string} An id for a plan. The core adds five digits to it for the id of each new item. */
export const newPlanId = () => foundry.utils.randomID(11);

/**
 * Make a plan from the core's changes. The victim's `search` flag is written in the same update as their coins.
 * @param {string} id
 * @param {Pick<Robbed, "transfer" | "reversal" | "left">} moved
 * @param {{victim: Actor, approvals: Omit<Approval, "finds">[], isUndo: boolean}} about
 * @returns {Plan}
 */
export function planOf(id, { transfer, reversal, left }, { victim, approvals, isUndo }) {
  /** @type {(changes: Changes, value: unknown) => void} */
  const setSearch = (changes, value) => {
    changes.edits.push({ item: null, path: `flags.${ID}.search`, value, add: null });
  };
  if (approvals.length) {
    const kept = approvals.map((each, place) => ({ ...each, ...left[place] }));
    const after = versioned("search", {
      victim: victim.uuid,
      occasions: occasionsOf(victim),
      approvals: kept,
    });
    setSearch(isUndo ? transfer.to_taker : transfer.to_giver, after);
    setSearch(isUndo ? reversal.to_giver : reversal.to_taker, flag(victim, "search"));
  }
  return { id, phase: "giving", transfer, reversal };
}

/**
 * The taker gets everything before the giver loses anything, so an interruption can lose nothing.
 * @param {Context} context
 * @param {RobberyClaim} claim Its record has a plan.
 * @returns {Promise<boolean>} Whether the loot has moved. If not, both actors are as they were, unless the GM
 * was told to finish by hand.
 */
export async function carryOut(context, claim) {
  const { record, body } = claim;
  const plan = () => /** @type {Plan} */ (claim.body.plan);
  /** @type {(phase: Plan["phase"], more?: Partial<Robbery>) => Promise<void>} */
  const enter = (phase, more) => claim.save({ ...more, plan: { ...plan(), phase } });
  const isUndo = record.stage === "undoing";
  const [giver, taker] = isUndo ? [thiefOf(body), victimOf(body)] : [victimOf(body), thiefOf(body)];
  const { transfer, reversal } = plan();

  /** @type {(actor: Actor, other: Actor | null) => Promise<Side>} */
  const prepare = async (actor, other) => {
    const { id, phase } = plan();
    await storeHitPointsOfTokens(context.world, actor);
    const isWanted = () => {
      const saved = context.ledger.lastSaved(record)?.body.plan;
      return saved?.id === id && saved.phase === phase;
    };
    const originals = JSON.parse(claim.body.originals);
    return { actor, other, originals, receipt: `${id}:${phase}`, isWanted, check: () => claim.check() };
  };

  if (claim.givingUp && plan().phase !== "moved") await enter("reversing");
  if (plan().phase === "giving") {
    if (!taker) throw new Problem("token_gone");
    const originals = await applyChanges(context, transfer.to_taker, await prepare(taker, giver));
    // Saved before the victim loses anything. It is text, as Foundry would take a key with a dot for a path.
    await enter("taking", isUndo ? {} : { originals: JSON.stringify(originals) });
  }
  // From here on, an actor who has been deleted is skipped: there is nothing to put right.
  if (plan().phase === "taking") {
    if (giver) await applyChanges(context, transfer.to_giver, await prepare(giver, taker));
    await enter("moved");
  }
  if (plan().phase === "moved") return true;

  const rollBack = async () => {
    const { id } = plan();
    if (giver) await rollBackChanges(context, reversal.to_taker, await prepare(giver, taker), `${id}:taking`);
    if (taker) await rollBackChanges(context, reversal.to_giver, await prepare(taker, giver), `${id}:giving`);
  };
  await claim.step(rollBack, byHand("goods", body, { thief: nameOf(body.cast.thief) }));
  return false;
}
