/** Carries out a plan that moves goods between two actors, or takes it back if the GM gives up. */

import { flag, versioned } from "../../../foundry/documents.mjs";
import { ID } from "../../../foundry/module.mjs";
import { Problem } from "../../../foundry/words.mjs";
import { nameOf } from "../../../model/faces.mjs";
import { occasionsOf } from "../../../model/searches.mjs";
import { lastSaved } from "../../ledger/ledger.mjs";
import { victimOf } from "../../ledger/record.mjs";
import { thiefOf } from "../../ledger/robbery.mjs";
import { storeHitPointsOfTokens } from "../../world/actor-writes.mjs";
import { byHand } from "../by-hand.mjs";
import { applyChanges } from "./transfer.mjs";

/**
 * @import { Changes, Robbed } from "../../../../shared/protocol"
 * @import { Approval } from "../../../model/searches.mjs"
 * @import { Claim } from "../../ledger/claim.mjs"
 * @import { Mugging, Plan, Robbery } from "../../ledger/record.mjs"
 * @import { Robbing } from "../../ledger/robbery.mjs"
 * @import { Originals } from "./transfer.mjs"
 */

/** @param {Claim} claim */
export const robbingOf = (claim) => /** @type {Robbing} */ (claim.mugging);

/**
 * @param {Claim} claim
 * @param {Partial<Robbery>} changes
 * @param {Partial<Mugging>} [more]
 */
export function saveRobbery(claim, changes, more = {}) {
  return claim.save({ ...more, robbery: { ...robbingOf(claim).robbery, ...changes } });
}

/** @returns {string} An id for a plan. The core adds five digits to it for the id of each new item. */
export const newPlanId = () => foundry.utils.randomID(11);

/**
 * Make a plan from the core's changes. The list of what is left to find is saved along with the coins.
 * @param {string} id
 * @param {Pick<Robbed, "transfer" | "reversal" | "left">} moved
 * @param {{victim: Actor, approvals: Omit<Approval, "finds">[], isUndo: boolean}} about
 * @returns {Plan}
 */
export function planOf(id, { transfer, reversal, left }, { victim, approvals, isUndo }) {
  /** @type {(changes: Changes, value: unknown) => void} */
  const list = (changes, value) => {
    changes.edits.push({ item: null, path: `flags.${ID}.search`, value, add: null });
  };
  if (approvals.length) {
    const kept = approvals.map((each, place) => ({ ...each, ...left[place] }));
    const after = versioned("search", {
      victim: victim.uuid,
      occasions: occasionsOf(victim),
      approvals: kept,
    });
    list(isUndo ? transfer.to_taker : transfer.to_giver, after);
    list(isUndo ? reversal.to_giver : reversal.to_taker, flag(victim, "search"));
  }
  return { id, phase: "giving", transfer, reversal };
}

/**
 * The taker gets everything before the giver loses anything, so an interruption can lose nothing.
 * @param {Claim} claim Its record has a plan.
 * @returns {Promise<boolean>} Whether the goods have moved. If not, they are as they were.
 */
export async function carryOut(claim) {
  const record = robbingOf(claim);
  const plan = () => /** @type {Plan} */ (robbingOf(claim).robbery.plan);
  /** @type {(phase: Plan["phase"], more?: Partial<Robbery>) => Promise<void>} */
  const enter = (phase, more) => saveRobbery(claim, { ...more, plan: { ...plan(), phase } });
  const pair = [victimOf(record), thiefOf(record)];
  const isUndo = record.status === "undoing";
  const [giver, taker] = isUndo ? pair.toReversed() : pair;

  /** @type {(changes: Changes, actor: Actor | null, other: Actor | null, reverses?: string) => Promise<Originals>} */
  const apply = async (changes, actor, other, reverses) => {
    const { id, phase } = plan();
    // There is nothing to put right on a token that has been deleted.
    if (!actor && (reverses || phase === "taking")) return {};
    if (!actor) throw new Problem("token_gone");
    await storeHitPointsOfTokens(actor);
    const isWanted = () => {
      const now = lastSaved(record.id)?.robbery?.plan;
      return now?.id === id && now.phase === phase;
    };
    const receipts = { receipt: `${id}:${phase}`, reverses: reverses && `${id}:${reverses}` };
    const originals = JSON.parse(robbingOf(claim).robbery.originals ?? "{}");
    return applyChanges(changes, {
      actor,
      other,
      originals,
      ...receipts,
      isWanted,
      check: () => claim.check(),
    });
  };

  if (claim.givingUp && plan().phase !== "moved") await enter("reversing");
  if (plan().phase === "giving") {
    const originals = await apply(plan().transfer.to_taker, taker, giver);
    // Saved before the victim loses anything. It is text, as Foundry would take a key with a dot for a path.
    await enter("taking", isUndo ? {} : { originals: JSON.stringify(originals) });
  }
  if (plan().phase === "taking") {
    await apply(plan().transfer.to_giver, giver, taker);
    await enter("moved");
  }
  if (plan().phase === "moved") return true;

  const reverse = async () => {
    await apply(plan().reversal.to_taker, giver, taker, "taking");
    await apply(plan().reversal.to_giver, taker, giver, "giving");
  };
  await claim.step(reverse, byHand("goods", record, { thief: nameOf(record.cast.thief) }));
  return false;
}
