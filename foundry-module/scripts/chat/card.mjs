/** The result card. Undo works from the ledger and not from this, so editing a card changes nothing. */

import { element } from "../../shared/views/element.mjs";
import { finish, stepText, transcript } from "../../shared/views/transcript.mjs";
import { asGm } from "../foundry/module.mjs";
import { word } from "../foundry/words.mjs";
import { nameOf } from "../model/faces.mjs";
import { tie as requestTie } from "../player/actions.mjs";
import { thiefForCard } from "../player/thief.mjs";
import { followUps, undoneLabel, verdict } from "./card-text.mjs";
import { footer, line, pair, pointsAt } from "./parts.mjs";
import { shownTo } from "./shown.mjs";
import { searchButton, victimButton } from "./victim-buttons.mjs";

/**
 * @import { Shown } from "./shown.mjs"
 * @typedef {import("../model/cards").Card} Card
 * @typedef {import("../model/cards").Cast} Cast
 */

/**
 * @param {string} mugging Its id.
 * @param {Card} card
 * @returns {(HTMLElement | false)[]}
 */
export function drawCard(mugging, card) {
  const { isGM, id } = game.user;
  const isVictim = card.victimPlayers.includes(id);
  const shown = shownTo(card, { isGm: isGM, isVictim });
  const { cast, known, lines } = shown;
  const ending = verdict(card, known);
  if (!card.hp) {
    const why = card.reason || lines.map((step) => stepText(step, word)).join(" ");
    return [noBlow(card, cast, ending, why)];
  }

  const name = element("strong", { class: "mugging-verdict" }, ending);
  name.classList.toggle("mugging-undone", card.undone);
  const rules = card.rules && element("small", {}, card.rules.name ?? word(`ruleset.${card.rules.id}`));
  const fold = element("summary", {}, gist(card, shown) || word("card.rolls"));
  return [
    pair(cast.thief, cast.victim, card.tokens),
    element("p", { class: "mugging-banner", "data-result": card.undone ? "" : card.ending }, name, rules),
    card.undone && line(undoneLabel(card)),
    element("details", {}, fold, transcript(lines, word)),
    !card.undone && buttons(mugging, card, isVictim),
  ];
}

/**
 * The one line for a mugging that was denied or called off.
 * @param {Card} card
 * @param {Cast} cast
 * @param {string} ending
 * @param {string} why
 */
function noBlow({ tokens }, { thief, victim }, ending, why) {
  return element(
    "p",
    pointsAt(victim, tokens?.victim),
    word("card.no_blow", { thief: nameOf(thief), victim: nameOf(victim) }),
    " ",
    element("strong", { class: "mugging-verdict" }, ending),
    why && `. ${why}`,
  );
}

/**
 * The weapon, the damage and the victim's hit points, as far as this reader may know them.
 * @param {Card} card
 * @param {Shown} shown
 */
function gist({ undone }, { cast, lines, hp }) {
  const damage = lines.find(({ damage_total }) => damage_total)?.damage_total;
  const showsHp = hp && hp.before !== hp.after && !undone;
  const parts = [
    cast.weapon,
    damage && word("card.damage", { damage }),
    showsHp && finish(word("card.sheet", hp)),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {string} mugging Its id.
 * @param {Card} card
 * @param {boolean} isVictim
 */
function buttons(mugging, card, isVictim) {
  const can = followUps(card);
  const search = !can.alarm && card.tokens !== undefined && searchButton(card.tokens);
  const { tokens = { thief: "", victim: "" }, publicCast } = card;
  const whom = { mugging, victim: tokens.victim };
  const ask = () => requestTie(thiefForCard(tokens), { ...whom, name: nameOf(publicCast.victim) });
  const tie =
    can.tie && victimButton("tie", tokens.victim, game.user.isGM ? asGm((gm) => gm.tieUp(whom)) : ask);
  if (!game.user.isGM) return Boolean(tie || search) && !isVictim && footer({ tie, search });
  return footer({
    undo: asGm((gm) => gm.undo(mugging)),
    spare: can.spare && asGm((gm) => gm.spareInstead(mugging)),
    tie,
    alarm: can.alarm && asGm((gm) => gm.raiseAlarm(mugging)),
    sleepers: Boolean(card.rounds) && asGm((gm) => gm.openSleepers()),
    search,
  });
}
