/** Posts a request to search someone, or to take from them. */

import { obstacle } from "../searches.mjs";
import { Problem } from "../words.mjs";
import { askAbout } from "./asking.mjs";

/**
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 * @param {import("../requests.mjs").Take | null} take Null only to search.
 */
export function askToRob(thief, victim, take) {
  const problem = victim.actor ? obstacle(thief, victim) : "no_actor";
  if (problem) throw new Problem(problem);
  return askAbout(take ? "request.rob" : "request.search", "robbery", { thief, victim, take });
}
