/**
 * Opens the steps that earlier releases stored on cards and in the ledger. Those do not say whether they give
 * away the thief's secrets, so this works it out. A step that is not known to be harmless counts as secret.
 */

import { upgradedStep } from "../../shared/older-replies.mjs";

/** @import { Step, Totals } from "../../shared/protocol" */

const ALWAYS_HARMLESS = /^(attack\.(natural_\d+|helpless)|hp|zero\.\w+|constitution\.\w+)$/;

/** A GM's own rule set can have the same lines, with other formulas behind them. */
const HARMLESS_IF_BUILT_IN = /^(quarter|duration|(check|shock|paralysis|sap_chance)\.(fells|holds|no_roll))$/;

/**
 * @param {import("../model/cards").Card} card
 * @returns {Step[]} Its steps, with all the fields that the core sends today.
 */
export function upgradedSteps({ steps, rules }) {
  return steps.map((step) => withSecrecy(upgradedStep(step), rules?.name === undefined));
}

/**
 * @param {Step} step
 * @param {boolean} isBuiltIn Whether its rule set is.
 * @returns {Step}
 */
function withSecrecy(step, isBuiltIn) {
  if ("attacker_secret" in step) return step;
  if (step.text !== undefined) return { ...step, attacker_secret: true };
  if (ALWAYS_HARMLESS.test(step.code) || (isBuiltIn && HARMLESS_IF_BUILT_IN.test(step.code))) return step;
  return { ...step, attacker_secret: true, totals: totalsOf(step, isBuiltIn) };
}

/**
 * @param {Step} step One that the catalogue words.
 * @param {boolean} isBuiltIn
 * @returns {Totals | undefined}
 */
function totalsOf({ code, values: { roll, total }, damage_total }, isBuiltIn) {
  const [id, line] = code.split(".");
  const name_key = `roll.${id}`;
  if (id === "attack") return { code: `brief.${line}`, values: { total } };
  if (damage_total) return { code: "damage.total", values: { blow: damage_total }, damage_total };
  if (line === "rolled") return { code: "brief.total", values: { name_key, total } };
  if (id === "petrification" && isBuiltIn)
    return { code: line === "holds" ? "brief.roll_passed" : "brief.roll_failed", values: { name_key, roll } };
  return undefined;
}
