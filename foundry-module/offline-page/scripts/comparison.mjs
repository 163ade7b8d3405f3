/** The odds of every result, with the rule sets side by side. */

import { element } from "../../shared/views/element.mjs";
import { chance, percent } from "../../shared/views/odds.mjs";
import { grid, gridRow } from "./grid.mjs";
import { draw } from "./page.mjs";
import { word } from "./state/basics.mjs";
import { rulesetOf } from "./state/state.mjs";

/** @import { OddsData } from "../../shared/protocol" */
/** @import { Reviewer } from "./reviewer.mjs" */
/** @import { Store } from "./store.mjs" */

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountComparison(store, reviewer) {
  draw("comparison", "loading", () => [hint("page.engine.loading")]);
  reviewer.watch((review) => {
    const odds = "odds" in review && review.odds;
    const chosen = rulesetOf(store.state);
    draw("comparison", [odds, chosen], () =>
      odds ? comparison(Object.values(odds), chosen) : [hint("page.odds.faulty")],
    );
  });
}

/** @param {string} key */
const hint = (key) => element("p", { class: "hint" }, word(key));

/**
 * @param {OddsData[]} columns
 * @param {string} chosen
 */
function comparison(columns, chosen) {
  /** @param {OddsData} odds */
  const styleOf = ({ ruleset }) => ({ "data-ruleset": ruleset, class: ruleset === chosen ? "chosen" : "" });
  /** @type {(title: string, attributes: Record<string, string>, cell: (odds: OddsData) => (Node | string)[]) => HTMLElement} */
  const row = (title, attributes, cell) => {
    const cells = columns.map((odds) => element("td", styleOf(odds), ...cell(odds)));
    return gridRow(title, cells, attributes);
  };
  const results = new Set(["knocked_out", ...columns.flatMap(({ chances }) => Object.keys(chances ?? {}))]);
  const rows = [...results].map((result) =>
    row(word(`result.${result}`), { "data-result": result }, ({ chances }) =>
      chances ? figure(chances[result]) : [word("page.odds.none")],
    ),
  );
  const blocked = columns.some(({ chances, blocked_by }) => chances && blocked_by.length);
  if (columns.some(({ blocked_by }) => blocked_by.length)) {
    rows.push(
      row(word("page.odds.broken"), { class: "broken" }, ({ blocked_by }) =>
        blocked_by.map((code) => element("span", {}, word(`step.broken.${code}`))),
      ),
    );
  }
  const titles = [word("page.odds.result"), ...columns.map(({ ruleset }) => word(`ruleset.${ruleset}`))];
  return [grid(word("page.odds.caption"), titles, rows), ...(blocked ? [hint("page.odds.note")] : [])];
}

/** @param {string} fraction */
function figure(fraction) {
  const bar = element("span", { class: "bar" });
  bar.style.setProperty("--chance", String(chance(fraction)));
  return [
    element("span", { class: "percent" }, percent(fraction)),
    element("span", { class: "fraction" }, fraction),
    bar,
  ];
}
