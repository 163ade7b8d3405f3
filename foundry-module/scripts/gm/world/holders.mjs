/** Reads the coins and gear that an actor has stored, by the paths that the game system's adapter gives. */

import { flag } from "../../documents.mjs";
import { ID, wants } from "../../module.mjs";
import { Problem, word } from "../../words.mjs";
import { readDocument, sharedActor, sharedItem } from "./sheets.mjs";
import { current } from "./versions.mjs";

/**
 * @param {Actor} someone
 * @returns {import("../../../shared/protocol").Holder}
 */
export function readHolder(someone) {
  const actor = current(someone);
  const { goods_actor_paths, goods_item_paths } = wants();
  const shared = sharedActor(actor, actor.token);
  const [key, purse] = [purseKey(actor), purseOf(actor)];
  if (!purse && Object(actor.flags)[ID]?.[key]?.version) throw new Problem("purse_newer");
  return {
    ...readDocument(actor._source, goods_actor_paths),
    uuid: String(actor.uuid),
    items: actor.items.map((item) => ({
      ...readDocument(item._source, goods_item_paths),
      id: String(item.id),
      hidden: flag(sharedItem(item, shared), "neverFound")?.value === true,
    })),
    purse: {
      path: `flags.mugging.${key}`,
      dice: purseDice(actor),
      rolled: purse?.rolled,
      coins: purse?.coins,
    },
  };
}

/** @type {(actor: Actor) => "tokenPurse" | "purse"} An unlinked token inherits flags, but must not inherit coins. */
const purseKey = (actor) => (actor.token ? "tokenPurse" : "purse");

/** @param {Actor} actor Gives the coins that we keep for them, and whether those have been rolled. */
export const purseOf = (actor) => flag(actor, purseKey(actor));

/** @param {Actor} actor Gives the purse that the GM has typed for all of its tokens. */
export function purseDice(actor) {
  return String(flag(sharedActor(actor, actor.token), "purseDice")?.text ?? "");
}

/** @param {Actor} victim Gives what every request to the core about their goods holds. */
export function aboutGoods(victim) {
  return { system: game.system.id, victim: readHolder(victim), unknown: word("goods.unidentified") };
}
