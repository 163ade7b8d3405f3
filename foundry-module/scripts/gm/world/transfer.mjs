/** Makes the changes that the core has listed for one side of a robbery. Any of it can be repeated. */

import { same } from "../../../shared/tools.mjs";
import { Problem } from "../../words.mjs";
import { engine } from "../engine.mjs";
import { createItems, deleteItems, hasReceipt, storedAt, writeEdits } from "./actor-writes.mjs";
import { current } from "./versions.mjs";

/**
 * @import { Arrival, Changes, Departure, Edit } from "../../../shared/protocol"
 *
 * @typedef {object} Side
 * @property {Actor} actor
 * @property {Actor | null} other Whose items the arrivals are copies of.
 * @property {string} receipt Left on each document that is edited.
 * @property {string} [reverses] The receipt of the changes that these take back, as far as those were made.
 * @property {() => void} check Throws if this tab must stop.
 * @property {() => boolean} isWanted Whether a write that arrives now is still in time.
 */

/**
 * @param {Changes} changes
 * @param {Side} side
 */
export async function applyChanges(changes, side) {
  const { edits, departures } = changes;
  const { actor, receipt, reverses, check, isWanted } = side;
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
  const arrivals = isUntouched ? [] : changes.arrivals;
  const absent = arrivals.filter(({ id }) => !has(id));
  const isStackGone = edits.some(({ item, add }) => add && !has(item));
  const sources = absent.flatMap((arrival) => sourceOf(arrival, side) ?? []);
  if (!reverses && (isStackGone || sources.length < absent.length)) throw new Problem("goods_gone");
  await createItems(actor, sources, isWanted);

  // A game system may change an item as it is created.
  const corrections = () =>
    arrivals
      .filter(({ id }) => has(id) && !hasReceipt(actor, receipt, id))
      .flatMap(({ id, values }) => values.map((each) => ({ ...each, item: id, add: null })))
      .filter((edit) => !same(storedAt(actor, edit), edit.value));
  await edit(() => [...corrections(), ...edits.filter((each) => each.item && isDue(each))], side);
  await edit(() => edits.filter((each) => !each.item && isDue(each)), side);
  check();
  await deleteItems(
    actor,
    departures.map(({ id }) => id),
    isWanted,
  );
}

/**
 * @param {Arrival} arrival
 * @param {Side} side
 * @returns {{_id: string} | null} Null if the item to copy is gone.
 */
function sourceOf({ id, copy_of, values }, { other }) {
  const source = copy_of ? other && current(other).items.get(copy_of)?.toObject() : {};
  if (!source) return null;
  for (const { path, value } of values) foundry.utils.setProperty(source, path, value);
  return { ...source, _id: id };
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
