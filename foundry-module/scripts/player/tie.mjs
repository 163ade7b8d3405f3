/** What happens when a player clicks Tie up, on a card or on their thief's HUD. */

import { flagged } from "../foundry/flags.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { Problem, word } from "../foundry/words.mjs";
import { nameOf, publicFace } from "../model/faces.mjs";
import { tieIn } from "../model/requests.mjs";
import { canBeTied, isHelpless, isTiedUp } from "../model/statuses.mjs";
import { candidates, chooseAmong } from "./choose-victim.mjs";
import { postRequest } from "./post-request.mjs";
import { asThief } from "./thief.mjs";

/**
 * @typedef {object} Wanted
 * @property {string} mugging The card's id, or empty.
 * @property {string} victim A token's UUID. A card from 0.1.0 has none.
 * @property {string} name As players know it.
 */

/**
 * @param {TokenDocument | undefined} thief By default the selected token, or the user's character.
 * @param {Wanted} [onCard] By default the victim is the user's target, or someone nearby.
 */
export function requestTie(thief, onCard) {
  return asThief(thief, async (token) => {
    const wanted = onCard ?? (await choose(token));
    if (!wanted) return null;
    const { mugging, victim, name } = wanted;
    const actor = tokenOf(victim)?.actor;
    if (actor && isTiedUp(actor)) throw new Problem("already_tied", { name });
    return postRequest(
      word("request.tie", { name }),
      flagged("tie", { mugging, thief: token.uuid, token: victim }),
      (other) => (victim ? tieIn(other)?.victim === victim : tieIn(other)?.mugging === mugging),
    );
  });
}

/**
 * @param {TokenDocument} thief
 * @returns {Promise<Wanted | null>} Null if the dialog is dismissed.
 */
async function choose(thief) {
  const near = candidates(thief);
  const free = near.filter(canBeTied).sort((a, b) => Number(isHelpless(b)) - Number(isHelpless(a)));
  if (!free.length)
    throw new Problem(isTiedUp(/** @type {Actor} */ (near[0].actor)) ? "already_tied" : "dead", {
      name: nameOf(publicFace(near[0])),
    });
  const victim = await chooseAmong("tie", thief, free);
  return victim && { mugging: "", victim: String(victim.uuid), name: nameOf(publicFace(victim)) };
}
