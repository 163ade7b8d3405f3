/** Words what the GM must do by hand for a step that Give up has skipped. */

import { word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";

/**
 * @param {string} step The key of its text, under `by_hand.`.
 * @param {import("../../model/parties.mjs").Parties} parties
 * @param {Record<string, string | number>} [values]
 */
export function byHand(step, { cast }, values) {
  return word(`by_hand.${step}`, { name: nameOf(cast.victim), ...values });
}
