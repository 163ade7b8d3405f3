/** Which lines of a card a player is shown. The core has marked whose secrets each line gives away. */

import { upgradedStep } from "../../shared/older-replies.mjs";
import { finish } from "../../shared/views/transcript.mjs";
import { faultText } from "../../shared/views/wording.mjs";
import { ID } from "../foundry/module.mjs";
import { word } from "../foundry/words.mjs";
import { withSecrecy } from "./older-steps.mjs";

/**
 * @import { Step } from "../../shared/protocol"
 *
 * @typedef {object} Card The parts of a card that decide what is shown.
 * @property {Step[]} steps
 * @property {{weapon: string | null}} publicCast The weapon is null if the thief is an NPC.
 * @property {{name?: string}} [rules]
 */

/** Whether players are told how long a knockout lasts. */
export function areRoundsPublic() {
  return game.settings.get(ID, "showRounds");
}

/** @param {Pick<Card, "publicCast">} mugging Whether the thief is an NPC, whose secrets no player may know. */
export function isThiefSecret({ publicCast }) {
  return publicCast.weapon === null;
}

/**
 * @param {Card} card
 * @param {{isVictim: boolean}} player
 * @returns {Step[]} Those whose results this player may know. Draw them through `linesForPlayer`.
 */
export function stepsForPlayer({ steps }, { isVictim }) {
  return steps
    .map(upgradedStep)
    .filter(({ audience }) => audience === "all" || (isVictim && audience === "victim"))
    .filter(({ duration }) => areRoundsPublic() || !duration);
}

/**
 * @param {Card} card
 * @param {Step[]} steps From `stepsForPlayer`.
 * @returns {Step[]} Each that gives away an NPC thief's secrets is replaced by its totals, or left out.
 */
export function linesForPlayer(card, steps) {
  if (!isThiefSecret(card)) return steps;
  return steps.flatMap((step) => {
    const { attacker_secret, totals, totals_text, audience } = withSecrecy(step, card);
    if (!attacker_secret) return step;
    if (totals)
      return { ...totals, audience, text: finish(faultText(`step.${totals.code}`, totals.values, word)) };
    return totals_text ? { code: step.code, values: {}, audience, text: totals_text } : [];
  });
}
