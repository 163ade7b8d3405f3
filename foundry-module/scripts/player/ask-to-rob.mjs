/** Posts a request to search someone, or to take from them. */

import { Problem } from "../foundry/words.mjs";
import { evidentProblem, findsInView, searchFor } from "../model/searches.mjs";
import { askAbout } from "./asking.mjs";

/** @import { Take } from "../model/requests.mjs" */

/**
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 * @param {Take | null} take Null only to search.
 */
export function askToRob(thief, victim, take) {
  const problem = victim.actor ? evidentProblem(thief, victim) : "no_actor";
  if (problem) throw new Problem(problem);
  return askAbout(take ? "request.rob" : "request.search", "robbery", {
    thief,
    victim,
    take: listed(thief, victim, take),
  });
}

/**
 * Once the finds are in view, a request lists them, so that a thief who then gets less can be told.
 * @type {(thief: TokenDocument, victim: TokenDocument, take: Take | null) => Take | null}
 */
function listed(thief, victim, take) {
  if (typeof take !== "string" || !searchFor(thief, victim)) return take;
  const wanted = findsInView(thief, victim).filter(({ coin }) => coin || take === "everything");
  return wanted.map(({ key, count }) => ({ key, count }));
}
