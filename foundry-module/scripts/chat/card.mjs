/** The result card. Undo works from the ledger and not from this, so editing a card changes nothing. */

import { element } from "../../shared/views/element.mjs";
import { transcript } from "../../shared/views/transcript.mjs";
import { durationLine } from "../../shared/views/wording.mjs";
import { nameOf } from "../faces.mjs";
import { asGm, ID } from "../module.mjs";
import { askToTie } from "../player/asking.mjs";
import { word } from "../words.mjs";
import { footer, line, pair } from "./parts.mjs";
import { searchButton } from "./search-button.mjs";

/**
 * @import { Face } from "../faces.mjs"
 * @import { Step } from "../../shared/protocol"
 *
 * @typedef {{thief: Face, victim: Face, weapon: string | null}} Cast
 * Players are not told an NPC's weapon, so for them it is null.
 *
 * @typedef {object} Card
 * @property {string} ending A result of the rules, or why there was none.
 * @property {Cast} cast As the GM sees them.
 * @property {Cast} publicCast As players see them.
 * @property {{thief: string, victim: string}} [tokens] Their UUIDs.
 * @property {string[]} victimPlayers The users who may see the victim's own rolls.
 * @property {string} reason The GM's reason for a denial.
 * @property {Step[]} steps
 * @property {number | null} rounds
 * @property {{before: number, after: number} | null} hp As stored on the sheet, if a blow was struck.
 * @property {boolean} undone
 * @property {boolean} [canSpare] Whether the victim can be spared instead.
 * @property {boolean} [spared] Whether the victim was spared instead, which is why it is undone.
 */

/** Whether players are told how long a knockout lasts. */
export function areRoundsPublic() {
  return game.settings.get(ID, "showRounds");
}

/**
 * @param {Pick<Card, "ending" | "rounds">} card
 * @param {Step[]} steps Those that the reader may see. The verdict says how long only if they do.
 */
export function verdict({ ending, rounds }, steps) {
  const told = durationLine(steps)?.values;
  if (!rounds || !told) return word(`result.${ending}`);
  return word(told.duration ? "card.out_for_duration" : "card.out_for", { ...told, rounds });
}

/**
 * @param {Card} card
 * @param {{isVictim: boolean}} player
 */
function stepsForPlayer({ steps }, { isVictim }) {
  return steps
    .filter(({ audience }) => audience === "all" || (isVictim && audience === "victim"))
    .filter(({ code }) => areRoundsPublic() || code !== "duration");
}

/**
 * @param {Card} card
 * @returns {string} One line that any player may read.
 */
export function summary(card) {
  const { thief, victim } = card.publicCast;
  const steps = stepsForPlayer(card, { isVictim: false });
  const values = { thief: nameOf(thief), victim: nameOf(victim), verdict: verdict(card, steps) };
  const text = word("card.summary", values);
  return card.undone ? `${takenBack(card)}. ${text}` : text;
}

/** @param {Card} card */
function takenBack(card) {
  return word(card.spared ? "card.spared" : "card.undone");
}

/**
 * Words a step without the thief's dice, bonuses and multiplier, where it has any.
 * @type {import("../../shared/views/transcript.mjs").Word}
 */
function wordTotals(key, values) {
  return word(game.i18n.has(`MUGGING.totals.${key}`) ? `totals.${key}` : key, values);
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

/**
 * @param {string} mugging Its id.
 * @param {Card} card
 * @returns {HTMLElement[]}
 */
export function drawCard(mugging, card) {
  const { isGM, id } = game.user;
  const isVictim = card.victimPlayers.includes(id);
  const cast = isGM ? card.cast : card.publicCast;
  const steps = isGM ? card.steps : stepsForPlayer(card, { isVictim });

  const banner = line(verdict(card, steps), "verdict");
  banner.dataset.result = card.ending;
  banner.classList.toggle("mugging-undone", card.undone);
  /** @type {HTMLElement[]} */
  const parts = [pair(cast.thief, cast.victim, card.tokens)];
  if (cast.weapon) parts.push(line(word("ui.with", { weapon: cast.weapon })));
  parts.push(banner);
  if (card.undone) parts.push(line(takenBack(card)));
  if (card.reason) parts.push(element("blockquote", {}, card.reason));
  const totals = cast.weapon === null;
  if (steps.length) parts.push(transcript(steps, totals ? wordTotals : word, { totals }));
  if (!card.hp || card.undone) return parts;

  const can = followUps(card);
  const tie = () => askToTie(mugging, cast.victim, card.tokens?.victim);
  const search = !can.alarm && card.tokens !== undefined && searchButton(card.tokens);
  if (!isGM)
    return (can.tie || search) && !isVictim ? [...parts, footer({ tie: can.tie && tie }, search)] : parts;
  if (card.hp.before !== card.hp.after) parts.push(line(word("card.sheet", card.hp)));
  const buttons = footer(
    {
      undo: asGm((gm) => gm.undo(mugging)),
      spare: can.spare && asGm((gm) => gm.spareInstead(mugging)),
      tie: can.tie && asGm((gm) => gm.tieUp(mugging)),
      alarm: can.alarm && asGm((gm) => gm.raiseAlarm(mugging)),
      sleepers: Boolean(card.rounds) && asGm((gm) => gm.openSleepers()),
    },
    search,
  );
  return [...parts, buttons];
}
