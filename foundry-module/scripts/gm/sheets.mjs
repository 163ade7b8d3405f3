/** Reads from live documents exactly what the game system's adapter asked for. It knows no path itself. */

import { flag } from "../documents.mjs";
import { wants } from "../module.mjs";
import { changesOf } from "./versions.mjs";

/**
 * @typedef {{type: string, attribute: string}} BarSource Which attribute a token's first bar shows.
 * @typedef {"unaware" | "alert" | null} Alertness
 */

/** The game system, and those of its settings that the adapter needs. */
export function readWorld() {
  const system = game.system.id;
  const settings = /** @type {any} */ (game.settings);
  const registered = wants().setting_keys.filter((key) => settings.settings.has(`${system}.${key}`));
  return {
    system,
    settings: Object.fromEntries(registered.map((key) => [key, plain(settings.get(system, key))])),
  };
}

/**
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @param {BarSource | null} [bar]
 */
export function readSheet(actor, token, bar = token && barOf(token)) {
  const { actor_paths, item_paths, change_keys } = wants();
  const shared = sharedActor(actor, token);
  const changes = change_keys.length ? actor.appliedEffects.flatMap(changesOf) : [];
  return {
    ...readDocument(actor, actor_paths),
    remembered: corrections(shared),
    remembered_on_token: corrections(token),
    items: actor.items.map((item) => ({
      ...readDocument(item, item_paths),
      id: item.id,
      remembered: corrections(sharedItem(item, shared)),
    })),
    statuses: [...actor.statuses].sort(),
    changes: changes.filter(({ key }) => change_keys.includes(key)).map(({ key, value }) => ({ key, value })),
    bar: bar && readBar(actor, bar),
  };
}

/**
 * The victim as they are at this moment.
 * @param {TokenDocument} token
 */
export function readVictim(token) {
  const listed = (/** @type {Combat} */ combat) =>
    combat.started &&
    combat.combatants.some(({ tokenId, sceneId }) => tokenId === token.id && sceneId === token.parent?.id);
  return {
    victim: readSheet(/** @type {Actor} */ (token.actor), token),
    alertness: alertnessOf(token),
    in_tracker: game.combats.some(listed),
  };
}

/**
 * @param {TokenDocument} token
 * @returns {Alertness}
 */
export function alertnessOf(token) {
  const state = flag(token, "alertness")?.state;
  return state === "unaware" || state === "alert" ? state : null;
}

/**
 * @param {TokenDocument} token
 * @returns {BarSource | null}
 */
export function barOf(token) {
  const bar = token.getBarAttribute("bar1");
  return bar ? { type: bar.type, attribute: bar.attribute } : null;
}

/**
 * Corrections live on the actor in the sidebar, so that one answer serves all its unlinked tokens.
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @returns {Actor}
 */
export function sharedActor(actor, token) {
  return game.actors.get(token?.actorId ?? "") ?? actor;
}

/**
 * @param {Item} item
 * @param {Actor} shared
 * @returns {Item}
 */
export function sharedItem(item, shared) {
  return shared.items.get(String(item.id)) ?? item;
}

/**
 * @param {{flags: object} | null} document
 * @returns {Record<string, unknown>}
 */
export function corrections(document) {
  const values = flag(document, "facts")?.values;
  return Array.isArray(values) ? Object.fromEntries(values.map((entry) => [entry?.name, entry?.value])) : {};
}

/**
 * @param {Actor | Item} document
 * @param {string[]} paths
 */
function readDocument(document, paths) {
  const values = Object.fromEntries(paths.map((path) => [path, valueAt(document, path)]));
  return { name: document.name.toWellFormed(), type: document.type, values };
}

/**
 * @param {Actor} actor
 * @param {BarSource} bar
 */
function readBar(actor, bar) {
  const at = (/** @type {string} */ rest) => valueAt(actor.system, bar.attribute + rest);
  return bar.type === "bar" ? { ...bar, value: at(".value"), max: at(".max") } : { ...bar, value: at("") };
}

/**
 * A system's getter may throw, or give something that JSON cannot hold. Either way the value is missing.
 * @param {object} root
 * @param {string} path
 */
function valueAt(root, path) {
  try {
    return plain(foundry.utils.getProperty(root, path));
  } catch {
    return undefined;
  }
}

/** @param {unknown} value */
function plain(value) {
  if (typeof value !== "object" || value === null) return value;
  return JSON.parse(JSON.stringify(value, (_key, inner) => (inner instanceof Set ? [...inner] : inner)));
}
