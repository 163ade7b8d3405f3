/** All that differs between Foundry v13 and v14, but for the levels of a scene, which players need too: see `levels.mjs`. */

/** v14 shows the icon of an effect with no duration only if it is told to. */
const SHOW_ICON_ALWAYS = 2;

const ADD_MODE = 2;

const isV14 = () => game.release.generation >= 14;

/**
 * Whether the world defines a status. The list is an array in Foundry, and an object in some game systems.
 * @param {string} id
 */
export function isDefined(id) {
  return Object.values(CONFIG.statusEffects).some((status) => status.id === id);
}

/**
 * In v14, the first write to an unlinked token may replace its actor with a new object.
 * @param {Actor} actor
 * @returns {Actor} The object that stands for it now.
 */
export function current(actor) {
  return actor.token?.actor ?? actor;
}

/** @returns {object} What a status effect's data needs for its icon to show on the token. */
export function iconShown() {
  return isV14() ? { showIcon: SHOW_ICON_ALWAYS } : {};
}

/**
 * @param {{changes?: any, system?: any}} effect An active effect, or its source.
 * @returns {{key: string, value: unknown}[]}
 */
export function changesOf(effect) {
  return (isV14() ? effect.system.changes : effect.changes) ?? [];
}

/** @param {object} change Whether this change of an effect adds its value. v13 numbers modes; v14 names them. */
export function adds(change) {
  const { mode, type } = /** @type {{mode?: number, type?: string}} */ (change);
  return isV14() ? type === "add" : mode === ADD_MODE;
}

/** @returns {string} Where an effect stores its changes. */
export function changesPath() {
  return isV14() ? "system.changes" : "changes";
}
