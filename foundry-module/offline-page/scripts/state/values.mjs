/** Converts between a scenario and the form's values, which are kept as typed for the core to parse. */

import { data } from "./basics.mjs";

/** @import { ScenarioInput } from "../../../shared/protocol" */
/** @typedef {Record<string, string | boolean>} Values */

/**
 * @param {string} path
 * @returns {"attacker" | "victim" | "rules"} Who a field belongs to. The weapon belongs to the thief.
 */
export function ownerOf(path) {
  if (path.startsWith("victim.")) return "victim";
  return /^(attacker|weapon)\./.test(path) ? "attacker" : "rules";
}

/**
 * @param {object} scenario A scenario, or a part of one.
 * @param {string} owner
 * @returns {Values} The values of `scenario` that belong to `owner`.
 */
export function flatten(scenario, owner) {
  /** @type {Values} */
  const values = {};
  for (const { path } of data.fields.filter((field) => ownerOf(field.path) === owner)) {
    const value = path.split(".").reduce((part, key) => Object(part)[key], /** @type {unknown} */ (scenario));
    if (value !== undefined && value !== null) values[path] = typeof value === "boolean" ? value : `${value}`;
  }
  return values;
}

/**
 * @param {Values} values
 * @returns {ScenarioInput} Blank fields are left out, so that the core's defaults apply. Numbers stay as
 *   text: the type shows only the clean form of each value, but the core reads both.
 */
export function nest(values) {
  /** @type {Record<string, unknown>} */
  const scenario = { weapon: {}, victim: {} };
  for (const { path } of data.fields) {
    const value = values[path] ?? "";
    if (`${value}`.trim() === "") continue;
    const [key, inner] = path.split(".");
    scenario[key] = inner ? { ...Object(scenario[key]), [inner]: value } : value;
  }
  return /** @type {ScenarioInput} */ (/** @type {unknown} */ (scenario));
}
