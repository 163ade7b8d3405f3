/** A denial stands for its thief and victim until the GM next approves a request about that victim, or marks them. */

import { flag, flagged } from "../../foundry/flags.mjs";
import { storeOnToken } from "./actor-writes.mjs";
import { endSneaks } from "./sneaks.mjs";

/** @import { World } from "./world.mjs" */

/**
 * @param {TokenDocument | null} victim
 * @returns {string[]} The UUIDs of the actors who were denied.
 */
function deniedThieves(victim) {
  const thieves = flag(victim, "denials")?.thieves;
  return Array.isArray(thieves) ? thieves : [];
}

/**
 * @param {TokenDocument} thief
 * @param {TokenDocument | null} victim
 */
export function isDenied(thief, victim) {
  return deniedThieves(victim).includes(String(thief.actor?.uuid));
}

/**
 * @param {World} world
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 */
export function noteDenial(world, thief, victim) {
  const thieves = [...deniedThieves(victim), String(thief.actor?.uuid)];
  return storeOnToken(world, victim, flagged("denials", { thieves }), () => isDenied(thief, victim));
}

/**
 * End the denials, and the rolls to Move Silently, that stand for these victims.
 * @param {World} world
 * @param {TokenDocument[]} victims
 */
export function liftDenials(world, victims) {
  const lift = async (/** @type {TokenDocument} */ victim) => {
    const isLifted = () => !deniedThieves(victim).length;
    await storeOnToken(world, victim, flagged("denials", { thieves: [] }), isLifted);
    await endSneaks(world, victim);
  };
  return Promise.all(victims.map(lift));
}
