/** Every write to an actor, its items and its effects. Repeating any of them changes nothing further. */

import { same } from "../../../shared/tools.mjs";
import { amended, flag, flagged, versioned } from "../../foundry/flags.mjs";
import { ID, wants } from "../../foundry/module.mjs";
import { effectFor, effectsOf } from "./effects.mjs";
import { corrections } from "./sheets.mjs";
import { damageKey } from "./temporary-damage.mjs";
import { changesOf, changesPath, current } from "./versions.mjs";
import { sideBySide, vetoed } from "./world.mjs";

/**
 * @import { World } from "./world.mjs"
 * @import { Correction, FromEffect, Status, Value } from "../../../shared/protocol"
 *
 * @typedef {{item: string | null, values: Value[], receipt: string | null}} DocumentUpdate
 * Values and a receipt, on the actor or on the one of its items whose id is `item`.
 */

/** @type {(actor: Actor, item: string | null) => Actor | Item | undefined} */
const documentOf = (actor, item) => (item ? current(actor).items.get(item) : current(actor));

/**
 * @param {Actor} actor
 * @param {string} receipt
 * @param {string | null} [item] The id of one of its items, to look there instead.
 */
export function hasReceipt(actor, receipt, item = null) {
  return flag(documentOf(actor, item), "receipt")?.id === receipt;
}

/**
 * @param {Actor} actor
 * @param {{item: string | null, path: string}} place
 * @returns {unknown}
 */
export function storedAt(actor, { item, path }) {
  return foundry.utils.getProperty(documentOf(actor, item)?._source ?? {}, path) ?? null;
}

/**
 * Store the values in one update, with a receipt on the actor that shows later whether it happened.
 * @param {World} world
 * @param {Actor} actor
 * @param {Value[]} values
 * @param {string} receipt
 * @param {() => boolean} [isWanted]
 */
export function writeValues(world, actor, values, receipt, isWanted = () => true) {
  return writeChecked(world, actor, [{ item: null, values, receipt }], isWanted);
}

/**
 * The same, for values on the actor and on its items: one write for each, side by side. Each item gets a receipt.
 * @param {World} world
 * @param {Actor} actor
 * @param {(Value & {item: string | null})[]} values
 * @param {string} receipt
 * @param {() => boolean} isWanted
 */
export function writeEdits(world, actor, values, receipt, isWanted) {
  const byItem = [...Map.groupBy(values, ({ item }) => item)];
  const updates = byItem.map(([item, own]) => ({ item, values: own, receipt }));
  const writes = [...Map.groupBy(updates, ({ item }) => item === null).values()];
  return sideBySide(...writes.map((each) => writeChecked(world, actor, each, isWanted)));
}

/**
 * Foundry has no conditional update, and this one may be delayed. So the values are watched until the update comes
 * back. If it turns out to have overwritten a newer change, or is no longer wanted by then, it is rolled back.
 * @param {World} world
 * @param {Actor} actor
 * @param {DocumentUpdate[]} updates
 * @param {() => boolean} isWanted
 */
async function writeChecked(world, actor, updates, isWanted) {
  const receiptOn = (/** @type {DocumentUpdate} */ { item }) => flag(documentOf(actor, item), "receipt");
  /** @type {(update: DocumentUpdate) => DocumentUpdate} */
  const stored = (update) => ({
    item: update.item,
    values: update.values.map(({ path }) => ({ path, value: storedAt(actor, { item: update.item, path }) })),
    receipt: receiptOn(update)?.id ?? null,
  });
  const [expected, nonce] = [updates.map(stored), foundry.utils.randomID()];
  let replaced = expected;
  const hook = updates[0].item ? "updateItem" : "updateActor";
  const watcher = Hooks.on(hook, () => {
    if (!updates.some((update) => receiptOn(update)?.nonce === nonce)) replaced = updates.map(stored);
  });
  await store(world, actor, updates, nonce).finally(() => Hooks.off(hook, watcher));
  const isVetoed = updates.some((update) => receiptOn(update)?.id !== update.receipt);
  const isInTime = isWanted();
  const overwritten = replaced.filter(
    (old, index) =>
      receiptOn(old)?.nonce === nonce && !same(old, stored(old)) && !(isInTime && same(old, expected[index])),
  );
  if (overwritten.length) await store(world, actor, overwritten, null);
  if (isVetoed) throw vetoed(actor.name);
}

/**
 * @param {World} world
 * @param {Actor} actor
 * @param {DocumentUpdate[]} updates
 * @param {string | null} nonce
 */
function store(world, actor, updates, nonce) {
  /** @type {any[]} */
  const data = updates.map(({ item, values, receipt }) => ({
    ...(item ? { _id: item } : rolledHitPoints(current(actor))),
    ...Object.fromEntries(values.map(({ path, value }) => [path, value])),
    [`flags.${ID}.receipt`]: versioned("receipt", { id: receipt, nonce }),
  }));
  return world.write(async () =>
    updates[0].item
      ? Item.implementation.updateDocuments(data, { parent: current(actor) })
      : current(actor).update(data[0]),
  );
}

/**
 * Create items in one write, under the ids that they have. This is not done with the actor's own methods:
 * ARS's would copy each container's contents again, and may merge stacks.
 *
 * If it is no longer wanted when it arrives, the items are deleted again.
 * @param {World} world
 * @param {Actor} actor
 * @param {{_id: string | null}[]} sources
 * @param {() => boolean} isWanted
 */
export async function createItems(world, actor, sources, isWanted) {
  const ids = sources.map(({ _id }) => String(_id));
  const send = async () => {
    const options = { parent: current(actor), keepId: true };
    await Item.implementation.createDocuments(/** @type {any} */ (structuredClone(sources)), options);
    if (!isWanted()) await deleteItems(world, actor, ids, () => true);
  };
  await world.once(actor.name, send, () => ids.every((id) => current(actor).items.has(id)));
}

/**
 * Delete items in one write. ARS's own method would delete contents that stay, and recalculate hit points.
 *
 * If it is no longer wanted when it arrives, the items are made again.
 * @param {World} world
 * @param {Actor} actor
 * @param {string[]} ids
 * @param {() => boolean} isWanted
 */
export async function deleteItems(world, actor, ids, isWanted) {
  const left = () => ids.filter((id) => current(actor).items.has(id));
  const send = async () => {
    const deleted = await Item.implementation.deleteDocuments(left(), { parent: current(actor) });
    const sources = deleted.map((item) => item.toObject());
    if (!isWanted()) await createItems(world, actor, sources, () => true);
  };
  await world.once(actor.name, send, () => !left().length);
}

/**
 * Some game systems roll a new token's hit points without storing them, and any update may erase them.
 * @param {Actor} actor
 * @returns {Record<string, unknown>} Those hit points by path, if the actor has such.
 */
function rolledHitPoints(actor) {
  const { getProperty } = foundry.utils;
  const paths = wants().rolled_in_memory;
  const unstored = paths.every((path) => getProperty(actor, path) && !getProperty(actor._source, path));
  return Object.fromEntries(unstored ? paths.map((path) => [path, getProperty(actor, path)]) : []);
}

/**
 * @param {World} world
 * @param {TokenDocument} token Call this before writing to the token or to its actor in the sidebar.
 */
export async function storeRolledHitPoints(world, token) {
  const actor = wants().rolled_in_memory.length ? token.actor : null;
  const values = actor ? rolledHitPoints(actor) : {};
  if (actor && Object.keys(values).length) await world.write(() => actor.update(values));
}

/**
 * @param {World} world
 * @param {Actor} actor Call this before writing to it, as Foundry then builds its tokens' actors again.
 */
export async function storeHitPointsOfTokens(world, actor) {
  const onScene = (/** @type {Scene} */ scene) => scene.tokens.filter(({ actorId }) => actorId === actor.id);
  await Promise.all(
    (actor.token ? [actor.token] : game.scenes.contents.flatMap(onScene)).map((token) =>
      storeRolledHitPoints(world, token),
    ),
  );
}

/**
 * @param {World} world
 * @param {TokenDocument} token
 * @param {object} data
 * @param {() => boolean} isDone
 */
export function storeOnToken(world, token, data, isDone) {
  const send = async () => {
    await storeRolledHitPoints(world, token);
    await token.update(data);
  };
  return world.once(token.name, send, isDone);
}

/**
 * Store one of our flags on an actor or an item that tokens may share.
 * @param {World} world
 * @param {Actor | Item} document
 * @param {string} key
 * @param {object} value
 */
export async function storeOnShared(world, document, key, value) {
  await storeHitPointsOfTokens(
    world,
    /** @type {Actor} */ (document.documentName === "Item" ? document.parent : document),
  );
  const now = () => flag(/** @type {Actor | Item | null} */ (fromUuidSync(String(document.uuid))), key);
  await world.once(
    document.name,
    async () => document.update(flagged(key, value)),
    () => Object.entries(value).every(([name, wanted]) => same(now()?.[name], wanted)),
  );
}

/**
 * Take temporary hit points off the effect that gives them, or put them back. The effect lists the blows
 * that have taken some, so neither happens twice.
 * @param {World} world
 * @param {FromEffect} share
 * @param {string} blowId
 * @param {{spent: boolean}} wanted
 */
export async function setSpent(world, { effect: uuid, key, points }, blowId, { spent }) {
  const effect = /** @type {ActiveEffect | null} */ (fromUuidSync(uuid));
  if (!effect) return;
  /** @returns {string[]} */
  const blows = () => flag(effect, "spent")?.blows ?? [];
  const changes = changesOf(effect.toObject());
  const change = changes.find((each) => each.key === key);
  if (change) change.value = String(Number(change.value) + (spent ? -points : points));
  const listed = spent ? [...blows(), blowId] : blows().filter((id) => id !== blowId);
  await world.once(
    effect.name,
    () => effect.update({ [changesPath()]: changes, ...flagged("spent", { blows: listed }) }),
    () => blows().includes(blowId) === spent,
  );
}

/**
 * Add statuses in one write, as effects that carry the mugging's id. They have no duration, as we end them
 * ourselves. A status that the actor already has is skipped, unless it comes with `flags` of our own: a knockout
 * must outlast any sleep that implies it.
 * @param {World} world
 * @param {Actor} actor
 * @param {(Status & {flags?: object})[]} statuses
 * @param {string} mugging
 */
export async function addStatuses(world, actor, statuses, mugging) {
  const made = await Promise.all(statuses.map((status) => effectFor(current(actor), status, mugging)));
  const effects = made.filter((data) => data !== null);
  await world.once(
    actor.name,
    // Not with the actor's own methods, because ARS recalculates hit points after those.
    () => ActiveEffect.implementation.createDocuments(effects, { parent: current(actor), keepId: true }),
    () => effects.every(({ _id }) => current(actor).effects.has(_id)),
  );
}

/**
 * @param {World} world
 * @param {Actor} actor
 * @param {string} mugging
 * @param {import("./effects.mjs").EffectFilter} [kind]
 */
export async function removeEffects(world, actor, mugging, kind) {
  for (const { id } of effectsOf(actor, mugging, kind).reverse()) {
    const effect = () => current(actor).effects.get(String(id));
    await world.once(
      actor.name,
      async () => effect()?.delete(),
      () => !effect(),
    );
  }
}

/**
 * Keep our dead status from putting its bearer on the list of sleepers.
 * @param {World} world
 * @param {ActiveEffect} effect
 */
export function unlist(world, effect) {
  const now = () => /** @type {ActiveEffect | null} */ (fromUuidSync(String(effect.uuid)));
  return world.once(
    effect.name,
    async () => now()?.update(flagged("unlisted", {})),
    () => !now() || flag(now(), "unlisted") !== null,
  );
}

/**
 * Change part of the knockout that an effect holds, or store one on it. It is no error if the effect has gone.
 * @param {World} world
 * @param {ActiveEffect} effect
 * @param {object} changes
 */
export async function amendKnockout(world, effect, changes) {
  const data = (flag(effect, "knockout") ? amended : flagged)("knockout", changes);
  await unlessGone(effect, () => updateWhole(world, effect, data, effect.parent?.name ?? ""));
}

/**
 * Change part of an actor's temporary damage, or store new shares. It is no error if the actor has gone.
 * @param {World} world
 * @param {Actor} actor
 * @param {Partial<import("./temporary-damage.mjs").Damage> | {timer: object}} changes
 */
export async function amendDamage(world, actor, changes) {
  const data = flagged(damageKey(actor), changes);
  await unlessGone(actor, async () => {
    await storeHitPointsOfTokens(world, actor);
    await updateWhole(world, current(actor), data);
  });
}

/**
 * Store the GM's lasting corrections. Each replaces the one for the same evidence, and leaves the others.
 * @param {World} world
 * @param {Actor | Item | TokenDocument} document
 * @param {Correction[]} added An undefined value clears that correction, and any stored without evidence.
 */
export async function remember(world, document, added) {
  const before = corrections(document);
  const kept = before.filter(
    (old) =>
      !added.some(
        ({ name, value, evidence }) =>
          name === old.name && (evidence === old.evidence || (value ?? old.evidence) === undefined),
      ),
  );
  const values = [...added.filter(({ value }) => value !== undefined), ...kept];
  if (!same(values, before)) await updateWhole(world, document, flagged("facts", { values }));
}

/**
 * Send all of `data`, and not only what differs in this tab, so that two tabs' writes are never mixed.
 * @param {World} world
 * @param {Actor | Item | TokenDocument | ActiveEffect} document
 * @param {any} data
 * @param {string} [name] What to call it if another module stops the write.
 */
async function updateWhole(world, document, data, name = document.name) {
  if (!(await world.write(async () => document.update(data, { diff: false })))) throw vetoed(name);
}

/**
 * @param {Actor | ActiveEffect} document
 * @param {() => Promise<void>} write Its failure is no error if the document has been deleted.
 */
async function unlessGone(document, write) {
  try {
    await write();
  } catch (error) {
    if (fromUuidSync(String(document.uuid))) throw error;
  }
}
