/** Opens a search that the GM has approved, and moves what the thief takes. */

import { MAX_APPROVALS } from "../../../../shared/constants.mjs";
import { Refusal } from "../../../../shared/engine/errors.mjs";
import { roll } from "../../../foundry/dice.mjs";
import { tokenOf } from "../../../foundry/tokens.mjs";
import { explain, Problem } from "../../../foundry/words.mjs";
import { victimPlayers } from "../../../model/parties.mjs";
import { approvalFor, approvalsOn, approvedThieves, isFor } from "../../../model/searches.mjs";
import { occasionsOf } from "../../../model/statuses.mjs";
import { hasLeftReceipt } from "../../ledger/record.mjs";
import { storeHitPointsOfTokens, writeEdits } from "../../world/actor-writes.mjs";
import { mayRequest } from "../../world/permission.mjs";
import { sideBySide } from "../../world/world.mjs";
import { deleteAnsweredRequests } from "../answered.mjs";
import { byHand } from "../by-hand.mjs";
import { hookData } from "../hook-data.mjs";
import { aboutInventory, readInventory } from "./inventory.mjs";
import { postRobberyLine } from "./lines.mjs";
import { carryOut, onlyApproves, planIdOf, planOf } from "./plan.mjs";

/**
 * @import { ApprovedFind, Robbed } from "../../../../shared/protocol"
 * @import { Take } from "../../../model/requests.mjs"
 * @import { Approval } from "../../../model/searches.mjs"
 * @import { Context } from "../../context.mjs"
 * @import { Draft, Plan, Robbery } from "../../ledger/record.mjs"
 * @import { RobberyClaim } from "./plan.mjs"
 * @typedef {{thiefToken: TokenDocument, victimToken: TokenDocument, thief: Actor, victim: Actor}} Pair
 */

/**
 * @param {Context} context
 * @param {RobberyClaim} claim
 */
export async function rob(context, claim) {
  while (claim.record.stage === "robbing" && !claim.body.plan && !hasLeftReceipt(claim.record))
    await (claim.givingUp ? callOff(claim, "cancelled") : makePlan(context, claim));
  const announce = () => sideBySide(postLine(context, claim), deleteRequest(context, claim));
  if (claim.body.plan && !(await carryOut(context, claim, announce))) await callOff(claim, "cancelled");
  await closeRobbery(context, claim);
}

/**
 * Post the line, delete the request and finish.
 * @param {Context} context
 * @param {RobberyClaim} claim
 */
export async function closeRobbery(context, claim) {
  const { record, body } = claim;
  await postLine(context, claim);
  await deleteRequest(context, claim);
  if (claim.isShort) return;
  await claim.save({ plan: null, untold: body.loot !== null && victimPlayers(body).length > 0 }, "done");
  if (body.loot) Hooks.callAll("mugging.robbed", hookData(record.id, body, { goods: body.goods }));
}

/** @type {(context: Context, claim: RobberyClaim) => Promise<void>} */
const postLine = (context, claim) =>
  claim.step(() => postRobberyLine(context, claim.record), byHand("card", claim.body));

/** @type {(context: Context, claim: RobberyClaim) => Promise<void>} */
const deleteRequest = (context, claim) =>
  claim.step(() => deleteAnsweredRequests(context, claim.record), byHand("request", claim.body));

/**
 * @param {RobberyClaim} claim
 * @param {string} ending
 */
async function callOff(claim, ending) {
  await claim.save({ plan: null, loot: null, goods: [], ending }, "closing");
  // If an earlier tab opened the search just before that save, it stays open.
  if (hasLeftReceipt(claim.record)) await claim.save({ ending: "searched" });
}

/**
 * Store the approval on the victim. It is one write, and its receipt has the job's id, so no plan need be saved.
 * @param {Context} context
 * @param {RobberyClaim} claim
 * @param {Actor} victim
 * @param {Plan} plan
 */
async function openSearch({ world, ledger }, claim, victim, { transfer }) {
  const { record } = claim;
  const isWanted = () => {
    const saved = ledger.lastSaved(record);
    return saved?.stage === "robbing" && !saved.body.plan;
  };
  await claim.readyToWrite();
  // The write itself stores the hit points of an unlinked token.
  if (!victim.token) await storeHitPointsOfTokens(world, victim);
  await writeEdits(world, victim, transfer.to_giver.edits, record.id, isWanted);
}

/**
 * Ask the core what moves, and save that as the plan. If nothing moves or is rolled, open the search at once.
 * @param {Context} context
 * @param {RobberyClaim} claim
 */
async function makePlan(context, claim) {
  const { engine } = context;
  const { record, body } = claim;
  const pair = pairIn(body);
  if (!pair) return callOff(claim, "token_gone");
  const { victim } = pair;
  const { barred_by } = await engine.call(mayRobRequest(pair));
  const approvals = approvalsFor(body, pair);
  if (barred_by.length || !approvals) return callOff(claim, barred_by[0] ?? "search_over");

  /** @type {number[]} The purse's dice, once the core has asked for them. */
  const rolls = [];
  /** @type {(take: Take) => Promise<Robbed>} */
  const ask = async (take) => {
    const reply = await engine.call(robRequest(record, pair, approvals, { take, rolls }));
    if (!("dice" in reply)) return reply;
    rolls.length = 0;
    for (const dice of reply.dice) rolls.push(Number((await roll(dice, { allowInteractive: false })).total));
    return ask(take);
  };
  const wanted = await ask(body.take ?? []).catch(refusalOf);
  claim.check();
  const isRefused = wanted instanceof Refusal;
  const isStopped =
    isRefused ||
    (wanted.goods.length > 0 &&
      !Hooks.call("mugging.preRob", hookData(record.id, body, { goods: wanted.goods })));
  // The GM's approval and the purse's roll stand, even if the core or a hook stops the taking.
  const { goods, loot, short, ...moved } = isStopped ? await ask([]) : wanted;
  const stopped = isRefused ? { ending: "refused", reason: explain(wanted) } : { ending: "cancelled" };
  const ending = goods.length ? "robbed" : body.take ? "nothing" : "searched";
  const plan = planOf(planIdOf(record), moved, { victim, approvals, isUndo: false });
  if (body.ending === "searched" && onlyApproves(plan)) return openSearch(context, claim, victim, plan);
  // The victim was given a purse just now. Resume rolls it, under a claim that a withdrawal cannot end.
  if (claim.isShort) throw new Problem("goods_gone");
  await claim.save({
    plan,
    goods,
    short,
    loot: goods.length ? loot : null,
    occasions: occasionsOf(victim),
    ...(isStopped ? stopped : { ending }),
  });
}

/**
 * What `makePlan` will ask the core, if nothing changes.
 * @param {Draft<"robbery">} job
 */
export function firstRequestsOfRobbery(job) {
  const pair = pairIn(job.body);
  const approvals = pair && approvalsFor(job.body, pair);
  if (!approvals) return [];
  return [mayRobRequest(pair), robRequest(job, pair, approvals, { take: job.body.take ?? [], rolls: [] })];
}

/** @param {Pair} pair */
function mayRobRequest({ thiefToken, victimToken, victim }) {
  return mayRequest("rob", thiefToken, { actor: victim, token: victimToken });
}

/**
 * @param {Robbery} robbery
 * @returns {Pair | null} Null if either token is gone, or now has another actor.
 */
function pairIn(robbery) {
  const [thiefToken, victimToken] = [tokenOf(robbery.thief), tokenOf(robbery.victim)];
  return thiefToken?.actor?.uuid === robbery.thiefActorUuid &&
    victimToken?.actor?.uuid === robbery.victimActorUuid
    ? { thiefToken, victimToken, thief: thiefToken.actor, victim: victimToken.actor }
    : null;
}

/**
 * @param {Robbery} robbery
 * @param {Pair} pair
 * @returns The victim's approvals, with the thief's own first. Null if the thief has none.
 */
function approvalsFor(robbery, { thiefToken, victimToken, thief, victim }) {
  const own = robbery.approved
    ? newApproval(robbery, robbery.approved, thief, victim)
    : approvalFor(thiefToken, victimToken);
  const others = approvalsOn(victim).filter((each) => !isFor(each, thief));
  return own && [own, ...others].slice(0, MAX_APPROVALS);
}

/**
 * @param {{id: string}} job
 * @param {Pair} pair
 * @param {Pick<Approval, "approved">[]} approvals
 * @param {{take: Take, rolls: number[]}} wanted
 */
function robRequest(job, { thief, victim }, approvals, wanted) {
  return {
    op: /** @type {const} */ ("rob"),
    ...aboutInventory(victim),
    thief: readInventory(thief),
    approvals: approvals.map((each) => each.approved),
    id_start: planIdOf(job),
    ...wanted,
  };
}

/**
 * The approval that the GM has just given. It replaces the party's, and whoever that one named stays approved.
 * @param {Robbery} robbery
 * @param {ApprovedFind[]} approved
 * @param {Actor} thief
 * @param {Actor} victim
 */
function newApproval({ audience, thiefActorUuid, isReview, isRoutine }, approved, thief, victim) {
  const replaced = approvalsOn(victim).find((each) => isFor(each, thief));
  if (replaced && isReview) return { ...replaced, audience, approved };
  const named = isRoutine && thief.hasPlayerOwner ? "" : thiefActorUuid;
  const earlier = approvedThieves(replaced).filter((uuid) => uuid && uuid !== named);
  return { thief: named, earlier, open: thief.hasPlayerOwner, audience, approved };
}

/** @param {unknown} error Thrown again, unless it is the core's refusal. */
function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
