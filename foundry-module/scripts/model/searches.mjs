/** Who can be searched, and by whom. The GM's approval is a flag on the victim, so players can read it. */

import { upgradedFind } from "../../shared/older-replies.mjs";
import { flag, isDown } from "../foundry/documents.mjs";
import { core } from "../foundry/module.mjs";
import { nested } from "./goods.mjs";

/**
 * @import { ApprovedFind, Find } from "../../shared/protocol"
 *
 * @typedef {object} Approval The GM's permission for a thief, or for the whole party, to search one victim.
 * @property {string} thief The UUID of the actor who was approved last.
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

/** @param {ActiveEffect} effect */
const makesSenseless = (effect) => core().senseless_statuses.some((id) => effect.statuses.has(id));

/**
 * @param {Actor | null | undefined} actor
 * @returns {string[]} An id for each mugging or other effect that keeps them knocked out, tied up, dying or dead.
 */
export function occasionsOf(actor) {
  const effects = actor?.appliedEffects.filter((each) => makesSenseless(each) || flag(each, "bonds")) ?? [];
  // Some systems give every effect of one status the same id, so the time of its creation is added.
  return effects.map((each) => flag(each, "effect")?.mugging ?? `${each.id} ${each._stats.createdTime}`);
}

/** @param {TokenDocument | null} token This only decides whether Search is offered. The core has the last word. */
export const canBeSearched = (token) => occasionsOf(token?.actor).length > 0;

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
  return pairProblem(thief, victim) ?? (canBeSearched(victim) ? null : "not_helpless");
}

/**
 * @param {Actor | null | undefined} victim
 * @returns {Approval[]} The GM's approvals, or none if the victim has been up since.
 */
export function approvalsOn(victim) {
  const search = flag(victim, "search");
  const isTheirs =
    search?.victim === victim?.uuid && [search?.occasions, search?.approvals].every(Array.isArray);
  return isTheirs && occasionsOf(victim).some((each) => search.occasions.includes(each))
    ? search.approvals
    : [];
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
export function searchFor(thief, victim) {
  const approval = approvalsOn(victim?.actor).find((each) => isFor(each, thief?.actor));
  const isThere = isApproved(thief?.actor, approval) || thief?.parent === victim?.parent;
  return approval && isThere && !evidentProblem(thief, victim) ? approval : null;
}

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns What the thief's window shows: the approved finds, without any item that has since gone or been hidden.
 */
export function findsInView(thief, victim) {
  const isThere = (/** @type {string | null} */ id) => {
    if (!id) return true;
    const item = victim?.actor?.items.get(id);
    return item && !flag(victim?.baseActor?.items.get(id) ?? item, "neverFound")?.value;
  };
  const finds = searchFor(thief, victim)?.finds.map(upgradedFind) ?? [];
  return nested(finds).filter(({ item_id, around }) => [item_id, ...around].every(isThere));
}
