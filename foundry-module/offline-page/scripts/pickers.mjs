/** The choosing of a thief, a weapon, a victim or a whole example. */

import { element } from "../../shared/views/element.mjs";
import { button, confirmed } from "./notices.mjs";
import { announce, byId, data, draw, word } from "./page.mjs";
import { nameOf, ROLES, remove, seat, seated, seatPreset } from "./table.mjs";
import { carried, held, STOCK, wield } from "./weapons.mjs";

/** @import { Role } from "./page.mjs" */
/** @import { Store } from "./store.mjs" */
/** @import { Character, Table, Weapon } from "./table.mjs" */
/** @typedef {Record<string, [value: string, label: string][]>} Groups Options, by their group's label. */

/** @param {Store} store */
export function mountPickers(store) {
  for (const role of ROLES) mountRole(store, role);
  mountWeapons(store);
  const examples = data.examples.map((example) =>
    button(word(`table.example.${example.id}`), () => {
      store.update((table) => {
        for (const role of ROLES) seatPreset(table, role, example[role]);
        table.rules = { ruleset: example.ruleset };
      });
      announce(word("table.set_up", pair(store.table)));
    }),
  );
  byId("examples").append(...examples);
  store.watch(() => {
    for (const example of examples) example.disabled = Boolean(store.table.pending);
  });
}

/** @param {Table} table */
export function pair(table) {
  return Object.fromEntries(ROLES.map((role) => [role, nameOf(seated(table, role))]));
}

/**
 * @param {Store} store
 * @param {Role} role
 */
function mountRole(store, role) {
  const id = `pick-${role}`;
  byId(id).addEventListener("change", () => {
    const { value } = byId(id);
    store.update((table) => {
      const kept = table.characters.find((character) => character.id === value);
      if (kept) seat(table, kept);
      else if (Object.hasOwn(data.presets[role], value)) seatPreset(table, role, value);
    });
  });
  byId(`remove-${role}`).addEventListener("click", async () => {
    const character = seated(store.table, role);
    if (await confirmed(word("table.remove.question", { name: nameOf(character) }), word("table.remove"))) {
      store.update(
        (table) => table.pending || remove(table, character.id),
        () => byId(id).focus(),
      );
    }
  });
  store.watch(() => {
    const current = seated(store.table, role);
    const kept = store.table.characters.filter((other) => other.role === role && !other.preset);
    const presets = Object.entries(data.presets[role]);
    fill(id, current.preset ?? current.id, {
      "table.pick.kept": kept.map((character) => [character.id, labelOf(character)]),
      "table.pick.presets": presets.map(([key, preset]) => [key, preset.label ?? preset[role].name]),
    });
    byId(`remove-${role}`).hidden = Boolean(current.preset);
  });
}

/** @param {Character} character */
function labelOf(character) {
  const [name, hp] = [nameOf(character), character.values["victim.hp"]];
  return hp ? word("table.pick.with_hp", { name, hp: `${hp}` }) : name;
}

/** @param {Store} store */
function mountWeapons(store) {
  /** @type {(weapon: Weapon) => [string, string]} */
  const option = ({ values }) => [
    JSON.stringify(values),
    `${values["weapon.name"] ?? word("table.pick.other")}`,
  ];
  byId("pick-weapon").addEventListener("change", () => {
    const { value } = byId("pick-weapon");
    store.update((table) => {
      const thief = seated(table, "attacker");
      const weapon = [...carried(thief), ...STOCK].find((choice) => option(choice)[0] === value);
      if (weapon) wield(thief, weapon);
    });
  });
  store.watch(() => {
    const thief = seated(store.table, "attacker");
    fill("pick-weapon", option(held(thief))[0], {
      "table.pick.carried": carried(thief).map(option),
      "table.pick.weapons": STOCK.map(option),
    });
  });
}

/**
 * @param {string} id
 * @param {string} chosen
 * @param {Groups} groups
 */
function fill(id, chosen, groups) {
  draw(id, groups, () =>
    Object.entries(groups)
      .filter(([, options]) => options.length)
      .map(([key, options]) =>
        element(
          "optgroup",
          { label: word(key) },
          ...options.map(([value, label]) => element("option", { value }, label)),
        ),
      ),
  );
  byId(id).value = chosen;
}
