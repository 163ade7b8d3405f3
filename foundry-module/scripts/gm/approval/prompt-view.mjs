/** Prepares what the prompt shows of one request. */

import { chance, oddsBar, percent } from "../../../shared/views/odds.mjs";
import { wordingOf } from "../../../shared/views/wording.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf, trueFace } from "../../model/faces.mjs";
import { weaponName } from "../../model/weapons.mjs";
import { AUDIENCES } from "../../settings.mjs";
import { sneakResult } from "../jobs/sneak.mjs";
import { whereIs } from "../map.mjs";
import { factGroups, factView } from "./fact-view.mjs";
import { hints } from "./hints.mjs";
import { whyView } from "./obstacles-view.mjs";
import { ruleChoiceView } from "./rule-choice-view.mjs";
import { askedFor, followUpView, searchView } from "./search-view.mjs";

/**
 * @import { Prompt } from "../../../shared/protocol"
 * @import { Waiting } from "./queue.mjs"
 * @import { PendingBlow } from "./pending-blow.mjs"
 */

/** @param {string} uuid */
function portrait(uuid) {
  const token = tokenOf(uuid);
  return { name: nameOf(trueFace(token)), img: token?.actor?.img || trueFace(token).img, ...whereIs(token) };
}

/**
 * @param {Waiting} pending
 * @param {boolean} showAll
 */
export function requestView(pending, showAll) {
  const [thief, victim] = [tokenOf(pending.thief), tokenOf(pending.victim)];
  const common = {
    id: pending.id,
    thief: portrait(pending.thief),
    victim: portrait(pending.victim),
    hints: thief && victim ? hints(thief, victim) : [],
    failure: pending.failure,
    isReading: !pending.prompt && !pending.failure,
    whyAsked: whyView(pending),
  };
  if ("take" in pending) return { ...common, deed: askedFor(pending), search: searchView(pending) };
  return {
    ...common,
    deed: weaponName(pending.request),
    note: pending.request.note,
    author: game.users.get(pending.author ?? "")?.name,
    rules: ruleChoiceView(pending),
    prompt: pending.prompt && promptView(pending, pending.prompt, showAll),
    unlinked: victim?.actorLink === false,
    tokenOnly: pending.tokenOnly,
    showAll,
  };
}

/**
 * @param {PendingBlow} pending
 * @param {Prompt} prompt
 * @param {boolean} showAll
 */
function promptView(pending, prompt, showAll) {
  const { facts, odds, lethal, can_spare, notices, missing, move_silently } = prompt;
  const ownWord = wordingOf(odds, word);
  const sneak = pending.standingSneak?.body;
  const conditions = Object.entries(odds?.conditions ?? {});
  const met = conditions.filter(([, state]) => state === "met");
  const shown = facts.filter(({ key }) => showAll || pending.noticed.has(key));
  return {
    odds: odds?.chances && oddsBar(odds.chances, word).outerHTML,
    conditions: met.map(([code]) => ({ code, label: ownWord(`condition.${code}`) })),
    metCount: word("desk.met_count", { met: met.length, all: conditions.length }),
    lethal: lethalWarning(lethal),
    canSpare: can_spare,
    spare: pending.spare,
    notices: notices.map(({ code, values }) => word(`notice.${code}`, values)),
    followUp: followUpView(pending),
    sneak: {
      ...factView(pending, move_silently, false),
      result: sneak && sneakResult(sneak),
      heard: sneak?.ending === "heard",
    },
    groups: factGroups(pending, shown, missing),
    assumed: facts.some(({ source, keepable }) => keepable && source === "assumed"),
  };
}

/** @param {Waiting} pending */
export function footerView(pending) {
  return {
    id: pending.id,
    audiences: AUDIENCES.map((value) => ({ value, label: word(`audience.${value}`) })),
  };
}

/** @param {string | null} lethal The chance of a death, or null if it is possible but was not worked out. */
function lethalWarning(lethal) {
  if (lethal === null) return word("desk.may_kill");
  return chance(lethal) > 0 ? word("desk.lethal", { chance: percent(lethal) }) : null;
}
