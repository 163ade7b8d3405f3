/** Reads the coins and gear that an actor has stored, by the paths that the game system's adapter gives. */

import { flag } from "../../../foundry/flags.mjs";
import { ID, wants } from "../../../foundry/module.mjs";
import { Problem, word } from "../../../foundry/words.mjs";
import { readDocument, sharedActor, sharedItem } from "../../world/sheets.mjs";
import { current } from "../../world/versions.mjs";

/**
 * @param {Actor} someone
 * @returns {import("../../../../shared/protocol").Inventory}
 */
export function readInventory(someone) {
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
      path: `flags.${ID}.${key}`,
      dice: purseDice(actor),
      rolled: purse?.rolled,
      coins: purse?.coins,
    },
  };
}

/** @type {(actor: Actor) => "tokenPurse" | "purse"} An unlinked token inherits flags, but must not inherit coins. */
const purseKey = (actor) => (actor.token ? "tokenPurse" : "purse");

/**
 * The coins that Mugging keeps for an actor, and whether they have been rolled.
 * @param {Actor} actor
 */
export const purseOf = (actor) => flag(actor, purseKey(actor));

/**
 * The purse dice that the GM has typed. All of an actor's tokens share them.
 * @param {Actor} actor
 */
export function purseDice(actor) {
  return String(flag(sharedActor(actor, actor.token), "purseDice")?.text ?? "");
}

/**
 * The fields that every request about a victim's goods needs.
 * @param {Actor} victim
 */
export function aboutInventory(victim) {
  return {
    system: game.system.id,
    item_types: [...game.documentTypes.Item],
    victim: readInventory(victim),
    unknown: word("goods.unidentified"),
  };
}
