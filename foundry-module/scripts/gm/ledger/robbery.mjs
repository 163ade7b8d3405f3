/** What the ledger keeps about a search or a robbery, besides what it keeps about any mugging. */

import { tokenOf } from "../../foundry/documents.mjs";
import { records } from "./ledger.mjs";
import { victimOf } from "./record.mjs";

/**
 * @import { Take } from "../../model/requests.mjs"
 * @import { Mugging, Robbery } from "./record.mjs"
 * @typedef {Mugging & {robbery: Robbery}} Robbing
 */

/**
 * @param {string} thief A token's UUID.
 * @param {Take | null} take
 * @param {Robbery["approved"]} approved
 * @returns {Robbery}
 */
export function newRobbery(thief, take, approved) {
  const lane = String(tokenOf(thief)?.actor?.uuid);
  const blank = {
    plan: null,
    loot: null,
    goods: [],
    short: false,
    missing: [],
    occasions: [],
    untold: false,
  };
  return { lane, take, approved, ...blank };
}

/** @param {Robbing} record */
export function thiefOf({ thief, robbery }) {
  return victimOf({ victim: thief, lane: robbery.lane });
}

/**
 * @param {Mugging} record
 * @returns {record is Robbing} Whether it is a robbery that moved something, and has not been undone.
 */
export function stands(record) {
  return Boolean(record.robbery?.loot) && record.status === "done";
}

/** @returns {Robbing[]} Oldest first. */
export function standingRobberies() {
  return records().filter(stands);
}
