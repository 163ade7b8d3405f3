/** Opens a search that the GM has approved, and moves what the thief takes. */

import { MAX_APPROVALS } from "../../../../shared/constants.mjs";
import { Refusal } from "../../../../shared/engine/errors.mjs";
import { roll } from "../../../foundry/dice.mjs";
import { tokenOf } from "../../../foundry/documents.mjs";
import { explain } from "../../../foundry/words.mjs";
import { approvalsOn, approvedThieves, isFor, occasionsOf, searchFor } from "../../../model/searches.mjs";
import { engine } from "../../engine.mjs";
import { victimOf, victimPlayers } from "../../ledger/record.mjs";
import { mayRequest } from "../../world/permission.mjs";
import { byHand } from "../by-hand.mjs";
import { removeRequests } from "../cards.mjs";
import { aboutGoods, readHolder } from "./inventory.mjs";
import { postLine } from "./lines.mjs";
import { carryOut, newPlanId, planOf, robbingOf, saveRobbery } from "./move.mjs";

/**
 * @import { ApprovedFind, LootTotal, Robbed } from "../../../../shared/protocol"
 * @import { Take } from "../../../model/requests.mjs"
 * @import { Claim } from "../../ledger/claim.mjs"
 * @import { Robbing } from "../../ledger/robbery.mjs"
 */

/** @param {Claim} claim */
export async function rob(claim) {
  if (!robbingOf(claim).robbery.plan) await (claim.givingUp ? callOff(claim, "cancelled") : makePlan(claim));
  if (claim.mugging.status === "robbing" && !(await carryOut(claim))) await callOff(claim, "cancelled");
  await closeRobbery(claim);
}

/**
 * Post the line, take the request away and finish.
 * @param {Claim} claim
 */
export async function closeRobbery(claim) {
  const record = robbingOf(claim);
  const { loot, goods } = record.robbery;
  await claim.step(() => postLine(record), byHand("card", record));
  await claim.step(() => removeRequests(record), byHand("request", record));
  const untold = loot !== null && victimPlayers(record).length > 0;
  await saveRobbery(claim, { plan: null, untold }, { status: "done" });
  if (loot) Hooks.callAll("mugging.robbed", forHooks(record, goods));
}

/**
 * @param {Claim} claim
 * @param {string} ending
 */
function callOff(claim, ending) {
  return saveRobbery(claim, { plan: null, loot: null, goods: [] }, { status: "closing", ending });
}

/** @param {Claim} claim */
async function makePlan(claim) {
  const record = robbingOf(claim);
  const { take, approved, lane } = record.robbery;
  const [thief, victim] = [tokenOf(record.thief), tokenOf(record.victim)];
  if (thief?.actor?.uuid !== lane || victim?.actor?.uuid !== record.lane) return callOff(claim, "token_gone");
  const [taker, giver] = [thief.actor, victim.actor];
  const { barred_by } = await engine().call(mayRequest("rob", thief, { actor: giver, token: victim }));
  const own = approved ? newApproval(record, approved, taker, giver) : searchFor(thief, victim);
  if (barred_by.length || !own) return callOff(claim, barred_by[0] ?? "search_over");
  const others = approvalsOn(giver).filter((each) => !isFor(each, taker));
  const approvals = [own, ...others].slice(0, MAX_APPROVALS);

  const id = newPlanId();
  /** @type {number[]} */
  const rolls = [];
  /** @type {(wanted: Take) => Promise<Robbed>} */
  const ask = async (wanted) => {
    const request = {
      ...aboutGoods(giver),
      thief: readHolder(taker),
      approvals: approvals.map((each) => each.approved),
      id_start: id,
    };
    const reply = await engine().call({ op: "rob", ...request, take: wanted, rolls });
    if (!("dice" in reply)) return reply;
    rolls.length = 0;
    for (const dice of reply.dice) rolls.push(Number((await roll(dice, { allowInteractive: false })).total));
    return ask(wanted);
  };
  const wanted = await ask(take ?? []).catch(refusalOf);
  claim.check();
  const isRefused = wanted instanceof Refusal;
  const isStopped =
    isRefused || (wanted.goods.length > 0 && !Hooks.call("mugging.preRob", forHooks(record, wanted.goods)));
  // The GM's approval and the purse's roll stand, even if the core or a hook stops the taking.
  const { goods, loot, short, ...moved } = isStopped ? await ask([]) : wanted;
  const stopped = isRefused ? { ending: "refused", reason: explain(wanted) } : { ending: "cancelled" };
  const ending = goods.length ? "robbed" : take ? "nothing" : "searched";
  const plan = planOf(id, moved, { victim: giver, approvals, isUndo: false });
  const taken = { goods, short, loot: goods.length ? loot : null, occasions: occasionsOf(giver) };
  await saveRobbery(claim, { plan, ...taken }, isStopped ? stopped : { ending });
}

/**
 * The approval that the GM has just given. It replaces the party's, and whoever that one named stays approved.
 * @param {Robbing} record
 * @param {ApprovedFind[]} approved
 * @param {Actor} taker
 * @param {Actor} giver
 */
function newApproval({ audience, robbery: { lane, isReview } }, approved, taker, giver) {
  const replaced = approvalsOn(giver).find((each) => isFor(each, taker));
  if (replaced && isReview) return { ...replaced, audience, approved };
  const earlier = approvedThieves(replaced).filter((uuid) => uuid !== lane);
  return { thief: lane, earlier, open: taker.hasPlayerOwner, audience, approved };
}

/** @param {unknown} error Thrown again, unless it is the core's refusal. */
function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * What the hooks for other modules are given. It is a copy: changing it changes nothing.
 * @param {Robbing} record
 * @param {LootTotal[]} goods
 */
function forHooks(record, goods) {
  const [thief, victim] = [tokenOf(record.thief), tokenOf(record.victim)];
  return { id: record.id, thief, victim, actor: victimOf(record), goods: structuredClone(goods) };
}
