/** Who can be searched, and by whom. The GM's approval is a flag on the victim, so players can read it. */

import { upgradedFind } from "../../shared/older-replies.mjs";
import { flag } from "../foundry/flags.mjs";
import { nested } from "./finds.mjs";
import { isDown, isHelpless, occasionsOf } from "./statuses.mjs";

/**
 * @import { ApprovedFind, Find } from "../../shared/protocol"
 *
 * @typedef {object} Approval The GM's permission for a thief, or for the whole party, to search one victim.
 * @property {string} thief The UUID of the actor who was approved last. It is empty if that approval was routine.
 * @property {string[]} [earlier] The UUIDs of the party's actors who were approved before that one.
 * @property {boolean} open Whether it is for the party. Every player's character on the scene may then use it.
 * @property {"everyone" | "participants" | "gm"} audience
 * @property {ApprovedFind[]} approved The finds that the GM allowed, and how many of each are left.
 * @property {Find[]} finds What players are shown of them.
 *
 * @typedef {object} Search The flag on the victim.
 * @property {string} victim The UUID of their actor, so that a copy of the token is not approved too.
 * @property {string[]} occasions From `occasionsOf`, when the GM approved. The approvals end with the last of these.
 * @property {Approval[]} approvals One for the party, and one for each NPC thief.
 */

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {string | null} The problem, if these are not two different actors.
 */
export function pairProblem(thief, victim) {
  if (!thief?.actor || !victim?.actor) return "token_gone";
  return thief.actor.uuid === victim.actor.uuid ? "self" : null;
}

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {string | null} Why the core would refuse, as far as statuses show. The player is then told at once.
 */
export function evidentProblem(thief, victim) {
  if (isDown(thief?.actor ?? null)) return "thief_down";
  return pairProblem(thief, victim) ?? (isHelpless(victim) ? null : "not_helpless");
}

/**
 * @param {Actor | null | undefined} victim
 * @param {string[]} [occasions] By default, those that make them helpless now.
 * @returns {Approval[]} The GM's approvals, or none if the victim has been up since.
 */
export function approvalsOn(victim, occasions = occasionsOf(victim)) {
  const search = flag(victim, "search");
  const isTheirs =
    search?.victim === victim?.uuid && [search?.occasions, search?.approvals].every(Array.isArray);
  return isTheirs && occasions.some((each) => search.occasions.includes(each)) ? search.approvals : [];
}

/**
 * @param {Approval} approval
 * @param {Actor | null | undefined} thief
 * @returns {boolean} Whether it is this thief's own, or their party's.
 */
export const isFor = (approval, thief) =>
  approval.open ? Boolean(thief?.hasPlayerOwner) : approval.thief === thief?.uuid;

/** @type {(approval: Approval | undefined) => string[]} The UUIDs of the actors whom the GM approved by name. */
export const approvedThieves = (approval) => (approval ? [approval.thief, ...(approval.earlier ?? [])] : []);

/** @type {(thief: Actor | null | undefined, approval: Approval | undefined) => boolean} */
export const isApproved = (thief, approval) => approvedThieves(approval).includes(String(thief?.uuid));

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {Approval | null} The approval under which this thief may see the finds now.
 */
export function approvalFor(thief, victim) {
  const approval = approvalsOn(victim?.actor).find((each) => isFor(each, thief?.actor));
  const isThere = isApproved(thief?.actor, approval) || thief?.parent === victim?.parent;
  return approval && isThere && !evidentProblem(thief, victim) ? approval : null;
}

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns What the thief's window shows: the approved finds, less whatever has since gone or been hidden.
 */
export function findsInView(thief, victim) {
  const stored = approvalFor(thief, victim)?.finds.map(upgradedFind) ?? [];
  const finds = nested(stored.map((find) => ({ ...find, count: countNow(find, victim) })));
  const gone = new Set(finds.filter(({ count }) => count < 1).map(({ key }) => key));
  return finds.filter(({ key, around }) => ![key, ...around].some((each) => gone.has(each)));
}

/**
 * @param {Find} find
 * @param {TokenDocument | null} victim
 * @returns {number} How many the sheet has now, but no more than were approved.
 */
function countNow({ item_id, count, count_path }, victim) {
  const bearer = item_id ? victim?.actor?.items.get(item_id) : victim?.actor;
  if (!bearer || flag(victim?.baseActor?.items.get(item_id ?? "") ?? bearer, "neverFound")?.value) return 0;
  // Some sheets store a number as text, such as "1,200". A find that an earlier release stored has no path.
  const text = count_path ? foundry.utils.getProperty(bearer._source, count_path) : count;
  const now = Math.floor(Number(String(text).replace(/[, ]/g, "")));
  return Number.isNaN(now) ? count : Math.min(now, count);
}
