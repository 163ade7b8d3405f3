/** Builds an HTML table whose rows and columns both have headings. */

import { element } from "./element.mjs";

/**
 * @param {string | null} caption For screen readers.
 * @param {string[]} titles Of the columns, beginning with the column of the rows' own titles.
 * @param {HTMLElement[]} rows
 */
export function grid(caption, titles, rows) {
  const heads = titles.map((title) => element("th", { scope: "col" }, title));
  const parts = [element("thead", {}, element("tr", {}, ...heads)), element("tbody", {}, ...rows)];
  return element("table", {}, caption && element("caption", { class: "unseen" }, caption), ...parts);
}

/**
 * @param {string} title
 * @param {(HTMLElement | string)[]} cells Each is a cell, or its text.
 * @param {Record<string, string>} [attributes]
 */
export function gridRow(title, cells, attributes = {}) {
  const built = cells.map((cell) => (typeof cell === "string" ? element("td", {}, cell) : cell));
  return element("tr", attributes, element("th", { scope: "row" }, title), ...built);
}
