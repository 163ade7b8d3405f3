/** Turns an actor exported from Foundry into a character, asking what the file cannot say. */

import { Refusal } from "../../shared/engine/errors.mjs";
import { engine } from "./engine.mjs";
import { ask } from "./notices.mjs";
import { setHitPoints } from "./state/aftermath.mjs";
import { word } from "./state/basics.mjs";
import { characterFrom } from "./state/state.mjs";
import { flatten } from "./state/values.mjs";

/** @import { ExportReply } from "../../shared/protocol" */
/** @import { Character } from "./state/state.mjs" */

/**
 * @param {string} text
 * @returns {Promise<{character: Character, remarks: string[]} | null>} Null if the user backed out.
 */
export async function readActor(text) {
  const sheet = await readSheet(text);
  if (!sheet) return null;
  const role = await ask(word("page.actor.question", { name: sheet.name }), {
    attacker: word("page.actor.attacker"),
    victim: word("page.actor.victim"),
    "": word("page.cancel"),
  });
  if (role !== "attacker" && role !== "victim") return null;

  const remarks = sheet.unread_items ? [word("page.actor.unread", { count: sheet.unread_items })] : [];
  const character = { ...characterFrom(role, sheet), marks: sourcesOf(sheet.sources, role, role) };
  if (role === "victim" && sheet.hit_points) {
    setHitPoints(character, sheet.hit_points);
    if (character.temp_hp) remarks.push(word("page.actor.temp_hp", { count: character.temp_hp }));
  }
  // Left blank, so that correcting Constitution also corrects system shock.
  for (const path of sheet.from_tables) delete character.values[path];
  if (role === "attacker") {
    character.weapons = sheet.weapons.map((weapon, number) => ({
      values: flatten({ weapon }, role),
      marks: sourcesOf(sheet.sources, `weapons.${number}`, "weapon"),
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
    const ids = `${error.values.choices}`.split(", ").map((id) => [id, id]);
    const system = await ask(word("page.actor.system"), {
      ...Object.fromEntries(ids),
      "": word("page.cancel"),
    });
    return system ? engine.call({ op: "export", text, system }) : null;
  }
}

/**
 * The sources of one section's assumed and missing values.
 * @param {ExportReply["sources"]} sources
 * @param {string} section Its name in `sources`, such as `weapons.0`.
 * @param {string} part Its name in a scenario, such as `weapon`.
 */
function sourcesOf(sources, section, part) {
  const unsettled = Object.entries(sources).filter(
    ([key, source]) => key.startsWith(`${section}.`) && source !== "read",
  );
  return Object.fromEntries(unsettled.map(([key, source]) => [key.replace(section, part), source]));
}
