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
import { sideBySide } from "../../world/world.mjs";
import { byHand } from "../by-hand.mjs";
import { applyChanges, areApplied, hasAnyReceipt, rollBackChanges } from "./transfer.mjs";

/**
 * @import { Changes, Robbed } from "../../../../shared/protocol"
 * @import { Approval } from "../../../model/searches.mjs"
 * @import { Context } from "../../context.mjs"
 * @import { Plan, Robbery } from "../../ledger/record.mjs"
 * @import { Side } from "./transfer.mjs"
 * @typedef {import("../../ledger/claim.mjs").Claim<"robbery">} RobberyClaim
 */

/** For the writes of each phase, the saved phases in which they are still wanted. */
const IN_TIME = { giving: ["giving"], taking: ["giving", "taking"], reversing: ["reversing"] };

/** The core adds five digits to a plan's id for the id of each new item. */
const ID_LENGTH = 11;

/** @param {{id: string}} robbery Gives the id of its own plan. It carries out at most one. */
export const planIdOf = ({ id }) => id.slice(0, ID_LENGTH);

/** @returns {string} An id for any other plan, such as that of an Undo. */
export const newPlanId = () => foundry.utils.randomID(ID_LENGTH);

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
  const phase = countOf(transfer.to_taker) ? "giving" : "taking";
  // Undo's items come first, as Foundry may refuse the id of one that was deleted from a token.
  return { id, phase, transfer, reversal, editsBesideItems: !isUndo };
}

/** @param {Changes} changes */
const countOf = ({ arrivals, edits, departures }) => arrivals.length + edits.length + departures.length;

/**
 * Whether the plan does nothing but store the victim's `search` flag.
 * @param {Plan} plan
 */
export const onlyApproves = ({ transfer }) => countOf(transfer.to_taker) + countOf(transfer.to_giver) === 1;

/**
 * The taker gets everything before the giver loses anything, so an interruption can lose nothing. A phase is saved
 * beside the writes that begin it, so the record may be one phase behind the receipts.
 * @param {Context} context
 * @param {RobberyClaim} claim Its record has a plan.
 * @param {() => Promise<unknown>} announce Says in the chat that the loot has moved. It may be run again.
 * @returns {Promise<boolean>} Whether the loot has moved. If not, both actors are as they were, unless the GM
 * was told to finish by hand.
 */
export async function carryOut(context, claim, announce) {
  const { record, body } = claim;
  const plan = () => /** @type {Plan} */ (claim.body.plan);
  /** @type {(phase: Plan["phase"], more?: Partial<Robbery>) => Promise<void>} */
  const enter = async (phase, more) => {
    if (plan().phase !== phase) await claim.save({ ...more, plan: { ...plan(), phase } });
  };
  const isUndo = record.stage === "undoing";
  const [giver, taker] = isUndo ? [thiefOf(body), victimOf(body)] : [victimOf(body), thiefOf(body)];
  const { id, transfer, reversal } = plan();
  const receiptFor = (/** @type {Plan["phase"]} */ phase) => `${id}:${phase}`;

  /** @type {(actor: Actor, other: Actor | null, phase: keyof IN_TIME) => Promise<Side>} */
  const prepare = async (actor, other, phase) => {
    await storeHitPointsOfTokens(context.world, actor);
    const isWanted = () => {
      const saved = context.ledger.lastSaved(record)?.body.plan;
      return saved?.id === id && IN_TIME[phase].includes(saved.phase);
    };
    const originals = JSON.parse(claim.body.originals);
    return { actor, other, originals, receipt: receiptFor(phase), isWanted, check: () => claim.check() };
  };

  const give = async () => {
    if (!taker) throw new Problem("token_gone");
    const haveArrived = giver !== null && hasAnyReceipt(giver, transfer.to_giver, receiptFor("taking"));
    const overlap = plan().editsBesideItems ? { editsBesideItems: { haveArrived } } : {};
    return applyChanges(context, transfer.to_taker, await prepare(taker, giver, "giving"), overlap);
  };

  // From here on, an actor who has been deleted is skipped: there is nothing to put right.
  const take = async (/** @type {Promise<void>} */ beforeDeleting) => {
    if (!giver) return;
    await applyChanges(context, transfer.to_giver, await prepare(giver, taker, "taking"), { beforeDeleting });
  };

  const rollBack = async () => {
    const back = (/** @type {Actor} */ actor) => prepare(actor, actor === giver ? taker : giver, "reversing");
    if (giver) await rollBackChanges(context, reversal.to_taker, await back(giver), receiptFor("taking"));
    if (taker) await rollBackChanges(context, reversal.to_giver, await back(taker), receiptFor("giving"));
  };

  // Once the giver has lost everything, the chat may already say so. It is then too late to give up.
  const hasMoved =
    plan().phase === "moved" ||
    (plan().phase === "taking" && (!giver || areApplied(giver, transfer.to_giver, receiptFor("taking"))));
  if (plan().phase === "reversing" || (claim.givingUp && !hasMoved)) {
    await enter("reversing");
    await claim.step(rollBack, byHand("goods", body, { thief: nameOf(body.cast.thief) }));
    return false;
  }
  if (!hasMoved) {
    const originals = plan().phase === "giving" ? await give() : null;
    // Saved before the victim loses an item. It is text, as Foundry would take a key with a dot for a path.
    const saved = enter("taking", isUndo ? {} : { originals: JSON.stringify(originals) });
    await sideBySide(saved, take(saved));
  }
  await sideBySide(announce(), enter("moved"));
  return true;
}
