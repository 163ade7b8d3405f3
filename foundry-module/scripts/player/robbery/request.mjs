/** Posts a request to search someone, or to take from them. */

import { Problem } from "../../foundry/words.mjs";
import { approvalFor, evidentProblem, findsInView } from "../../model/searches.mjs";
import { postPairRequest } from "../post-request.mjs";

/** @import { Take } from "../../model/requests.mjs" */

/**
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 * @param {Take | null} take Null for a search that takes nothing.
 */
export function requestRobbery(thief, victim, take) {
  const problem = victim.actor ? evidentProblem(thief, victim) : "no_actor";
  if (problem) throw new Problem(problem);
  return postPairRequest(take ? "request.rob" : "request.search", "robbery", {
    thief,
    victim,
    take: itemized(thief, victim, take),
  });
}

/**
 * If the thief can already see the finds, turn "coins" or "everything" into a list of them. The GM's tab can
 * then tell the thief if they got less than they saw.
 * @type {(thief: TokenDocument, victim: TokenDocument, take: Take | null) => Take | null}
 */
function itemized(thief, victim, take) {
  if (typeof take !== "string" || !approvalFor(thief, victim)) return take;
  const wanted = findsInView(thief, victim).filter(({ coin }) => coin || take === "everything");
  return wanted.map(({ key, count }) => ({ key, count }));
}
