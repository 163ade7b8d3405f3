/** What the hooks for other modules are given. It is a copy: changing it changes nothing. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { victimOf } from "../../model/parties.mjs";

/**
 * @template {object} Details
 * @param {string} id The mugging's, or the robbery's.
 * @param {import("../../model/parties.mjs").Parties} parties
 * @param {Details} details
 */
export function hookData(id, parties, details) {
  const [thief, victim] = [tokenOf(parties.thief), tokenOf(parties.victim)];
  return { id, thief, victim, actor: victimOf(parties), ...structuredClone(details) };
}
