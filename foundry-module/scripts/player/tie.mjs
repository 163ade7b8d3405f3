/** What happens when a player clicks Tie up on a card. */

import { flagged } from "../foundry/flags.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { Problem, word } from "../foundry/words.mjs";
import { nameOf } from "../model/faces.mjs";
import { tieIn } from "../model/requests.mjs";
import { isHelpless, isTiedUp } from "../model/statuses.mjs";
import { postRequest } from "./post-request.mjs";
import { asThief, thiefForCard } from "./thief.mjs";

/**
 * @param {string} mugging Its id.
 * @param {import("../model/faces.mjs").Face} victim
 * @param {{thief: string, victim: string}} [tokens] The UUIDs on its card. A card from 0.1.0 has none.
 */
export function requestTie(mugging, victim, tokens = { thief: "", victim: "" }) {
  const name = nameOf(victim);
  const token = tokenOf(tokens.victim);
  if (token?.actor && isTiedUp(token.actor)) throw new Problem("already_tied", { name });
  if (token && !isHelpless(token)) throw new Problem("awake", { name });
  return asThief(thiefForCard(tokens), (thief) =>
    postRequest(
      word("request.tie", { name }),
      flagged("tie", { mugging, thief: thief.uuid, token: tokens.victim }),
      (other) => tieIn(other)?.mugging === mugging,
    ),
  );
}
