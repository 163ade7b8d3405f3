/** Makes the changes that the core has listed for one side of a robbery. Any of it can be repeated. */

import { same } from "../../../../shared/tools.mjs";
import { Problem } from "../../../foundry/words.mjs";
import { engine } from "../../engine.mjs";
import {
  createItems,
  deleteItems,
  hasReceipt,
  storedAt,
  writeEdits,
  writeValues,
} from "../../world/actor-writes.mjs";
import { current } from "../../world/versions.mjs";
import { copyItem } from "./item-copies.mjs";

/**
 * @import { Arrival, Changes, Departure, Edit } from "../../../../shared/protocol"
 * @import { Original } from "./item-copies.mjs"
 *
 * @typedef {Record<string, Original>} Originals What each stolen item was made from, by its id on the thief.
 *
 * @typedef {object} Side
 * @property {Actor} actor
 * @property {Actor | null} other Whose items the arrivals are copies of.
 * @property {string} receipt Left on each document that is edited.
 * @property {string} [reverses] The receipt of the changes that these take back, as far as those were made.
 * @property {Originals} [originals]
 * @property {() => void} check Throws if this tab must stop.
 * @property {() => boolean} isWanted Whether a write that arrives now is still in time.
 */

/**
 * @param {Changes} changes
 * @param {Side} side
 * @returns {Promise<Originals>} For those arrivals that differ from the items that they are copies of.
 */
export async function applyChanges(changes, side) {
  const { edits, departures } = changes;
  const { actor, receipt, reverses, check, isWanted } = side;
  const copies = await Promise.all(changes.arrivals.map((arrival) => copyFor(arrival, side)));
  const has = (/** @type {string | null} */ id) => id === null || current(actor).items.has(id);
  const isDue = (/** @type {Edit} */ { item }) =>
    reverses ? hasReceipt(actor, reverses, item) : has(item) && !hasReceipt(actor, receipt, item);

  // Whether any edit has left this receipt. Items are deleted after the edits, so if not, none is gone yet.
  const isEdited = (/** @type {string} */ id) => edits.some(({ item }) => hasReceipt(actor, id, item));
  const hasChanged = (/** @type {Departure} */ { id, values }) =>
    !has(id) || values.some(({ path, value }) => !same(storedAt(actor, { item: id, path }), value));
  const mayBeDone = edits.length ? isEdited(receipt) : departures.every(({ id }) => !has(id));

  check();
  if (!reverses && !mayBeDone && departures.some(hasChanged)) throw new Problem("goods_gone");
  const isUntouched = reverses && edits.length && !isEdited(reverses) && !isEdited(receipt);
  const arrivals = isUntouched ? [] : copies;

  // Items arrive all together, and before any receipt. So once they have, one that is absent has been used up.
  const haveArrived =
    !reverses && (hasReceipt(actor, receipt) || isEdited(receipt) || arrivals.some(({ id }) => has(id)));
  const absent = haveArrived ? [] : arrivals.filter(({ id }) => !has(id));
  const isStackGone = edits.some(({ item, add }) => add && !has(item));
  const sources = absent.flatMap(({ source }) => source ?? []);
  if (!reverses && (isStackGone || sources.length < absent.length)) throw new Problem("goods_gone");
  await createAll(sources, side);

  // A game system may change an item as it is created. A count that changes any later is the owner's doing.
  const isChanged = (/** @type {Edit} */ each) => !same(storedAt(actor, each), each.value);
  const toKeep = arrivals.flatMap((arrival) =>
    arrival.values
      .map((each) => ({ ...each, item: arrival.id, add: null }))
      .filter((each) => !isCount(each.value) || (absent.includes(arrival) && isChanged(each))),
  );
  const corrections = () =>
    toKeep.filter((each) => has(each.item) && !hasReceipt(actor, receipt, each.item) && isChanged(each));
  await edit(() => [...corrections(), ...edits.filter((each) => each.item && isDue(each))], side);
  await edit(() => edits.filter((each) => !each.item && isDue(each)), side);
  check();
  if (!reverses && arrivals.length && !edits.length && !hasReceipt(actor, receipt)) {
    await writeValues(actor, [], receipt, isWanted);
    check();
  }
  await deleteItems(
    actor,
    departures.map(({ id }) => id),
    isWanted,
  );
  return Object.fromEntries(copies.flatMap(({ id, original }) => (original.length ? [[id, original]] : [])));
}

/** @param {unknown} value One of an arrival's values. Some sheets keep their numbers as text. */
export const isCount = (value) => typeof value === "number" || /^\d{1,9}$/.test(String(value));

/**
 * @param {Arrival} arrival
 * @param {Side} side
 * @returns {Promise<Arrival & {source: {_id: string} | null, original: Original}>} `source` is null if the item
 * to copy is gone.
 */
async function copyFor(arrival, { actor, other, originals }) {
  const { id, copy_of, through, values } = arrival;
  const item = copy_of && other && current(other).items.get(copy_of);
  if (copy_of && !item) return { ...arrival, source: null, original: [] };
  const { source, original } = item
    ? await copyItem(item, { uuid: `${actor.uuid}.Item.${id}`, through, original: originals?.[copy_of] })
    : { source: {}, original: [] };
  for (const { path, value } of values) foundry.utils.setProperty(source, path, value);
  return { ...arrival, source: { ...source, _id: id }, original };
}

/**
 * Create all of the items or none: one that another module's hook has stopped must not pass for used up.
 * @param {{_id: string}[]} sources
 * @param {Side} side
 */
async function createAll(sources, { actor, reverses, check, isWanted }) {
  try {
    await createItems(actor, sources, isWanted);
  } catch (error) {
    check();
    const ids = sources.map(({ _id }) => _id);
    if (!reverses && isWanted()) await deleteItems(actor, ids, () => true);
    throw error;
  }
}

/**
 * Write until nothing is due. Counts are worked out afresh, as someone may have spent a coin meanwhile.
 * @param {() => Edit[]} due
 * @param {Side} side
 */
async function edit(due, { actor, receipt, check, isWanted }) {
  const look = () => due().map((each) => ({ ...each, now: storedAt(actor, each) }));
  for (let edits = look(); edits.length; edits = look()) {
    const counts = edits.flatMap(({ add, value, now }) => (add === null ? [] : { add, value, now }));
    const { values } = counts.length ? await engine().call({ op: "recount", counts }) : { values: [] };
    check();
    if (!same(look(), edits)) continue;
    const counted = edits.map((each) => (each.add === null ? each : { ...each, value: values.shift() }));
    await writeEdits(actor, counted, receipt, isWanted);
  }
}
