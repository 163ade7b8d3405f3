/** The form holds what was typed, by the scenario's dotted keys. Only the core makes sense of it. */

import { data } from "./page.mjs";

/** @import { Scenario } from "./page.mjs" */
/** @typedef {Record<string, string | boolean>} Values */

/**
 * @param {string} path
 * @returns {"attacker" | "victim" | "rules"} Who a field belongs to. A weapon is its thief's.
 */
export function ownerOf(path) {
  if (path.startsWith("victim.")) return "victim";
  return /^(attacker|weapon)\./.test(path) ? "attacker" : "rules";
}

/**
 * @param {Scenario} scenario
 * @param {string} owner
 * @returns {Values} The values of `scenario` that belong to `owner`.
 */
export function flatten(scenario, owner) {
  /** @type {Values} */
  const values = {};
  for (const { path } of data.fields.filter((field) => ownerOf(field.path) === owner)) {
    const [key, inner] = path.split(".");
    const value = inner ? scenario[key]?.[inner] : scenario[key];
    if (value !== undefined && value !== null) values[path] = value === Boolean(value) ? value : `${value}`;
  }
  return values;
}

/**
 * @param {Values} values
 * @returns {Scenario} With blank fields left out, so that the core's defaults apply.
 */
export function nest(values) {
  /** @type {Scenario} */
  const scenario = { weapon: {}, victim: {} };
  for (const { path } of data.fields) {
    const value = values[path] ?? "";
    if (`${value}`.trim() === "") continue;
    const [key, inner] = path.split(".");
    scenario[key] = inner ? { ...scenario[key], [inner]: value } : value;
  }
  return scenario;
}
