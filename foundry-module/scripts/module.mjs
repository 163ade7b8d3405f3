/** The module's own identity, and what the build tells it about the core. */

export const ID = "mugging";

/**
 * @typedef {object} Wants What the game system's adapter needs to be sent.
 * @property {string[]} actor_paths
 * @property {string[]} item_paths
 * @property {string[]} setting_keys
 * @property {string[]} change_keys
 * @property {string[]} rolled_in_memory
 * @property {string[]} disabling_statuses
 * @property {number} round_seconds
 *
 * @typedef {object} Core
 * @property {string[]} rulesets
 * @property {string} ruleset
 * @property {number} multiplier_bonus
 * @property {string[]} zero_hp
 * @property {string[]} waivable
 * @property {Record<string, Wants>} systems
 * @property {Wants} any_system
 */

/** @returns {{version: string, socket: boolean, flags: {mugging: Core}, api?: object}} */
export function self() {
  return /** @type {any} */ (game.modules.get(ID));
}

/** @returns {Core} */
export function core() {
  return self().flags.mugging;
}

/** @returns {Wants} */
export function wants() {
  return core().systems[game.system.id] ?? core().any_system;
}

/** @param {string} name */
export function template(name) {
  return `modules/${ID}/templates/${name}.hbs`;
}

/** @type {Promise<typeof import("./gm/index.mjs")> | undefined} */
let gmHalf;

/** The GM's half of the module. Even a repeated `import()` takes a while, so the first is kept. */
export function gm() {
  gmHalf ??= import("./gm/index.mjs");
  return gmHalf;
}
