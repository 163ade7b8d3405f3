/** Chances as percentages and as a bar. */

import { RESULTS } from "../constants.mjs";
import { element } from "./element.mjs";

/**
 * @param {string | number} fraction Such as "2/5", as the engine gives it.
 * @returns {number}
 */
export function chance(fraction) {
  const [numerator, denominator = 1] = String(fraction).split("/").map(Number);
  return numerator / denominator;
}

/**
 * A chance as a percentage. One that is merely tiny, or nearly certain, never reads as 0% or 100%.
 * @param {string | number} fraction
 * @returns {string}
 */
export function percent(fraction) {
  const value = chance(fraction);
  if (value > 0 && value < 0.001) return "<0.1%";
  if (value < 1 && value > 0.999) return ">99.9%";
  // Cut to twelve digits first. Floating-point error would otherwise round 63.75 down and 21.25 up.
  return `${Math.round(Number((value * 1000).toPrecision(12))) / 10}%`;
}

/**
 * One stacked bar of the results that can happen, with their names and percentages under it.
 * @param {Record<string, string>} chances
 * @param {import("./transcript.mjs").Word} word
 * @returns {HTMLElement}
 */
export function oddsBar(chances, word) {
  const shown = RESULTS.filter((result) => result === "knocked_out" || chance(chances[result]) > 0);
  const segments = shown.map((result) => {
    const segment = element("span", { "data-result": result });
    segment.style.flexGrow = String(chance(chances[result]) * 100);
    return segment;
  });
  const legend = shown.map((result) =>
    element(
      "li",
      { "data-result": result },
      element("strong", {}, percent(chances[result])),
      ` ${word(`result.${result}`)}`,
    ),
  );
  return element(
    "div",
    { class: "mugging-odds" },
    element("div", { class: "mugging-odds-bar", "aria-hidden": "true" }, ...segments),
    element("ul", {}, ...legend),
  );
}
