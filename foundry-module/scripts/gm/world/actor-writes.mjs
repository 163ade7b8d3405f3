/** Every write to an actor, its items and its effects. Repeating any of them changes nothing further. */

import { same } from "../../../shared/tools.mjs";
import { amended, flag, flagged, versioned } from "../../foundry/documents.mjs";
import { ID, wants } from "../../foundry/module.mjs";
import { effectFor, effectsOf } from "./effects.mjs";
import { corrections } from "./sheets.mjs";
import { changesOf, changesPath, current } from "./versions.mjs";
import { once, vetoed, write } from "./writing.mjs";

/**
 * @import { Correction, FromEffect, Status, Update, Value } from "../../../shared/protocol"
 *
 * @typedef {{item: string | null, values: Value[], receipt: string | null}} Entry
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
 * @param {Actor} actor
 * @param {Update[]} values
 * @param {string} receipt
 * @param {() => boolean} [isWanted]
 */
export function writeValues(actor, values, receipt, isWanted = () => true) {
  return writeEntries(actor, [{ item: null, values, receipt }], isWanted);
}

/**
 * The same, for edits that are either all on the actor or all on its items. Each item gets a receipt.
 * @param {Actor} actor
 * @param {(Value & {item: string | null})[]} edits
 * @param {string} receipt
 * @param {() => boolean} isWanted
 */
export function writeEdits(actor, edits, receipt, isWanted) {
  const entries = [...Map.groupBy(edits, ({ item }) => item)].map(([item, values]) => ({
    item,
    values,
    receipt,
  }));
  return writeEntries(actor, entries, isWanted);
}

/**
 * Foundry has no conditional update, and this one may be delayed. If it turns out to have overwritten
 * a newer change, or is no longer wanted when it arrives, the values and the receipt that it replaced are put back.
 * @param {Actor} actor
 * @param {Entry[]} entries
 * @param {() => boolean} isWanted
 */
async function writeEntries(actor, entries, isWanted) {
  const receiptOn = (/** @type {Entry} */ { item }) => flag(documentOf(actor, item), "receipt");
  /** @type {(entry: Entry) => Entry} */
  const stored = (entry) => ({
    item: entry.item,
    values: entry.values.map(({ path }) => ({ path, value: storedAt(actor, { item: entry.item, path }) })),
    receipt: receiptOn(entry)?.id ?? null,
  });
  const [expected, nonce] = [entries.map(stored), foundry.utils.randomID()];
  let replaced = expected;
  const hook = entries[0].item ? "updateItem" : "updateActor";
  const watcher = Hooks.on(hook, () => {
    if (!entries.some((entry) => receiptOn(entry)?.nonce === nonce)) replaced = entries.map(stored);
  });
  await store(actor, entries, nonce).finally(() => Hooks.off(hook, watcher));
  const isVetoed = entries.some((entry) => receiptOn(entry)?.id !== entry.receipt);
  const isInTime = isWanted();
  const spoilt = replaced.filter(
    (old, index) =>
      receiptOn(old)?.nonce === nonce && !same(old, stored(old)) && !(isInTime && same(old, expected[index])),
  );
  if (spoilt.length) await store(actor, spoilt, null);
  if (isVetoed) throw vetoed(actor.name);
}

/**
 * @param {Actor} actor
 * @param {Entry[]} entries
 * @param {string | null} nonce
 */
function store(actor, entries, nonce) {
  /** @type {any[]} */
  const data = entries.map(({ item, values, receipt }) => ({
    ...(item ? { _id: item } : rolledHitPoints(current(actor))),
    ...Object.fromEntries(values.map(({ path, value }) => [path, value])),
    [`flags.${ID}.receipt`]: versioned("receipt", { id: receipt, nonce }),
  }));
  return write(async () =>
    entries[0].item
      ? Item.implementation.updateDocuments(data, { parent: current(actor) })
      : current(actor).update(data[0]),
  );
}

/**
 * Create items in one write, under the ids that they have. This is not done with the actor's own methods:
 * ARS's would copy each container's contents again, and may merge stacks.
 *
 * If the write arrives late, the items are deleted again.
 * @param {Actor} actor
 * @param {{_id: string | null}[]} sources
 * @param {() => boolean} isWanted
 */
export async function createItems(actor, sources, isWanted) {
  const ids = sources.map(({ _id }) => String(_id));
  const send = async () => {
    const options = { parent: current(actor), keepId: true };
    await Item.implementation.createDocuments(/** @type {any} */ (structuredClone(sources)), options);
    if (!isWanted()) await deleteItems(actor, ids, () => true);
  };
  await once(actor.name, send, () => ids.every((id) => current(actor).items.has(id)));
}

/**
 * Delete items in one write. ARS's own method would delete contents that stay, and recalculate hit points.
 *
 * If the write arrives late, the items are made again.
 * @param {Actor} actor
 * @param {string[]} ids
 * @param {() => boolean} isWanted
 */
export async function deleteItems(actor, ids, isWanted) {
  const left = () => ids.filter((id) => current(actor).items.has(id));
  const send = async () => {
    const deleted = await Item.implementation.deleteDocuments(left(), { parent: current(actor) });
    const sources = deleted.map((item) => item.toObject());
    if (!isWanted()) await createItems(actor, sources, () => true);
  };
  await once(actor.name, send, () => !left().length);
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

/** @param {TokenDocument} token Call this before writing to the token or to its actor in the sidebar. */
export async function storeRolledHitPoints(token) {
  const actor = wants().rolled_in_memory.length ? token.actor : null;
  const values = actor ? rolledHitPoints(actor) : {};
  if (actor && Object.keys(values).length) await write(() => actor.update(values));
}

/** @param {Actor} actor Call this before writing to it, as Foundry then builds its tokens' actors again. */
export async function storeHitPointsOfTokens(actor) {
  const onScene = (/** @type {Scene} */ scene) => scene.tokens.filter(({ actorId }) => actorId === actor.id);
  await Promise.all(
    (actor.token ? [actor.token] : game.scenes.contents.flatMap(onScene)).map(storeRolledHitPoints),
  );
}

/**
 * Store one of our flags on an actor or an item that tokens may share.
 * @param {Actor | Item} document
 * @param {string} key
 * @param {object} value
 */
export async function storeOnShared(document, key, value) {
  await storeHitPointsOfTokens(
    /** @type {Actor} */ (document.documentName === "Item" ? document.parent : document),
  );
  const now = () => flag(/** @type {Actor | Item | null} */ (fromUuidSync(String(document.uuid))), key);
  await once(
    document.name,
    async () => document.update(flagged(key, value)),
    () => Object.entries(value).every(([name, wanted]) => same(now()?.[name], wanted)),
  );
}

/**
 * Take temporary hit points off the effect that gives them, or put them back. The effect lists the blows
 * that have taken some, so neither happens twice.
 * @param {FromEffect} share
 * @param {string} blow A mugging's id.
 * @param {{spent: boolean}} wanted
 */
export async function setSpent({ effect: uuid, key, points }, blow, { spent }) {
  const effect = /** @type {ActiveEffect | null} */ (fromUuidSync(uuid));
  if (!effect) return;
  /** @returns {string[]} */
  const blows = () => flag(effect, "spent")?.blows ?? [];
  const changes = changesOf(effect.toObject());
  const change = changes.find((each) => each.key === key);
  if (change) change.value = String(Number(change.value) + (spent ? -points : points));
  const listed = spent ? [...blows(), blow] : blows().filter((id) => id !== blow);
  await once(
    effect.name,
    () => effect.update({ [changesPath()]: changes, ...flagged("spent", { blows: listed }) }),
    () => blows().includes(blow) === spent,
  );
}

/**
 * Add statuses in one write, as effects that carry the mugging's id. They have no duration, as we end them
 * ourselves. A status that the actor already has is skipped, unless it comes with `flags` of our own: a knockout
 * must outlast any sleep that implies it.
 * @param {Actor} actor
 * @param {(Status & {flags?: object})[]} statuses
 * @param {string} mugging
 */
export async function addStatuses(actor, statuses, mugging) {
  const made = await Promise.all(statuses.map((status) => effectFor(current(actor), status, mugging)));
  const effects = made.filter((data) => data !== null);
  await once(
    actor.name,
    // Not with the actor's own methods, because ARS recalculates hit points after those.
    () => ActiveEffect.implementation.createDocuments(effects, { parent: current(actor), keepId: true }),
    () => effects.every(({ _id }) => current(actor).effects.has(_id)),
  );
}

/**
 * @param {Actor} actor
 * @param {string} mugging
 * @param {import("./effects.mjs").Kind} [kind]
 */
export async function removeEffects(actor, mugging, kind) {
  for (const { id } of effectsOf(actor, mugging, kind).reverse()) {
    const effect = () => current(actor).effects.get(String(id));
    await once(
      actor.name,
      async () => effect()?.delete(),
      () => !effect(),
    );
  }
}

/**
 * Change part of the knockout that an effect holds, or store one on it. It is no error if the effect has gone.
 * @param {ActiveEffect} effect
 * @param {object} changes
 */
export async function amendKnockout(effect, changes) {
  const data = (flag(effect, "knockout") ? amended : flagged)("knockout", changes);
  try {
    // Sent whole, so that two tabs' counts are never mixed.
    if (!(await write(() => effect.update(data, { diff: false })))) throw vetoed(effect.parent?.name ?? "");
  } catch (error) {
    if (fromUuidSync(String(effect.uuid))) throw error;
  }
}

/**
 * Store the GM's lasting corrections. Each replaces the answer for the same evidence, and leaves the others.
 * @param {Actor | Item | TokenDocument} document
 * @param {Correction[]} answers An undefined value clears that answer, and any stored without evidence.
 */
export async function remember(document, answers) {
  const before = corrections(document);
  const kept = before.filter(
    (old) =>
      !answers.some(
        ({ name, value, evidence }) =>
          name === old.name && (evidence === old.evidence || (value ?? old.evidence) === undefined),
      ),
  );
  const values = [...answers.filter(({ value }) => value !== undefined), ...kept];
  if (same(values, before)) return;
  const stored = await write(async () => document.update(flagged("facts", { values }), { diff: false }));
  if (!stored) throw vetoed(document.name);
}
