/** Puts the queue and a review into words, for the desk's templates. */

import { tokenOf } from "../documents.mjs";
import { nameOf, trueFace } from "../faces.mjs";
import { core } from "../module.mjs";
import { weaponName } from "../requests.mjs";
import { AUDIENCES } from "../settings.mjs";
import { chance, oddsBar, percent } from "../view/odds.mjs";
import { word } from "../words.mjs";
import { hints } from "./hints.mjs";
import { awaited } from "./rolls.mjs";
import { isRunning } from "./runner.mjs";

/**
 * @import { Mugging } from "./record.mjs"
 * @import { Fact, Prompt, Review } from "./review.mjs"
 */

/** @param {string} uuid */
function portrait(uuid) {
  const token = tokenOf(uuid);
  return { name: nameOf(trueFace(token)), img: token?.actor?.img || trueFace(token).img };
}

/**
 * @param {Review[]} waiting
 * @param {Review | undefined} current
 * @param {Mugging[]} underWay
 */
export function queueView(waiting, current, underWay) {
  const tab = (/** @type {Review} */ review) => ({
    id: review.id,
    label: word("ledger.page", { thief: portrait(review.thief).name, victim: portrait(review.victim).name }),
    current: review === current,
  });
  return {
    tabs: waiting.length > 1 ? waiting.map(tab) : [],
    underWay: underWay.map(progressView),
    empty: !waiting.length && !underWay.length,
  };
}

/** @param {Mugging} mugging */
function progressView({ id, cast, status, gm }) {
  const ask = awaited(id);
  const user = game.users.get(ask?.user ?? gm)?.name ?? "";
  const state = ask
    ? word("desk.waiting_for", { user, roll: word(`roll.${ask.need.name}`) })
    : word(isRunning(id) ? "desk.running" : "desk.unfinished", { user, task: word(`task.${status}`) });
  const label = word("ledger.page", { thief: nameOf(cast.thief), victim: nameOf(cast.victim) });
  return { id, label, state, asking: Boolean(ask), stopped: !isRunning(id) };
}

/**
 * @param {Review} review
 * @param {boolean} showAll
 */
export function reviewView(review, showAll) {
  const [thief, victim] = [tokenOf(review.thief), tokenOf(review.victim)];
  return {
    id: review.id,
    thief: portrait(review.thief),
    victim: portrait(review.victim),
    weapon: weaponName(review.request),
    note: review.request.note,
    author: game.users.get(review.author ?? "")?.name,
    hints: thief && victim ? hints(thief, victim) : [],
    failure: review.failure,
    thiefChanged: review.thiefChanged,
    prompt: review.prompt && promptView(review, review.prompt, showAll),
    unlinked: victim?.actorLink === false,
    tokenOnly: review.tokenOnly,
    showAll,
  };
}

/**
 * @param {Review} review
 * @param {Prompt} prompt
 * @param {boolean} showAll
 */
function promptView(review, { facts, odds, lethal, can_spare, notices, missing }, showAll) {
  const shown = facts.filter(({ key }) => showAll || review.noticed.has(key));
  const rowsOf = (/** @type {RegExp} */ keys) =>
    shown
      .filter(({ key }) => keys.test(key))
      .map((fact) => factView(review, fact, missing.includes(fact.key)));
  const groups = [
    { title: word("desk.thief"), rows: rowsOf(/^(attacker|situation)/) },
    { title: word("desk.weapon"), rows: rowsOf(/^weapon/) },
    { title: word("desk.victim"), rows: rowsOf(/^victim/) },
  ];
  return {
    ruleset: odds && word(`ruleset.${odds.ruleset}`),
    odds: odds?.chances && oddsBar(odds.chances, word).outerHTML,
    conditions: Object.entries(odds?.conditions ?? {}).map(([code, state]) => ({
      code,
      state,
      label: word(`condition.${code}`),
      stateLabel: word(`state.${state}`),
      waivable: state !== "met" && core().waivable.includes(code),
      waived: state === "waived",
    })),
    lethal: chance(lethal) > 0 ? word("desk.lethal", { chance: percent(lethal) }) : null,
    canSpare: can_spare,
    spare: review.spare,
    notices: notices.map(({ code, values }) => word(`notice.${code}`, values)),
    missing: missing.length > 0,
    groups: groups.filter(({ rows }) => rows.length),
    assumed: facts.some(({ source, keepable }) => keepable && source === "assumed"),
  };
}

/**
 * @param {Review} review
 * @param {Fact} fact
 * @param {boolean} required
 */
function factView(review, fact, required) {
  const { key, value, source, note, sheet, unreadable, control, choices } = fact;
  /** @param {Fact["value"]} each */
  const label = (each) => {
    if (typeof each === "boolean") return word(each ? "ui.yes" : "ui.no");
    return choices.length ? word(`${control}.${each}`) : String(each);
  };
  const refused = review.refused.get(key);
  const corrected = source === "remembered" || source === "given";
  return {
    key,
    id: `mugging-${review.id}-${key}`,
    label: word(`field.${key}`),
    value: refused?.typed ?? value ?? "",
    checkbox: control === "checkbox",
    options: choices.map((each) => ({ value: each, label: label(each), selected: each === value })),
    source: source === "missing" && !required ? "derived" : source,
    why: note && word(`why.${note}`),
    corrected,
    keepable: fact.keepable && source === "given",
    sheet:
      corrected && sheet !== null && sheet !== value
        ? word("desk.sheet_says", { value: label(sheet) })
        : null,
    error: refused?.error ?? (required && unreadable ? word("desk.unreadable", { value: unreadable }) : null),
  };
}

/** @param {Review} review */
export function footerView(review) {
  return {
    id: review.id,
    audiences: AUDIENCES.map((value) => ({ value, label: word(`audience.${value}`) })),
  };
}
