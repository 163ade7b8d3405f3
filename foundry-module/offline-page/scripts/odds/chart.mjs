/** The chances of a knockout and of a death against the victim's hit points, as lines and as numbers. */

import { element } from "../../../shared/views/element.mjs";
import { grid, gridRow } from "../../../shared/views/grid.mjs";
import { percent } from "../../../shared/views/odds.mjs";
import { byId, draw } from "../base/dom.mjs";
import { engine, reportFailure } from "../base/engine.mjs";
import { word } from "../state/basics.mjs";
import { rulesetName } from "../state/state.mjs";

/** @import { Review, Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { ChartReply, ChartRequest } from "../../../shared/protocol" */

/** @typedef {"knocked_out" | "death"} Kind */

/** @type {Kind[]} */
const KINDS = ["knocked_out", "death"];
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/** How many line styles the style sheet defines. */
const LINE_STYLES = 8;

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountChart(store, reviewer) {
  let timer = 0;
  /** @type {Review | null} */
  let latest = null;
  reviewer.watch((review) => {
    latest = review;
    clearTimeout(timer);
    // The engine takes one call at a time. Wait a moment, so that a blow or a keystroke gets there first.
    timer = window.setTimeout(() => show(store, review, () => review === latest), 60);
  });
}

/**
 * @param {Store} store
 * @param {Review} review
 * @param {() => boolean} isWanted False once the form has been reviewed again.
 */
async function show(store, review, isWanted) {
  if (!("hp" in review) || Object.values(review.odds).every(({ missing }) => missing)) {
    byId("curves").hidden = true;
    return;
  }
  const { asked, others, hp } = review;
  const most = hp <= 36 ? 40 : Math.ceil(hp / 100) * 100;
  try {
    const curves = await wholeChart({ scenario: asked.scenario, others, max_hp: most }, isWanted);
    if (!curves) return;
    const waiting = Object.values(review.odds).filter(({ missing }) => missing);
    for (const kind of KINDS) for (const { ruleset } of waiting) delete curves[kind][ruleset];
    const names = Object.keys(curves.knocked_out).map((id) => rulesetName(store.state, id));
    const title = (/** @type {Kind} */ kind) => element("h3", {}, word(`page.chart.${kind}`));
    draw("chart", [curves, hp, names], () => [
      ...KINDS.flatMap((kind) => [title(kind), plot(curves, kind, most, hp)]),
      legend(names),
    ]);
    draw("chart-numbers", [curves, names], () =>
      KINDS.flatMap((kind) => [title(kind), numbers(curves, kind, names)]),
    );
    const leftOut = waiting.map(({ ruleset }) => rulesetName(store.state, ruleset)).join(", ");
    byId("not-charted").textContent = leftOut && word("page.chart.left_out", { names: leftOut });
    byId("curves").hidden = false;
  } catch (error) {
    reportFailure(error, () => show(store, review, isWanted));
  }
}

/**
 * Ask for the chart part by part, so that a blow or a keystroke can get to the engine in between.
 * @param {Omit<ChartRequest, "op">} request
 * @param {() => boolean} isWanted
 * @returns {Promise<ChartReply | null>} Null if it stopped being wanted.
 */
async function wholeChart(request, isWanted) {
  const whole = await engine.call({ op: "chart", ...request, start: 0 });
  while (whole.next && isWanted()) {
    const part = await engine.call({ op: "chart", ...request, start: whole.next });
    whole.hp.push(...part.hp);
    for (const kind of KINDS)
      for (const [id, curve] of Object.entries(part[kind])) whole[kind][id].push(...curve);
    whole.next = part.next;
  }
  return isWanted() ? whole : null;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * Positions are percentages, so the plot fills any width while its text keeps its size.
 * @param {ChartReply} curves
 * @param {Kind} kind
 * @param {number} most
 * @param {number} now The victim's hit points.
 */
function plot(curves, kind, most, now) {
  const { hp } = curves;
  /** @param {number} share */
  const at = (share) => `${share * 100}%`;
  const axes = QUARTERS.flatMap((share) => [
    shape("line", { class: "grid", x2: "100%", y1: at(share), y2: at(share) }),
    shape("text", { x: -6, y: at(1 - share), dy: "0.35em", "text-anchor": "end" }, percent(share)),
    shape(
      "text",
      { x: at(share), y: "100%", dy: "1.4em", "text-anchor": share < 1 ? "middle" : "end" },
      `${share * most}`,
    ),
  ]);
  const x = at(now / most);
  const marker = [
    shape("line", { class: "now", x1: x, x2: x, y2: "100%" }),
    shape("text", { x, y: -6, "text-anchor": "middle" }, word("page.chart.now")),
  ];
  const lines = Object.values(curves[kind]).map((chances, series) => {
    const points = chances.map((chance, index) => `${(100 * hp[index]) / most},${100 * (1 - chance)}`);
    return shape("polyline", { "data-series": series % LINE_STYLES, points: points.join(" ") });
  });
  const picture = shape(
    "svg",
    { role: "img", "aria-label": word("page.chart.description", { most }) },
    ...axes,
    ...(now > 0 ? marker : []),
    shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...lines),
    shape("text", { x: "50%", y: "100%", dy: "2.9em", "text-anchor": "middle" }, word("field.victim.hp")),
  );
  return element("div", { class: "plot", "data-chart": kind }, picture);
}

/** @param {string[]} names */
function legend(names) {
  const items = names.map((name, series) => {
    const line = shape("polyline", { "data-series": series % LINE_STYLES, points: "0,5 30,5" });
    const swatch = shape("svg", { width: 30, height: 10, "aria-hidden": "true" }, line);
    return element("li", {}, swatch, name);
  });
  return element("ul", { class: "legend" }, ...items);
}

/**
 * @param {ChartReply} curves
 * @param {Kind} kind
 * @param {string[]} names
 */
function numbers(curves, kind, names) {
  const at = (/** @type {number} */ index) =>
    Object.values(curves[kind]).map((curve) => percent(curve[index]));
  const rows = curves.hp.map((points, index) => gridRow(`${points}`, at(index)));
  return grid(word(`page.chart.${kind}`), [word("field.victim.hp"), ...names], rows);
}
