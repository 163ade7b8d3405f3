/** How a game system with no adapter counts armour class. The GM answers once, for the whole world. */

import { ARMOR_CLASS_VERSION } from "../../../shared/constants.mjs";
import { ID } from "../../foundry/module.mjs";
import { Problem } from "../../foundry/words.mjs";

/** @import { World } from "./world.mjs" */

/** @returns {Record<string, unknown>} The corrections by the names of their facts, with the format's version. */
export function worldCorrections() {
  const stored = game.settings.get(ID, "armorClass");
  if (stored.version !== ARMOR_CLASS_VERSION) throw new Problem("armor_class_newer");
  return stored;
}

/**
 * @param {World} world
 * @param {{name: string, value?: unknown}[]} corrections An undefined value clears one.
 */
export async function rememberForWorld(world, corrections) {
  if (!corrections.length) return;
  const all = {
    ...worldCorrections(),
    ...Object.fromEntries(corrections.map(({ name, value }) => [name, value])),
  };
  const kept = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  await world.write(() => game.settings.set(ID, "armorClass", { ...kept, version: ARMOR_CLASS_VERSION }));
}
