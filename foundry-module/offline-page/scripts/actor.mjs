/** Turns an actor exported from Foundry into a character, asking what the file cannot say. */

import { Refusal } from "../../shared/engine/errors.mjs";
import { engine } from "./engine.mjs";
import { ask } from "./notices.mjs";
import { word } from "./page.mjs";
import { characterFrom } from "./table.mjs";
import { flatten } from "./values.mjs";

/** @import { Character } from "./table.mjs" */

/**
 * @param {string} text
 * @returns {Promise<{character: Character, remarks: string[]} | null>} Null if the user backed out.
 */
export async function readActor(text) {
  const sheet = await readSheet(text);
  if (!sheet) return null;
  const role = await ask(word("table.actor.question", { name: sheet.name }), {
    attacker: word("table.actor.attacker"),
    victim: word("table.actor.victim"),
    "": word("table.cancel"),
  });
  if (role !== "attacker" && role !== "victim") return null;

  const remarks = sheet.unread_items ? [word("table.actor.unread", { count: sheet.unread_items })] : [];
  if (role === "victim" && sheet.temp_hp && sheet.victim.hp !== null) {
    sheet.victim.hp += sheet.temp_hp;
    remarks.push(word("table.actor.temp_hp", { count: sheet.temp_hp }));
  }
  const character = { ...characterFrom(role, sheet), marks: marksOf(sheet.sources, role, role) };
  // Left blank, so that correcting Constitution also corrects system shock.
  for (const path of sheet.from_tables) delete character.values[path];
  if (role === "attacker") {
    character.weapons = sheet.weapons.map((/** @type {object} */ weapon, /** @type {number} */ number) => ({
      values: flatten({ weapon }, role),
      marks: marksOf(sheet.sources, `weapons.${number}`, "weapon"),
    }));
    Object.assign(character.values, character.weapons[0]?.values);
    Object.assign(character.marks, character.weapons[0]?.marks);
  }
  return { character, remarks };
}

/** @param {string} text */
async function readSheet(text) {
  try {
    return await engine.call({ op: "export", text });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "which_system")) throw error;
    const ids = error.values.choices.split(", ").map((/** @type {string} */ id) => [id, id]);
    const system = await ask(word("table.actor.system"), {
      ...Object.fromEntries(ids),
      "": word("table.cancel"),
    });
    return system ? engine.call({ op: "export", text, system }) : null;
  }
}

/**
 * @param {Record<string, string>} sources
 * @param {string} section Of the sheet.
 * @param {string} part Of the scenario.
 */
function marksOf(sources, section, part) {
  const unsettled = Object.entries(sources).filter(
    ([key, source]) => key.startsWith(`${section}.`) && source !== "read",
  );
  return Object.fromEntries(unsettled.map(([key, source]) => [key.replace(section, part), source]));
}
