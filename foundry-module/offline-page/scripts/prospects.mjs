/** How the blow stands under the chosen rule set: its conditions, its odds, and what is in its way. */

import { element } from "../../shared/views/element.mjs";
import { oddsBar, percent } from "../../shared/views/odds.mjs";
import { fieldNames } from "./form.mjs";
import { byId, data, draw, word } from "./page.mjs";
import { rulesetOf } from "./table.mjs";

/** @import { Odds, Review, Reviewer } from "./reviewer.mjs" */
/** @import { Store } from "./store.mjs" */

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountProspects(store, reviewer) {
  reviewer.watch((review) => {
    const odds = review.odds?.[rulesetOf(store.table)];
    // While a field is half typed the last conditions stay, so that the buttons below do not jump.
    if (odds) {
      draw("conditions", odds.conditions, () => [conditions(store, odds)]);
      draw("chances", odds, () => chances(odds));
    }
    byId("chances").style.visibility = odds ? "" : "hidden";
    const text = obstacle(review, odds);
    draw("obstacle", text, () => [text]);
    byId("glance").textContent = glance(odds);
  });
}

/**
 * @param {Review} review
 * @param {Odds | undefined} odds
 */
function obstacle({ faults }, odds) {
  if (!odds) return word("table.obstacle.faults", { fields: fieldNames(faults.map(({ field }) => field)) });
  if (!odds.chances) return word("table.obstacle.down");
  if (odds.blocked_by.includes("thief_down")) return word("table.obstacle.thief_down");
  return odds.blocked_by.length ? word("table.obstacle.broken") : "";
}

/** @param {Odds | undefined} odds */
function glance(odds) {
  if (odds?.blocked_by.length) return word("result.ineligible");
  return odds?.chances
    ? word("table.glance", { chance: percent(odds.chances.knocked_out) })
    : word("table.odds");
}

/** @param {Odds} odds */
function chances({ chances, blocked_by }) {
  if (!chances || blocked_by.some((code) => !data.waivable.includes(code))) return [];
  const caveat = blocked_by.length ? [element("p", { class: "hint" }, word("table.if_waived"))] : [];
  return [...caveat, oddsBar(chances, word)];
}

/**
 * @param {Store} store
 * @param {Odds} odds
 */
function conditions(store, odds) {
  const items = Object.entries(odds.conditions).map(([code, state]) => {
    const text = word(state === "met" ? `condition.${code}` : `step.${state}.${code}`);
    const item = element("li", { "data-condition": code, "data-state": state }, text);
    if (state !== "met" && data.waivable.includes(code)) item.append(waiver(store, code, state === "waived"));
    return item;
  });
  return element("ul", { class: "conditions", "aria-label": word("table.conditions") }, ...items);
}

/**
 * @param {Store} store
 * @param {string} code
 * @param {boolean} waived
 */
function waiver(store, code, waived) {
  const name = word("table.waive.condition", { condition: word(`condition.${code}`) });
  const box = element("input", { type: "checkbox", id: `waive-${code}`, "aria-label": name });
  box.checked = waived;
  box.addEventListener("change", () =>
    store.update((table) => {
      table.waive = [...table.waive.filter((other) => other !== code), ...(box.checked ? [code] : [])];
    }),
  );
  return element(
    "label",
    { class: "check", "data-mugging-subject": `waive ${code}` },
    box,
    word("table.waive"),
  );
}
