/**
 * Releases 0.1.0 and 0.2.0 stored replies of the core that lack some of today's fields. These functions work
 * the fields out from what those releases did store. A newer reply passes through unchanged.
 */

/** @import { Duration, Find, Step } from "./protocol" */

/**
 * @param {Step} step
 * @returns {Step} With its `damage_total` or its `duration`.
 */
export function upgradedStep(step) {
  if ("attacker_secret" in step) return step;
  const { code, values } = step;
  if (["damage.rolled", "damage.fixed", "damage.real"].includes(code) && "blow" in values)
    return { ...step, damage_total: Math.max(Number(values.blow), 1) };
  if (code !== "duration") return step;
  const unit = /** @type {Duration["unit"]} */ (values.unit ?? "rounds");
  return { ...step, duration: { length: Number(values.length ?? values.rounds), unit } };
}

/**
 * @param {Find} find
 * @returns {Find} With its `item_id`.
 */
export function upgradedFind(find) {
  return find.item_id === undefined ? { ...find, item_id: find.key.split(":")[0] || null } : find;
}
