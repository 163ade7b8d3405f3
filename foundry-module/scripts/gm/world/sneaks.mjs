/**
 * A roll to Move Silently stands for its thief and victim as a denial does. The roll itself is a record in the ledger.
 *
 * The victim's token has a `series` number, which is part of that record's request id. So asking again finds the same
 * record, until the GM's approval or mark ends all the rolls against that token by starting the next series.
 */

import { flag, flagged } from "../../foundry/flags.mjs";
import { storeOnToken } from "./actor-writes.mjs";
import { derivedId } from "./ids.mjs";

/** @import { World } from "./world.mjs" */

/** @type {(victim: TokenDocument) => number} */
export const seriesOn = (victim) => flag(victim, "sneaks")?.series ?? 0;

/** @type {(victim: TokenDocument) => boolean} Whether any roll was made in its present series. */
const hasRolls = (victim) => flag(victim, "sneaks")?.rolledIn === seriesOn(victim);

/** @type {(thief: TokenDocument, victim: TokenDocument) => string} The request id of this pair's roll. */
export const sneakRequest = (thief, victim) =>
  derivedId(String(thief.actor?.uuid), victim.uuid, seriesOn(victim), "move silently");

/**
 * Note that a roll was made, so that an approval writes to the token only if there is a roll to end.
 * @param {World} world
 * @param {TokenDocument} victim
 * @param {number} series
 */
export function noteSneak(world, victim, series) {
  const isDone = () => hasRolls(victim) || seriesOn(victim) !== series;
  return storeOnToken(world, victim, flagged("sneaks", { rolledIn: series }), isDone);
}

/**
 * @param {World} world
 * @param {TokenDocument} victim
 */
export function endSneaks(world, victim) {
  return storeOnToken(
    world,
    victim,
    flagged("sneaks", { series: seriesOn(victim) + 1 }),
    () => !hasRolls(victim),
  );
}
