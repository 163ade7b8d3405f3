/** Who can be searched, and by whom. The GM's approval is a flag on the victim, so players can read it. */

import { flag, isDown } from "./documents.mjs";
import { core } from "./module.mjs";

/**
 * @import { Allowance, Find } from "../shared/protocol"
 *
 * @typedef {object} Approval
 * @property {string} thief The UUID of the actor who was approved.
 * @property {boolean} open Whether it is the party's: every player's character on the scene may use it too.
 * @property {"everyone" | "participants" | "gm"} audience
 * @property {Allowance[]} approved What the GM did not strike off, and how much of it is still to be had.
 * @property {Find[]} finds
 *
 * @typedef {object} Search
 * @property {string} victim The UUID of their actor, so that a copy of the token is not approved too.
 * @property {string[]} occasions Why they were helpless. The approvals end when none of these is left.
 * @property {Approval[]} approvals The party's, and each NPC's.
 */

/** @param {ActiveEffect} effect */
export const makesSenseless = (effect) => core().senseless_statuses.some((id) => effect.statuses.has(id));

/**
 * @param {Actor | null | undefined} actor
 * @returns {string[]} Each mugging or other effect that has them knocked out, tied up, dying or dead.
 */
export function occasionsOf(actor) {
  const effects = actor?.appliedEffects.filter((each) => makesSenseless(each) || flag(each, "bonds")) ?? [];
  // Some systems give every effect of one status the same id.
  return effects.map((each) => flag(each, "effect")?.mugging ?? `${each.id} ${each._stats.createdTime}`);
}

/** @param {TokenDocument | null} token */
export const canBeSearched = (token) => occasionsOf(token?.actor).length > 0;

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {string | null} The problem that stops a robbery, whatever the GM has approved.
 */
export function obstacle(thief, victim) {
  if (!thief?.actor || !victim?.actor) return "token_gone";
  if (thief.actor.uuid === victim.actor.uuid) return "self";
  if (isDown(thief.actor)) return "thief_down";
  return canBeSearched(victim) ? null : "not_helpless";
}

/**
 * @param {Actor | null | undefined} victim
 * @returns {Approval[]} The GM's approvals, while they last.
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

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {Approval | null} The approval under which this thief may take things now.
 */
export function searchFor(thief, victim) {
  const approval = approvalsOn(victim?.actor).find((each) => isFor(each, thief?.actor));
  const isThere = approval?.thief === thief?.actor?.uuid || thief?.parent === victim?.parent;
  return approval && isThere && !obstacle(thief, victim) ? approval : null;
}
