/** Where each lasting correction is kept: on the item, on the actor in the sidebar, on one token, or in the world. */

import { OF_THE_WORLD } from "../../../shared/constants.mjs";
import { flag } from "../../foundry/flags.mjs";
import { remember, storeHitPointsOfTokens } from "../world/actor-writes.mjs";
import { rememberForWorld } from "../world/armor-class.mjs";
import { corrections, sharedActor, sharedItem } from "../world/sheets.mjs";

/**
 * @import { World } from "../world/world.mjs"
 * @import { Correction, FactData } from "../../../shared/protocol"
 * @typedef {{actor: Actor, token: TokenDocument | null}} Someone
 */

/**
 * @param {World} world
 * @param {Someone} someone
 * @param {(Omit<FactData, "value"> & {value: unknown})[]} facts An undefined value clears a correction.
 * @param {{weapon?: string | null, tokenOnly?: boolean, alike?: TokenDocument[]}} where
 * `alike` has more tokens of the same actor, for which the corrections are meant too.
 */
export async function rememberAbout(world, { actor, token }, facts, where) {
  const { weapon = null, tokenOnly = false, alike = [] } = where;
  const shared = sharedActor(actor, token);
  const tokens = token ? [token, ...alike] : [];
  for (const [section, group] of Map.groupBy(facts, ({ section }) => section)) {
    const named = group.map(({ name, value, evidence }) => ({ name, value, evidence }));
    const corrected = named.filter(({ name }) => !OF_THE_WORLD.includes(name));
    await storeHitPointsOfTokens(world, shared);
    await correctWorld(
      world,
      named.filter((each) => !corrected.includes(each)),
      [...tokens, shared],
    );
    if (section === "weapon") {
      const item = actor.items.get(String(weapon));
      if (item) await remember(world, sharedItem(item, shared), corrected);
      continue;
    }
    const forAll = new Set(tokens.length ? [] : corrected);
    for (const one of tokens) {
      // If the token already has its own correction of a fact, the new one goes there too.
      const own = corrections(one);
      const staysOnToken = (/** @type {Correction} */ { name, value }) =>
        own.some((each) => each.name === name) || (tokenOnly && value !== undefined);
      await remember(world, one, corrected.filter(staysOnToken));
      for (const each of corrected) if (!staysOnToken(each)) forAll.add(each);
    }
    await remember(world, shared, [...forAll]);
  }
}

/** @param {(actorId: string | null) => void} listener Called when a GM has corrected an actor, or one of its items. */
export function onCorrection(listener) {
  /** @type {(document: Actor | Item, changes: any, options: object, userId: string) => void} */
  const onUpdate = (document, changes, _options, userId) => {
    const actor = document.documentName === "Item" ? document.parent : document;
    if (actor && flag(changes, "facts") && game.users.get(userId)?.isGM) listener(actor.id);
  };
  Hooks.on("updateActor", onUpdate);
  Hooks.on("updateItem", onUpdate);
}

/**
 * An actor or a token may hold a direction of armour class of its own, which beats the world's. A new correction
 * replaces it. Clearing it leaves the world's correction as it is.
 * @param {World} world
 * @param {Correction[]} corrected
 * @param {(Actor | TokenDocument)[]} documents
 */
async function correctWorld(world, corrected, documents) {
  const own = documents.flatMap(corrections);
  await rememberForWorld(
    world,
    corrected.filter(({ name, value }) => value !== undefined || !own.some((old) => old.name === name)),
  );
  for (const document of documents) {
    const replaced = corrections(document).filter((old) => corrected.some(({ name }) => name === old.name));
    await remember(
      world,
      document,
      replaced.map((old) => ({ ...old, value: undefined })),
    );
  }
}
