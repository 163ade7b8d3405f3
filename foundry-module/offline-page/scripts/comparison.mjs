/** The odds of every result, with the rule sets side by side. */

import { element } from "../../shared/views/element.mjs";
import { chance, percent } from "../../shared/views/odds.mjs";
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
 * A `<table>` with a column for each rule set.
 * @param {{caption: string, corner: string, rulesets: string[]}} head
 * @param {HTMLElement[]} rows
 */
export function byRuleset({ caption, corner, rulesets }, rows) {
  const titles = [corner, ...rulesets.map((id) => word(`ruleset.${id}`))];
  return element(
    "table",
    {},
    element("caption", { class: "unseen" }, caption),
    element("thead", {}, element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)))),
    element("tbody", {}, ...rows),
  );
}

/**
 * @param {OddsData[]} columns
 * @param {string} chosen
 */
function comparison(columns, chosen) {
  /** @type {(title: string, attributes: Record<string, string>, cell: (odds: OddsData) => (Node | string)[]) => HTMLElement} */
  const row = (title, attributes, cell) =>
    element(
      "tr",
      attributes,
      element("th", { scope: "row" }, title),
      ...columns.map((odds) =>
        element(
          "td",
          { "data-ruleset": odds.ruleset, class: odds.ruleset === chosen ? "chosen" : "" },
          ...cell(odds),
        ),
      ),
    );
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
  const head = {
    caption: word("page.odds.caption"),
    corner: word("page.odds.result"),
    rulesets: columns.map(({ ruleset }) => ruleset),
  };
  return [byRuleset(head, rows), ...(blocked ? [hint("page.odds.note")] : [])];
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
