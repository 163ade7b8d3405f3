/**
 * Makes the changes that the core has listed for one of the two actors in a robbery. There are three steps: create the
 * items that arrive, edit the items and the actor, and delete the items that depart. The first two can go side by side.
 *
 * All of it is idempotent. New items have ids from the plan, and each edited document gets a receipt, so a tab that
 * resumes can tell how far the last one got.
 *
 * For example, a thief takes a dagger and 5 gp. Her changes are one arrival, the dagger, and one edit, which adds 5
 * to her stack of gold. Say the page reloads between the two. The dagger's id is there, so it is not created again.
 * The stack has no receipt, so the 5 gp are added to whatever it holds by then.
 */

import { same } from "../../../../shared/tools.mjs";
import { Problem } from "../../../foundry/words.mjs";
import {
  createItems,
  deleteItems,
  hasReceipt,
  storedAt,
  writeEdits,
  writeValues,
} from "../../world/actor-writes.mjs";
import { current } from "../../world/versions.mjs";
import { sideBySide } from "../../world/world.mjs";
import { copyItem } from "./item-copies.mjs";

/**
 * @import { Arrival, Changes, Edit } from "../../../../shared/protocol"
 * @import { Context } from "../../context.mjs"
 * @import { Original } from "./item-copies.mjs"
 *
 * @typedef {Record<string, Original>} Originals What each stolen item was made from, by its id on the thief.
 *
 * @typedef {Arrival & {source: {_id: string} | null, original: Original}} Copy
 * An arrival with the data of its new item. `source` is null if the item to copy is gone.
 *
 * @typedef {object} Side
 * @property {Actor} actor Who is changed.
 * @property {Actor | null} other Whose items the arrivals are copies of.
 * @property {string} receipt Left on each document that is edited.
 * @property {Originals} [originals]
 * @property {() => void} check Throws if this tab must stop.
 * @property {() => boolean} isWanted Whether a write that reaches the server now is still in time.
 *
 * @typedef {object} Overlap How one actor's writes overlap with other writes.
 * @property {{haveArrived: boolean}} [editsBesideItems] Edit while the items are being created. A receipt on this
 * actor then says nothing about the items, so the caller must say whether they are known to have arrived.
 * @property {Promise<unknown>} [beforeDeleting] A write that must succeed before any item departs.
 */

/**
 * @param {Context} context
 * @param {Changes} changes
 * @param {Side} side
 * @param {Overlap} [overlap]
 * @returns {Promise<Originals>} For those arrivals that differ from the items that they are copies of.
 */
export async function applyChanges(context, changes, side, { editsBesideItems, beforeDeleting } = {}) {
  const { actor, receipt, check, isWanted } = side;
  const { edits, departures } = changes;
  const copies = await copiesFor(changes, side);
  check();
  assertUnchanged(changes, side);

  // Items arrive all together. So once they have arrived, one that is absent was used up.
  const haveArrived =
    (editsBesideItems?.haveArrived ?? hasAnyReceipt(actor, changes, receipt)) ||
    copies.some(({ id }) => has(actor, id));
  const absent = haveArrived ? [] : copies;
  const isStackGone = edits.some(({ item, add }) => add && !has(actor, item));
  if (isStackGone || absent.some(({ source }) => !source)) throw new Problem("goods_gone");

  const due = () => edits.filter(({ item }) => has(actor, item) && !hasReceipt(actor, receipt, item));
  await sideBySide(
    createAllOrNone(context, absent, side),
    editsBesideItems && editUntilDone(context, due, side),
  );
  await makeEdits(context, { copies, created: absent, due }, side);
  // If items only arrive, put a receipt on the actor. Otherwise Resume would create again any that were used up.
  if (!editsBesideItems && copies.length && !edits.length && !hasReceipt(actor, receipt))
    await writeValues(context.world, actor, [], receipt, isWanted);
  await beforeDeleting;
  check();
  await deleteItems(context.world, actor, idsOf(departures), isWanted);
  return Object.fromEntries(copies.flatMap(({ id, original }) => (original.length ? [[id, original]] : [])));
}

/**
 * Roll back `applyChanges`, as far as it got.
 * @param {Context} context
 * @param {Changes} changes The opposites of those that were applied.
 * @param {Side} side
 * @param {string} applied The receipt that those left.
 */
export async function rollBackChanges(context, changes, side, applied) {
  const { actor, receipt, check, isWanted } = side;
  const { edits, departures } = changes;
  const all = await copiesFor(changes, side);
  check();

  // Items are deleted after the edits. If no edit was made, no item was deleted, and none is to be made again.
  const isUntouched =
    edits.length && !isAnyEdited(actor, edits, applied) && !isAnyEdited(actor, edits, receipt);
  const copies = isUntouched ? [] : all;
  const absent = copies.filter(({ id }) => !has(actor, id));
  await createItems(context.world, actor, sourcesOf(absent), isWanted);

  const due = () => edits.filter(({ item }) => hasReceipt(actor, applied, item));
  await makeEdits(context, { copies, created: absent, due }, side);
  await deleteItems(context.world, actor, idsOf(departures), isWanted);
}

/**
 * Whether `applyChanges` has edited the actor or any of its items.
 * @param {Actor} actor
 * @param {Changes} changes
 * @param {string} receipt
 */
export function hasAnyReceipt(actor, { edits }, receipt) {
  return hasReceipt(actor, receipt) || isAnyEdited(actor, edits, receipt);
}

/**
 * Whether the sheet shows that `applyChanges` has made its last write. Not for edits that went beside the items.
 * @param {Actor} actor
 * @param {Changes} changes
 * @param {string} receipt
 */
export function areApplied(actor, changes, receipt) {
  const { arrivals, edits, departures } = changes;
  return (
    (!arrivals.length || hasAnyReceipt(actor, changes, receipt)) &&
    edits.every(({ item, add }) => (has(actor, item) ? hasReceipt(actor, receipt, item) : !add)) &&
    departures.every(({ id }) => !has(actor, id))
  );
}

/** @param {unknown} value One of an arrival's values. Some sheets keep their numbers as text. */
export const isCount = (value) => typeof value === "number" || /^\d{1,9}$/.test(String(value));

/** @type {(actor: Actor, item: string | null) => boolean} Whether they have this item. Null means the actor itself. */
const has = (actor, item) => item === null || current(actor).items.has(item);

/** @type {(actor: Actor, edits: Edit[], receipt: string) => boolean} */
const isAnyEdited = (actor, edits, receipt) => edits.some(({ item }) => hasReceipt(actor, receipt, item));

/** @param {{id: string}[]} items */
const idsOf = (items) => items.map(({ id }) => id);

/** @param {Copy[]} copies */
const sourcesOf = (copies) => copies.flatMap(({ source }) => source ?? []);

/**
 * Throw if an item that is to depart has gone or changed since the plan was made, unless this plan is the cause.
 * @param {Changes} changes
 * @param {Side} side
 */
function assertUnchanged({ edits, departures }, { actor, receipt }) {
  const hasBegun = edits.length
    ? isAnyEdited(actor, edits, receipt)
    : departures.every(({ id }) => !has(actor, id));
  const hasChanged = departures.some(
    ({ id, values }) =>
      !has(actor, id) || values.some(({ path, value }) => !same(storedAt(actor, { item: id, path }), value)),
  );
  if (hasChanged && !hasBegun) throw new Problem("goods_gone");
}

/**
 * @param {Changes} changes
 * @param {Side} side
 * @returns {Promise<Copy[]>}
 */
function copiesFor({ arrivals }, { actor, other, originals }) {
  /** @type {(arrival: Arrival) => Promise<Copy>} */
  const copy = async (arrival) => {
    const { id, copy_of, through, values } = arrival;
    const item = copy_of && other && current(other).items.get(copy_of);
    if (copy_of && !item) return { ...arrival, source: null, original: [] };
    const { source, original } = item
      ? await copyItem(item, { uuid: `${actor.uuid}.Item.${id}`, through, original: originals?.[copy_of] })
      : { source: {}, original: [] };
    for (const { path, value } of values) foundry.utils.setProperty(source, path, value);
    return { ...arrival, source: { ...source, _id: id }, original };
  };
  return Promise.all(arrivals.map(copy));
}

/**
 * If another module's hook stops one item, delete the rest. Resume would otherwise take that one for used up.
 * @param {Context} context
 * @param {Copy[]} copies
 * @param {Side} side
 */
async function createAllOrNone({ world }, copies, { actor, check, isWanted }) {
  try {
    await createItems(world, actor, sourcesOf(copies), isWanted);
  } catch (error) {
    check();
    if (isWanted()) await deleteItems(world, actor, idsOf(copies), () => true);
    throw error;
  }
}

/**
 * Edit the items and the actor. A game system may change an item as it is created, so the plan's values are
 * written back to the new items too. A count is written back only if it is wrong just after the item is created:
 * any later change is the owner's doing.
 * @param {Context} context
 * @param {{copies: Copy[], created: Copy[], due: () => Edit[]}} edits `due` gives the edits that are not yet made.
 * @param {Side} side
 */
async function makeEdits(context, { copies, created, due }, side) {
  const { actor, receipt, check } = side;
  const isChanged = (/** @type {Edit} */ each) => !same(storedAt(actor, each), each.value);
  const planned = copies.flatMap((copy) =>
    copy.values
      .map((each) => ({ ...each, item: copy.id, add: null }))
      .filter((each) => !isCount(each.value) || (created.includes(copy) && isChanged(each))),
  );
  const writeBacks = () =>
    planned.filter(
      (each) => has(actor, each.item) && !hasReceipt(actor, receipt, each.item) && isChanged(each),
    );
  await editUntilDone(context, () => [...writeBacks(), ...due()], side);
  check();
}

/**
 * Write until no edit is due. Counts are worked out afresh, as someone may have spent a coin meanwhile.
 * @param {Context} context
 * @param {() => Edit[]} due
 * @param {Side} side
 */
async function editUntilDone({ engine, world }, due, { actor, receipt, check, isWanted }) {
  const look = () => due().map((each) => ({ ...each, now: storedAt(actor, each) }));
  for (let edits = look(); edits.length; edits = look()) {
    const counts = edits.flatMap(({ add, value, now }) => (add === null ? [] : { add, value, now }));
    const { values } = counts.length ? await engine.call({ op: "recount", counts }) : { values: [] };
    check();
    if (!same(look(), edits)) continue;
    const counted = edits.map((each) => (each.add === null ? each : { ...each, value: values.shift() }));
    await writeEdits(world, actor, counted, receipt, isWanted);
  }
}
