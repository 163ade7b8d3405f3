/** Decides what each user is shown of a card. The core has said whose secrets each step gives away. */

import { finish } from "../../shared/views/transcript.mjs";
import { nestedText } from "../../shared/views/wording.mjs";
import { word } from "../foundry/words.mjs";
import { areRoundsPublic, isThiefSecret } from "../model/audience.mjs";
import { upgradedSteps } from "./older-steps.mjs";

/**
 * @import { Step } from "../../shared/protocol"
 * @import { Card, Cast } from "../model/cards"
 *
 * @typedef {{isGm: boolean, isVictim: boolean}} Reader `isVictim` is true for the players who own the victim.
 *
 * @typedef {object} Shown
 * @property {Cast} cast
 * @property {Step[]} known The steps whose results the reader may know. They are for the verdict, and are not drawn.
 * @property {Step[]} lines The steps to draw.
 * @property {Card["hp"]} hp Null for a player.
 */

/**
 * @param {Card} card
 * @param {Reader} reader
 * @returns {Shown}
 */
export function shownTo(card, { isGm, isVictim }) {
  const all = upgradedSteps(card);
  if (isGm) return { cast: card.cast, known: all, lines: all, hp: card.hp };
  const known = all
    .filter(({ audience }) => audience === "all" || (isVictim && audience === "victim"))
    .filter(({ duration }) => areRoundsPublic() || !duration);
  const lines = isThiefSecret(card) ? known.flatMap(withoutThiefsSecrets) : known;
  return { cast: card.publicCast, known, lines, hp: null };
}

/**
 * @param {Step} step
 * @returns {Step | []} If it gives away the thief's secrets, a shorter line with only its totals, or no line.
 */
function withoutThiefsSecrets(step) {
  const { attacker_secret, totals, totals_text, audience } = step;
  if (!attacker_secret) return step;
  if (totals)
    return { ...totals, audience, text: finish(nestedText(`step.${totals.code}`, totals.values, word)) };
  return totals_text ? { code: step.code, values: {}, audience, text: totals_text } : [];
}
