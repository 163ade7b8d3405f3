/** Puts finds and loot into words, and into the rows of a list. */

import { word } from "../foundry/words.mjs";

/** @import { Find, LootTotal } from "../../shared/protocol" */

/** @param {string | null} take Gives what a request asks to take, in words. */
export const takeName = (take) => word(take && take !== "look" ? `take.${take}` : "tool.search");

/** @param {LootTotal} find */
function findName({ coin, name }) {
  return coin ? word(`coins.${coin}`) : name;
}

/**
 * @param {LootTotal[]} finds
 * @param {number} [most] Any beyond this many are only counted.
 * @returns {string} Such as "12 sp, Dagger and Arrow ×20".
 */
export function findsText(finds, most = finds.length) {
  const named = finds.slice(0, most).map(({ coin, name, count }) => {
    if (coin) return word(`coin.${coin}`, { count });
    return count === 1 ? name : word("goods.stack", { name, count });
  });
  const rest = finds.length > most ? [word("goods.more", { count: finds.length - most })] : [];
  const all = [...named, ...rest];
  // Commas between names such as "Sack, Large" would hide where each ends.
  if (named.some((name) => name.includes(","))) return all.join("; ");
  return new Intl.ListFormat(game.i18n.lang).format(all);
}

/**
 * @template {Find} Row
 * @param {Row[]} finds Each container comes before its contents.
 * @returns {(Row & {label: string, around: string[]})[]} With the keys of all the containers that each is in.
 */
export function nested(finds) {
  /** @type {Map<string | null, string[]>} */
  const paths = new Map();
  return finds.map((find) => {
    const around = paths.get(find.inside) ?? [];
    paths.set(find.key, [...around, find.key]);
    return { ...find, label: findName(find), around };
  });
}
