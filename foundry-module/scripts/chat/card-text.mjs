/** What a card says in plain text, and which buttons it offers. */

import { resultName } from "../../shared/views/wording.mjs";
import { counted, word } from "../foundry/words.mjs";
import { nameOf } from "../model/faces.mjs";
import { shownTo } from "./shown.mjs";

/**
 * @import { Step } from "../../shared/protocol"
 * @import { Card } from "../model/cards"
 */

/**
 * @param {Pick<Card, "ending">} card
 * @param {Step[]} steps Those that the reader may see. The knockout's length is included only if it is among them.
 */
export function verdict({ ending }, steps) {
  return resultName(ending, steps, { word, counted });
}

/**
 * @param {Card} card
 * @returns {string} One line that any player may read.
 */
export function summary(card) {
  const { cast, known } = shownTo(card, { isGm: false, isVictim: false });
  const values = { thief: nameOf(cast.thief), victim: nameOf(cast.victim), verdict: verdict(card, known) };
  const text = word("card.summary", values);
  return card.undone ? `${undoneLabel(card)}. ${text}` : text;
}

/** @param {Card} card */
export function undoneLabel(card) {
  return word(card.spared ? "card.spared" : "card.undone");
}

/**
 * What the GM can still do about a mugging, on its card and in the panel.
 * @param {Pick<Card, "ending" | "canSpare">} card
 */
export function followUps({ ending, canSpare }) {
  return {
    spare: Boolean(canSpare),
    tie: ending === "knocked_out" || ending === "dying",
    alarm: ending === "miss" || ending === "standing",
  };
}
