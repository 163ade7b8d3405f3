/** The odds of every result, with the rule sets side by side. */

import { button, element } from "../../../shared/views/element.mjs";
import { grid, gridRow } from "../../../shared/views/grid.mjs";
import { chance, percent } from "../../../shared/views/odds.mjs";
import { wordingOf } from "../../../shared/views/wording.mjs";
import { byId, draw, goTo } from "../base/dom.mjs";
import { word } from "../state/basics.mjs";
import { rulesetName, rulesetOf } from "../state/state.mjs";

/** @import { OddsData } from "../../../shared/protocol" */
/** @import { Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountComparison(store, reviewer) {
  draw("comparison", "loading", () => [hint("page.engine.loading")]);
  reviewer.watch((review) => {
    const odds = "odds" in review && review.odds;
    const chosen = rulesetOf(store.state);
    const names = Object.keys(odds).map((id) => rulesetName(store.state, id));
    const count = store.state.own_rules.filter(({ id }) => odds && !(id in odds)).length;
    byId("not-compared").textContent = count ? word("page.odds.left_out", { count }) : "";
    draw("comparison", [odds, chosen, names], () =>
      odds ? comparison(Object.values(odds), names, chosen) : [hint("page.odds.faulty")],
    );
  });
}

/** @param {string} key */
const hint = (key) => element("p", { class: "hint" }, word(key));

/**
 * @param {OddsData[]} columns
 * @param {string[]} names
 * @param {string} chosen
 */
function comparison(columns, names, chosen) {
  /** @param {OddsData} odds */
  const styleOf = ({ ruleset }) => ({ "data-ruleset": ruleset, class: ruleset === chosen ? "chosen" : "" });
  /** @type {(title: string, attributes: Record<string, string>, cell: (odds: OddsData) => (Node | string)[]) => HTMLElement} */
  const row = (title, attributes, cell) => {
    const cells = columns.map((odds) => element("td", styleOf(odds), ...cell(odds)));
    return gridRow(title, cells, attributes);
  };
  const results = new Set(["knocked_out", ...columns.flatMap(({ chances }) => Object.keys(chances ?? {}))]);
  const rows = [...results].map((result) =>
    row(word(`result.${result}`), { "data-result": result }, ({ chances, missing, too_costly }) =>
      chances ? figure(chances[result]) : [missing || too_costly ? "?" : word("page.odds.none")],
    ),
  );
  const blocked = columns.some(({ chances, blocked_by }) => chances && blocked_by.length);
  if (columns.some(({ blocked_by }) => blocked_by.length)) {
    rows.push(
      row(word("page.odds.broken"), { class: "broken" }, (odds) =>
        odds.blocked_by.map((code) => element("span", {}, wordingOf(odds, word)(`step.broken.${code}`))),
      ),
    );
  }
  if (columns.some(({ missing }) => missing)) {
    rows.push(
      row(word("page.odds.needs"), { class: "needs" }, (odds) =>
        (odds.missing ?? []).map((key) =>
          button(wordingOf(odds, word)(`field.${key}`), () => goTo(key), { class: "quiet" }),
        ),
      ),
    );
  }
  const table = grid(word("page.odds.caption"), [word("page.odds.result"), ...names], rows);
  const notes = [
    blocked && "page.odds.note",
    columns.some(({ too_costly }) => too_costly) && "notice.too_costly",
  ];
  return [table, ...notes.flatMap((key) => (key ? hint(key) : []))];
}

/** @param {string} fraction */
function figure(fraction) {
  const bar = element("span", { class: "bar" });
  bar.style.setProperty("--chance", String(chance(fraction)));
  // A long fraction then wraps at its slash, and not in mid-number.
  const [numerator, denominator] = fraction.split(/(?<=\/)/);
  return [
    element("span", { class: "percent" }, percent(fraction)),
    element("span", { class: "fraction" }, numerator, element("wbr"), denominator),
    bar,
  ];
}
