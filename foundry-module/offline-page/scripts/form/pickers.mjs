/** The menus for choosing a thief, a weapon and a victim, and the buttons for the worked examples. */

import { button, element } from "../../../shared/views/element.mjs";
import { announce, byId, draw } from "../base/dom.mjs";
import { confirmed } from "../base/notices.mjs";
import { data, word } from "../state/basics.mjs";
import {
  characterFrom,
  join,
  nameOf,
  numberName,
  pairNames,
  ROLES,
  remove,
  select,
  selected,
  selectPreset,
} from "../state/state.mjs";
import { carried, held, stock, weaponLabel, wield } from "../state/weapons.mjs";

/** @import { Role } from "../state/basics.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { Character, Weapon } from "../state/state.mjs" */
/** @typedef {Record<string, [value: string, label: string][]>} Groups Options, by their group's label. */

/** @param {Store} store */
export function mountPickers(store) {
  for (const role of ROLES) mountRole(store, role);
  mountWeapons(store);
  const examples = data.examples.map((example) =>
    button(word(`page.example.${example.id}`), () => {
      store.update((state) => {
        for (const role of ROLES) selectPreset(state, role, example[role]);
        state.rules = { ruleset: example.ruleset };
      });
      announce(word("page.set_up", pairNames(store.state)));
    }),
  );
  byId("examples").append(...examples);
  store.watch(() => {
    for (const example of examples) example.disabled = Boolean(store.state.pending);
  });
}

/**
 * @param {Store} store
 * @param {Role} role
 */
function mountRole(store, role) {
  const id = `pick-${role}`;
  byId(id).addEventListener("change", () => {
    const { value } = byId(id);
    store.update((state) => {
      const kept = state.characters.find((character) => character.id === value);
      if (kept) select(state, kept);
      else if (Object.hasOwn(data.presets[role], value)) selectPreset(state, role, value);
    });
  });
  byId(`new-${role}`).addEventListener("click", (/** @type {MouseEvent} */ { detail }) => {
    const name = byId(`${role}.name`);
    store.update(
      // A double click counts once.
      (state) => detail > 1 || select(state, join(state, characterFrom(role, data.new[role]))),
      () => {
        name.focus();
        name.select();
      },
    );
  });
  // Number a duplicate name only once typing has ended: "Guard" may be the start of "Guard captain".
  document.addEventListener("change", ({ target }) => {
    if (target === byId(`${role}.name`)) store.update((state) => numberName(state, selected(state, role)));
  });
  byId(`remove-${role}`).addEventListener("click", async () => {
    const character = selected(store.state, role);
    if (
      await confirmed(word("page.remove.question", { name: nameOf(character) }), word("page.remove.title"))
    ) {
      store.update(
        (state) => state.pending || remove(state, character.id),
        () => byId(id).focus(),
      );
    }
  });
  store.watch(() => {
    const current = selected(store.state, role);
    const kept = store.state.characters.filter((other) => other.role === role && !other.preset);
    const presets = Object.entries(data.presets[role]);
    fill(id, current.preset ?? current.id, {
      "page.pick.kept": kept.map((character) => [character.id, labelOf(character)]),
      "page.pick.presets": presets.map(([key, preset]) => [key, preset.label ?? preset[role]?.name ?? key]),
    });
    byId(`remove-${role}`).hidden = Boolean(current.preset);
  });
}

/** @param {Character} character */
function labelOf(character) {
  const [name, hp] = [nameOf(character), character.values["victim.hp"]];
  return hp ? word("page.pick.with_hp", { name, hp: `${hp}` }) : name;
}

/** @param {Store} store */
function mountWeapons(store) {
  /** @type {(weapon: Weapon) => [string, string]} */
  const option = ({ values }) => [
    JSON.stringify(values),
    weaponLabel(`${values["weapon.name"] ?? word("page.pick.other")}`),
  ];
  byId("pick-weapon").addEventListener("change", () => {
    const { value } = byId("pick-weapon");
    store.update((state) => {
      const thief = selected(state, "attacker");
      const weapon = [...carried(thief), ...stock()].find((choice) => option(choice)[0] === value);
      if (weapon) wield(thief, weapon);
    });
  });
  store.watch(() => {
    const thief = selected(store.state, "attacker");
    fill("pick-weapon", option(held(thief))[0], {
      "page.pick.carried": carried(thief).map(option),
      "page.pick.weapons": stock().map(option),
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
