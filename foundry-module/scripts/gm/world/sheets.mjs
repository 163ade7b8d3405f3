/** Reads from live documents exactly what the game system's adapter asked for. It knows no path itself. */

import { flag } from "../../foundry/flags.mjs";
import { hasAdapter, ID, wants } from "../../foundry/module.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { alertnessOf } from "../../model/marks.mjs";
import { OWN_VALUE } from "../../model/rule-sets.mjs";
import { isTiedUp } from "../../model/statuses.mjs";
import { ownRules } from "../../settings.mjs";
import { readDamage } from "./temporary-damage.mjs";
import { adds, changesOf, current } from "./versions.mjs";

/**
 * @typedef {{type: string, attribute: string}} BarSource Which attribute a token's first bar shows.
 * @import { Correction, Sheet } from "../../../shared/protocol"
 * @import { Now } from "./clock.mjs"
 */

/** The game system, and the settings that the adapter needs. With no adapter, that is our own armour class. */
export function readWorld() {
  const system = game.system.id;
  const settings = /** @type {any} */ (game.settings);
  const registered = wants().setting_keys.filter((key) => settings.settings.has(`${system}.${key}`));
  const values = registered.map((key) => [key, plain(settings.get(system, key))]);
  if (!hasAdapter()) values.push([`${ID}.armorClass`, plain(settings.get(ID, "armorClass"))]);
  return { system, settings: Object.fromEntries(values) };
}

/**
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @param {BarSource | null} [bar]
 * @returns {Sheet}
 */
export function readSheet(actor, token, bar) {
  const [{ item_paths }, shared] = [wants(), sharedActor(actor, token)];
  const items = actor.items.map((item) => ({
    ...readDocument(item, item_paths),
    id: String(item.id),
    remembered: corrections(sharedItem(item, shared)),
  }));
  return { ...readWithoutItems(actor, token, bar), items };
}

/**
 * @param {Sheet} sheet As it was read earlier.
 * @param {Sheet} now
 * @returns {Sheet} The earlier one, with only its corrections brought up to date.
 */
export function withCorrectionsOf(sheet, { remembered, items }) {
  const onItems = new Map(items?.map((item) => [item.id, item.remembered]));
  return {
    ...sheet,
    remembered,
    items: sheet.items?.map((item) => ({ ...item, remembered: onItems.get(item.id) })),
  };
}

/**
 * Enough of a sheet to tell whether the actor is up and can act.
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @param {BarSource | null} [bar]
 * @returns {Sheet}
 */
export function readWithoutItems(actor, token, bar = token ? barOf(token) : primaryBar(actor)) {
  const { actor_paths, change_keys } = wants();
  const shared = sharedActor(actor, token);
  const effects = actor.appliedEffects;
  const changes = effects.flatMap((effect) =>
    changesOf(effect).map((change) => ({
      effect: String(effect.uuid),
      key: change.key,
      value: change.value,
      adds: adds(change),
    })),
  );
  return {
    ...readDocument(actor, actor_paths),
    remembered: corrections(shared),
    remembered_on_token: corrections(token),
    items: [],
    statuses: [...actor.statuses].sort(),
    effects: effects.map((effect) => [...effect.statuses]).filter((statuses) => statuses.length),
    changes: changes.filter(({ key }) => change_keys.includes(key)),
    tied_up: isTiedUp(actor),
    token_width: (token ?? actor.prototypeToken).width,
    bar: bar && readBar(actor, bar),
  };
}

/**
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @param {Now} now
 * @returns {Sheet} With their temporary damage, which only a blow and its odds need.
 */
export function readTarget(actor, token, now) {
  return { ...readSheet(actor, token), temporary_damage: readDamage(actor, now) };
}

/**
 * The victim as they are at this moment, and enough of the thief to tell whether they can still act.
 * @param {TokenDocument} token The victim's.
 * @param {TokenDocument | null} thief
 * @param {Now} now
 */
export function readMoment(token, thief, now) {
  const listed = (/** @type {Combat} */ combat) =>
    combat.started &&
    combat.combatants.some(({ tokenId, sceneId }) => tokenId === token.id && sceneId === token.parent?.id);
  return {
    victim: readTarget(/** @type {Actor} */ (token.actor), token, now),
    attacker_now: thief?.actor ? readWithoutItems(thief.actor, thief) : null,
    alertness: alertnessOf(token),
    in_tracker: game.combats.some(listed),
  };
}

/**
 * The part of a request to the core that describes the victim after the blow.
 * @param {{victim: string, bar: BarSource | null}} blow The UUID of the token that was struck, and its first bar.
 * @param {Actor} actor
 */
export function aboutVictim({ victim, bar }, actor) {
  return { ...readWorld(), victim: readSheet(current(actor), tokenOf(victim), bar) };
}

/**
 * @param {TokenDocument} token
 * @returns {BarSource | null} Its first bar, or else the game system's.
 */
export function barOf(token) {
  const bar = token.getBarAttribute("bar1");
  return bar ? { type: bar.type, attribute: bar.attribute } : primaryBar(token.actor);
}

/**
 * @param {Actor | null} actor
 * @returns {BarSource | null} The attribute that the game system names for a token's first bar.
 */
function primaryBar(actor) {
  const attribute = game.system.primaryTokenAttribute;
  const found = actor && attribute ? valueAt(actor.system, attribute) : null;
  if (!attribute || found === null || found === undefined) return null;
  return { type: typeof found === "object" ? "bar" : "value", attribute };
}

/**
 * The actor in the sidebar. Corrections are stored there, so that one serves all its unlinked tokens.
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
 * @returns {Correction[]} Without those for a deleted rule set, so the next correction that is stored drops them.
 */
export function corrections(document) {
  const values = flag(document, "facts")?.values;
  const named = Array.isArray(values) ? values.filter((each) => typeof each?.name === "string") : [];
  return named
    .filter(({ name }) => !isForDeletedRuleSet(name))
    .map(({ name, value, evidence }) => ({
      name,
      value,
      evidence: typeof evidence === "string" ? evidence : undefined,
    }));
}

/** @param {string} name A correction's. For an own value, that is its key. */
function isForDeletedRuleSet(name) {
  const rules = name.startsWith(OWN_VALUE) ? ownRules() : null;
  return rules !== null && !rules.some(({ id }) => name.startsWith(`${OWN_VALUE}${id}.`));
}

/**
 * @param {{name: string, type: string}} document An actor or an item, or its source.
 * @param {string[]} paths
 */
export function readDocument(document, paths) {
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
 * The value at `path`, or undefined if the system's getter throws or gives what JSON cannot hold.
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
