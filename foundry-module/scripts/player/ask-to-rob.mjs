/** Posts a request to search someone, or to take from them. */

import { flagged } from "../documents.mjs";
import { nameOf, publicFace } from "../faces.mjs";
import { robberyIn } from "../requests.mjs";
import { obstacle } from "../searches.mjs";
import { Problem, word } from "../words.mjs";
import { ask } from "./asking.mjs";

/**
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 * @param {import("../requests.mjs").Take | null} take Null only to search.
 */
export function askToRob(thief, victim, take) {
  const problem = victim.actor ? obstacle(thief, victim) : "no_actor";
  if (problem) throw new Problem(problem);
  const wanted = { thief: thief.uuid, victim: victim.uuid, take };
  const names = { thief: nameOf(publicFace(thief)), victim: nameOf(publicFace(victim)) };
  return ask(word(take ? "request.rob" : "request.search", names), flagged("robbery", wanted), (other) => {
    const made = robberyIn(other);
    return made?.thief === wanted.thief && made.victim === wanted.victim;
  });
}
