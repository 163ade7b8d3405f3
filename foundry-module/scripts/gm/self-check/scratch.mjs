/** The temporary documents on which the checks are made. */

import { flag, flagged } from "../../foundry/flags.mjs";
import { Problem, word } from "../../foundry/words.mjs";
import { context } from "../this-tab.mjs";

/** @returns {{name: string}} The name and flag of every temporary document, by which `clearScratch` finds it. */
export function scratchData() {
  return { name: word("check.scratch"), ...flagged("scratch", {}) };
}

/**
 * @template T
 * @param {() => Promise<T | undefined>} create
 * @returns {Promise<T>}
 */
export async function made(create) {
  const document = await context.world.write(create);
  if (!document) throw new Problem("not_created");
  return document;
}

/** Delete every temporary document, those of an interrupted run included. */
export async function clearScratch() {
  const name = word("check.scratch");
  /** @type {any[]} Scenes go first, as their tokens need the actors. */
  const collections = [game.scenes, game.actors, game.journal, game.messages];
  for (const collection of collections) {
    // Release 0.1.0 did not flag its temporary documents, so find those by their name.
    const isOurs = (/** @type {any} */ each) =>
      flag(each, "scratch") || (collection === game.messages ? each.content : each.name) === name;
    for (const document of collection.filter(isOurs))
      await context.world.once(
        name,
        () => document.delete(),
        () => !collection.has(document.id),
      );
  }
}

/** @returns {Promise<{actor: Actor, thief: TokenDocument, victim: TokenDocument}>} Two unlinked tokens of one actor. */
export async function scratchTokens() {
  const types = /** @type {string[]} */ (game.documentTypes.Actor).filter((type) => type !== "base");
  const type = types.find((each) => /npc|monster|creature/.test(each)) ?? types[0];
  const actor = await made(() =>
    Actor.implementation.create(/** @type {any} */ ({ ...scratchData(), type })),
  );
  const scene = await made(() =>
    Scene.implementation.create({ ...scratchData(), active: false, navigation: false }),
  );
  const token = { name: actor.name, actorId: actor.id, actorLink: false };
  const [thief, victim] = await made(() =>
    scene.createEmbeddedDocuments("Token", [token, { ...token, x: 100 }]),
  );
  if (!victim) throw new Problem("not_created");
  return { actor, thief, victim };
}
