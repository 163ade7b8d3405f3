/** A thief's weapons. The one in hand is the `weapon.` part of their values and sources. */

import { same } from "../../../shared/tools.mjs";
import { data } from "./basics.mjs";
import { flatten, nest } from "./values.mjs";

/** @import { Character, Weapon } from "./state.mjs" */

/** @returns {Weapon[]} The weapons that the core knows by name, and then a blank one. */
export const stock = () => [
  ...data.weapons.map((name) => ({ values: { "weapon.name": name }, marks: {} })),
  { values: {}, marks: {} },
];

/** @type {(name: string) => string} Translates the name of a stock weapon, and leaves any other. */
export const weaponLabel = (name) => data.words[`page.stock.${name}`] ?? name;

const loosely = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/**
 * @param {string} typed
 * @returns {string} The core's name for the stock weapon that any of the page's languages calls this, or else `typed`.
 */
export function weaponNamed(typed) {
  const languages = [data.words, ...Object.values(data.languages)];
  for (const words of languages)
    for (const name of data.weapons)
      if (loosely.compare(words[`page.stock.${name}`] ?? name, typed) === 0) return name;
  return typed;
}

/** @param {string} path */
export const isWeaponField = (path) => path.startsWith("weapon.");

/**
 * @param {Character} thief
 * @returns {Weapon}
 */
export function held({ values, marks }) {
  return {
    values: flatten({ weapon: nest(values).weapon }, "attacker"),
    marks: Object.fromEntries(Object.entries(marks).filter(([path]) => isWeaponField(path))),
  };
}

/**
 * @param {Character} thief
 * @returns {Weapon[]} Their own weapons, with the one in hand unless it is a stock one.
 */
export function carried(thief) {
  const inHand = held(thief);
  /** @param {Weapon} weapon */
  const matches = (weapon) => same(weapon.values, inHand.values);
  if (![...stock(), ...thief.weapons].some(matches)) return [...thief.weapons, inHand];
  return thief.weapons.map((weapon) => (matches(weapon) ? inHand : weapon));
}

/** @type {(weapon: Weapon, thief: Character) => Weapon | undefined} The thief's weapon with the same values. */
export const copyOf = (weapon, thief) => carried(thief).find(({ values }) => same(values, weapon.values));

/**
 * Change weapons, keeping the one that is put away.
 * @param {Character} thief
 * @param {Weapon} weapon
 */
export function wield(thief, weapon) {
  thief.weapons = carried(thief);
  thief.preset = null;
  for (const part of /** @type {const} */ (["values", "marks"])) {
    for (const path of Object.keys(thief[part]).filter(isWeaponField)) delete thief[part][path];
    Object.assign(thief[part], weapon[part]);
  }
}
