/** How a game system with no adapter counts armour class. The GM answers once, for the whole world. */

import { ARMOR_CLASS_VERSION } from "../../../shared/constants.mjs";
import { ID } from "../../foundry/module.mjs";
import { Problem } from "../../foundry/words.mjs";
import { write } from "./writing.mjs";

/** @returns {Record<string, unknown>} The answers by the names of their facts, with the format's version. */
export function worldAnswers() {
  const stored = game.settings.get(ID, "armorClass");
  if (stored.version !== ARMOR_CLASS_VERSION) throw new Problem("armor_class_newer");
  return stored;
}

/** @param {{name: string, value?: unknown}[]} answers An undefined value clears an answer. */
export async function rememberForWorld(answers) {
  if (!answers.length) return;
  const all = { ...worldAnswers(), ...Object.fromEntries(answers.map(({ name, value }) => [name, value])) };
  const kept = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  await write(() => game.settings.set(ID, "armorClass", { ...kept, version: ARMOR_CLASS_VERSION }));
}
