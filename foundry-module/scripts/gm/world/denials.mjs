/** A denial stands for its thief and victim until the GM next approves a request about that victim, or marks them. */

import { flag, flagged } from "../../foundry/flags.mjs";
import { storeRolledHitPoints } from "./actor-writes.mjs";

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
  return store(world, victim, thieves, () => isDenied(thief, victim));
}

/**
 * @param {World} world
 * @param {TokenDocument[]} victims
 */
export function liftDenials(world, victims) {
  return Promise.all(victims.map((victim) => store(world, victim, [], () => !deniedThieves(victim).length)));
}

/**
 * @param {World} world
 * @param {TokenDocument} victim
 * @param {string[]} thieves
 * @param {() => boolean} isDone
 */
function store(world, victim, thieves, isDone) {
  const send = async () => {
    await storeRolledHitPoints(world, victim);
    await victim.update(flagged("denials", { thieves }));
  };
  return world.once(victim.name, send, isDone);
}
