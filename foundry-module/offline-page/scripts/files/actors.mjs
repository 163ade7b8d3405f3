/** Turns actors exported from Foundry into characters, asking what the files cannot say. */

import { Refusal } from "../../../shared/engine/errors.mjs";
import { engine } from "../base/engine.mjs";
import { ask } from "../base/notices.mjs";
import { setUp } from "../form/set-up.mjs";
import { setHitPoints } from "../state/aftermath.mjs";
import { data, word } from "../state/basics.mjs";
import { hasTwin } from "../state/identity.mjs";
import { characterFrom, chosenRuleset, join, ROLES, scenarioOf, select } from "../state/state.mjs";
import { flatten } from "../state/values.mjs";

/**
 * @import { ExportReply } from "../../../shared/protocol"
 * @import { Role } from "../state/basics.mjs"
 * @import { Store } from "../base/store.mjs"
 */

/** The actors among the files that were opened together. */
export class Actors {
  /** @type {ExportReply[]} */
  #sheets = [];

  /** @type {Map<string, string>} The game system that the user chose, keyed by the systems that were offered. */
  #systems = new Map();

  /**
   * @param {string} text
   * @param {Store["state"]} state Its rules say whether a thief at 0 hit points is down.
   */
  async read(text, state) {
    const rules = { ...state.rules, ruleset: chosenRuleset(state) };
    const { ruleset, options } = scenarioOf({ ...state, rules });
    const request = { text, ruleset, zero_hp: options?.zero_hp };
    try {
      this.#sheets.push(await engine.call({ op: "export", ...request }));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "which_system")) throw error;
      const system = await this.#system(error.choices);
      if (system) this.#sheets.push(await engine.call({ op: "export", ...request, system }));
    }
  }

  /** @param {string[]} ids */
  async #system(ids) {
    const choices = ids.join();
    /** @type {Record<string, string>} */
    const titles = { ...data.systems, other: word("page.pick.other") };
    const answers = {
      ...Object.fromEntries(ids.map((id) => [id, titles[id] ?? id])),
      "": word("page.cancel"),
    };
    this.#systems.set(choices, this.#systems.get(choices) ?? (await ask(word("page.actor.system"), answers)));
    return this.#systems.get(choices);
  }

  /**
   * Ask who is a thief and who a victim, and add them to the table.
   * @param {Store} store
   * @returns {Promise<number | false | undefined>} How many files there were, unless nothing was done.
   */
  async addTo(store) {
    const sheets = this.#sheets;
    const choice = sheets.length > 0 && (await askForRoles(sheets));
    if (!choice) return;
    const read = sheets.map((sheet) => {
      const role = ROLES.find((each) => each === choice) ?? (sheet.is_character ? "attacker" : "victim");
      return characterOf(sheet, role);
    });
    // One file always adds a character, so that a GM can make several guards from it. Of many files, those
    // who are already at the table are left out.
    const characters = read.length > 1 ? read.filter((each) => !hasTwin(store.state, each)) : read;
    const unread = sheets.reduce((count, { unread_items }) => count + unread_items, 0);
    const temporary = characters.reduce((count, { temp_hp }) => count + temp_hp, 0);
    const remarks = [
      read.length > 1 && word("page.actors.added", { count: characters.length }),
      read.length > characters.length &&
        word("page.actors.known", { count: read.length - characters.length }),
      unread > 0 && word("page.actor.unread", { count: unread }),
      temporary > 0 && word("page.actor.temp_hp", { count: temporary }),
    ];
    const addAll = (/** @type {Store["state"]} */ state) => {
      for (const character of characters) join(state, character);
      for (const [first] of Map.groupBy(characters, ({ role }) => role).values()) select(state, first);
    };
    return (
      setUp(
        store,
        addAll,
        remarks.filter((remark) => remark !== false),
      ) && sheets.length
    );
  }
}

/** @param {ExportReply[]} sheets */
function askForRoles(sheets) {
  const [kind, cancel] = [sheets.length > 1 ? "actors" : "actor", word("page.cancel")];
  const isMixed = new Set(sheets.map(({ is_character }) => is_character)).size > 1;
  return ask(word(`page.${kind}.question`, { name: sheets[0].name, count: sheets.length }), {
    ...(isMixed && { mixed: word("page.actors.mixed") }),
    ...Object.fromEntries(ROLES.map((role) => [role, word(`page.${kind}.${role}`)])),
    "": cancel,
  });
}

/**
 * @param {ExportReply} sheet
 * @param {Role} role
 */
function characterOf(sheet, role) {
  const character = { ...characterFrom(role, sheet), marks: sourcesOf(sheet.sources, role, role) };
  if (role === "victim" && sheet.hit_points) setHitPoints(character, sheet.hit_points);
  // Left blank, so that correcting Constitution also corrects system shock.
  for (const path of sheet.from_tables) delete character.values[path];
  if (role === "attacker") {
    character.weapons = sheet.weapons.map((weapon, number) => ({
      values: flatten({ weapon }, role),
      marks: sourcesOf(sheet.sources, `weapons.${number}`, "weapon"),
    }));
    const inHand = sheet.fittest_weapon === null ? null : character.weapons[sheet.fittest_weapon];
    Object.assign(character.values, inHand?.values);
    Object.assign(character.marks, inHand?.marks);
  }
  return character;
}

/**
 * The sources of one section's assumed and missing values.
 * @param {ExportReply["sources"]} sources
 * @param {string} section Its name in `sources`, such as `weapons.0`.
 * @param {string} part Its name in a scenario, such as `weapon`.
 */
function sourcesOf(sources, section, part) {
  const doubtful = Object.entries(sources).filter(
    ([key, source]) => key.startsWith(`${section}.`) && source !== "read",
  );
  return Object.fromEntries(doubtful.map(([key, source]) => [key.replace(section, part), source]));
}
