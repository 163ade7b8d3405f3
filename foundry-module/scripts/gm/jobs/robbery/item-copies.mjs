/** Copies an item for another actor as the game system's own drag would, and can turn that copy back. */

import { same } from "../../../../shared/tools.mjs";
import { sharedActor } from "../../world/sheets.mjs";

/**
 * @typedef {Record<string, any>} Source An item's stored data.
 *
 * @typedef {{keys: string[], value?: unknown}[]} Original
 * The values in which an item differs from its copy. One that the item lacks has no `value`.
 */

/**
 * @param {Item} item
 * @param {{uuid: string, through?: string, original?: Original}} copy Its UUID; the method of the item's `system`
 * that gives what a drag brings; and, if `item` is itself a copy that is going back, what it was made from.
 * @returns {Promise<{source: Source, original: Original}>}
 */
export async function copyItem(item, { uuid, through, original = [] }) {
  const before = byEffectId(item.toObject());
  const dragged = (through && (await Object(item.system)[through]?.())) || item;
  const after = byEffectId({ ...dragged.toObject(), _id: item.id });
  for (const effect of Object.values(after.effects))
    if (effect.origin) effect.origin = newOrigin(effect.origin, item, uuid);
  restore(after, original);
  return {
    source: { ...after, effects: Object.values(after.effects) },
    original: differences(before, after),
  };
}

/**
 * An effect that came from the item, or from its owner, comes from the copy.
 * @param {string} origin
 * @param {Item} item
 * @param {string} uuid The copy's.
 */
function newOrigin(origin, item, uuid) {
  const owner = /** @type {Actor} */ (item.parent);
  // An unlinked token's items name the actor in the sidebar.
  const owners = [owner, sharedActor(owner, owner.token)].map((each) => `${each.uuid}.`);
  const named = owners.find((each) => `${origin}.`.startsWith(each));
  if (!named) return origin;
  const own = `${named}Item.${item.id}`;
  return origin.startsWith(own) ? uuid + origin.slice(own.length) : uuid;
}

/**
 * With its effects by id, so that an original still fits a copy that has gained or lost one.
 * @param {Source} source
 * @returns {Source & {effects: Record<string, Source>}}
 */
function byEffectId(source) {
  const effects = /** @type {Source[]} */ (source.effects);
  return { ...source, effects: Object.fromEntries(effects.map((each, place) => [each._id ?? place, each])) };
}

/** @type {(value: unknown) => value is Source} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} item
 * @param {unknown} copy
 * @param {string[]} keys
 * @returns {Original}
 */
function differences(item, copy, keys = []) {
  if (!isRecord(item) || !isRecord(copy)) return same(item, copy) ? [] : [{ keys, value: item }];
  return Object.keys({ ...item, ...copy }).flatMap((key) =>
    differences(item[key], copy[key], [...keys, key]),
  );
}

/**
 * Whatever else has happened to the copy, such as a charge being spent, stays.
 * @param {Source} copy
 * @param {Original} original
 */
function restore(copy, original) {
  for (const { keys, value } of original) {
    const last = String(keys.at(-1));
    const parent = keys
      .slice(0, -1)
      .reduce((at, key) => (Object.hasOwn(at ?? {}, key) ? at[key] : null), copy);
    if (!isRecord(parent)) continue;
    if (value === undefined) delete parent[last];
    else parent[last] = value;
  }
}
