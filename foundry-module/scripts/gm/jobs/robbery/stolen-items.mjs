/** Looks after stolen items when the game system or the GM changes them. Each tab sees only its own changes. */

import { flag } from "../../../foundry/flags.mjs";
import { isUnfinished } from "../../ledger/record.mjs";
import { isCount } from "./transfer.mjs";

/** @import { Context } from "../../context.mjs" */

/** @param {Context} context */
export function watchStolenItems(context) {
  Hooks.on("preUpdateItem", (item, changes) => {
    keepAsItArrived(context, item, changes);
    unmask(item, changes);
  });
}

/**
 * Keep the values that we gave a stolen item. ARS equips each new item, once from every GM's tab, and a
 * slow tab's change would come after our correction. Counts are left alone, as the item may be in use already.
 * @param {Context} context
 * @param {Item} item
 * @param {object} changes
 */
function keepAsItArrived({ ledger }, item, changes) {
  const { getProperty, setProperty } = foundry.utils;
  const plans = ledger
    .recordsOf("robbery")
    .flatMap((record) => (isUnfinished(record) && record.body.plan) || []);
  const arrivals = plans.flatMap(
    ({ phase, transfer, reversal }) => (phase === "reversing" ? reversal : transfer).to_taker.arrivals,
  );
  const ours = arrivals.find(({ id }) => id === item.id);
  for (const { path, value } of ours?.values ?? [])
    if (!isCount(value) && getProperty(changes, path) !== undefined) setProperty(changes, path, value);
}

/**
 * Where a system has no alias, an unidentified item arrives renamed. Identifying it gives its name back.
 * @param {Item} item
 * @param {{name?: unknown}} changes
 */
function unmask(item, changes) {
  const { name, alias, until } = flag(item, "disguise") ?? {};
  const isIdentified = typeof until === "string" && foundry.utils.getProperty(changes, until) === true;
  if (isIdentified && (changes.name ?? item.name) === alias) changes.name = name;
}
