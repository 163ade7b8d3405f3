/** The core's ranking of a thief's weapons, for the Mug dialog. It is stored for players, as they have no engine. */

import { inTurn, same } from "../../shared/tools.mjs";
import { ID } from "../foundry/module.mjs";
import { quietly } from "../foundry/words.mjs";
import { storedWeapons, weaponsOf } from "../model/weapons.mjs";
import { onWrite } from "./tab/changes.mjs";
import { readSheet, readWorld } from "./world/sheets.mjs";

/**
 * @import { WeaponsReply } from "../../shared/protocol"
 * @import { Context } from "./context.mjs"
 */

/**
 * @param {Context} context
 * @param {TokenDocument} thief
 * @returns {Promise<WeaponsReply | null>} Null if the engine is not ready, as the dialog must not wait for it to start.
 */
export async function rankWeapons({ engine }, thief) {
  if (!engine.works || !thief.actor) return null;
  return engine
    .call({ op: "weapons", ...readWorld(), sheet: readSheet(thief.actor, thief) })
    .catch(() => null);
}

/** @param {Context} context */
export function storeFittestWeapons({ engine, tabs, world, changes }) {
  /** @type {Map<string, {items: string, reply: WeaponsReply | null}>} By actor id, with the items that it is for. */
  const cache = new Map();
  const serially = inTurn();
  let isDue = true;

  /** @param {Actor.Stored} actor Gives null if their sheet cannot be read. */
  const ask = async (actor) => {
    const sheet = readSheet(actor, null);
    const items = JSON.stringify(sheet.items);
    if (cache.get(actor.id)?.items !== items) {
      const reply = await engine.callWhenIdle({ op: "weapons", ...readWorld(), sheet }).catch((error) => {
        if (engine.works) return null;
        throw error;
      });
      cache.set(actor.id, {
        items,
        reply: reply && { fittest: reply.fittest, not_carried: reply.not_carried },
      });
    }
    return cache.get(actor.id)?.reply;
  };

  const store = async () => {
    const stored = storedWeapons();
    if (!stored) return;
    /** @type {typeof stored} */
    const byActor = {};
    for (const actor of game.actors.filter((each) => each.hasPlayerOwner && weaponsOf(each).length > 0)) {
      const reply = await ask(actor);
      if (reply) byActor[actor.id] = reply;
    }
    if (tabs.isLeader && !same(byActor, stored))
      await world.write(() => game.settings.set(ID, "fittestWeapons", { version: 1, byActor }));
  };

  // It is only a convenience, so it starts no engine and reports no failure.
  const storeIfDue = () => {
    if (!isDue || !engine.works || !tabs.isLeader) return;
    isDue = false;
    serially(quietly(store));
  };
  const outdate = () => {
    isDue = true;
    queueMicrotask(storeIfDue);
  };
  onWrite(["Actor", "Item"], (document) => (document.parent ?? document).hasPlayerOwner && outdate());
  engine.onReady(outdate);
  changes.listen(storeIfDue);
}
