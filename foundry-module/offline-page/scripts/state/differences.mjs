/** Words the differences between what the page has and what a file or a link brings. */

import { DAMAGE, damageShown } from "./aftermath.mjs";
import { choiceLabel, counted, data, word } from "./basics.mjs";
import { carried, copyOf, isWeaponField, weaponLabel } from "./weapons.mjs";

/** @import { OwnValue } from "./answers.mjs" */
/** @import { Field } from "./basics.mjs" */
/** @import { Character, Weapon } from "./state.mjs" */
/** @import { Values } from "./values.mjs" */

/** @typedef {{label: string, ours: string, theirs: string}} Difference */

/**
 * Such as "7 rounds left" or "Dying".
 * @param {Character} victim
 */
export function statusOf({ down, values }) {
  if (down) return down.rounds ? counted("page.rounds_left", down.rounds) : word(`result.${down.result}`);
  return word(values["victim.unconscious"] ? "field.victim.unconscious" : "page.differs.not_down");
}

/**
 * Such as "10 temporary damage, gone in 10 rounds", or "" if they have none.
 * @param {Character} victim
 */
export function damageInWords(victim) {
  const [total, { damage }] = [damageShown(victim), victim];
  if (!total) return "";
  // How long a corrected total takes is not known until the core has seen it.
  return damage && `${damage.total}` === total
    ? word("page.damage.healing", { total, duration: counted("unit.rounds", damage.rounds_left) })
    : word("page.damage.total", { total });
}

/**
 * @param {Pick<Character, "values" | "marks">} ours
 * @param {Pick<Character, "values" | "marks">} theirs
 * @param {string[]} paths The fields to list.
 * @param {{id: string, name: string}[]} [ownRules] The user's own rule sets, for their names.
 * @returns {Difference[]}
 */
export function fieldDifferences(ours, theirs, paths, ownRules = []) {
  return data.fields
    .filter(({ path }) => paths.includes(path))
    .map((field) => {
      const { path } = field;
      const name = word(`field.${path}`);
      const [our, their] = [ours, theirs].map(({ values, marks }) => {
        const value = ownRules.find(({ id }) => id === values[path])?.name ?? worded(field, values[path]);
        return marks[path] ? `${value} (${word(`source.${marks[path]}`)})` : value;
      });
      const label = isWeaponField(path) ? word("page.differs.weapon", { field: name }) : name;
      return { label, ours: our, theirs: their };
    });
}

/**
 * @param {Character} ours
 * @param {Character} theirs
 * @param {string[]} paths The fields whose values differ.
 * @param {OwnValue[]} ownValues Those whose keys may be among the `paths`.
 * @returns {Difference[]} Those, and all else that the user could lose by keeping the wrong version.
 */
export function characterDifferences(ours, theirs, paths, ownValues) {
  const answers = ownValues
    .filter(({ path }) => paths.includes(path))
    .map(({ path, label, rule }) => {
      const [our, their] = [ours, theirs].map(({ answers }) =>
        worded({ path, choices: null, default: null }, answers[path]),
      );
      return { label: `${label} (${rule.name})`, ours: our, theirs: their };
    });
  const sources = otherSources(ours, theirs).filter((path) => !isWeaponField(path));
  const weapons = carried(ours).flatMap((our) => {
    const their = copyOf(our, theirs) ?? our;
    const name = our.values["weapon.name"];
    const rows = fieldDifferences(our, their, otherSources(our, their));
    return rows.map((row) => ({
      ...row,
      label: name ? `${row.label} (${weaponLabel(`${name}`)})` : row.label,
    }));
  });
  const rest = [
    { label: word("page.differs.temp_hp"), ours: `${ours.temp_hp}`, theirs: `${theirs.temp_hp}` },
    !paths.includes(DAMAGE) && {
      label: word(`field.${DAMAGE}`),
      ours: damageInWords(ours),
      theirs: damageInWords(theirs),
    },
    (ours.down || theirs.down) && {
      label: word("page.fallen"),
      ours: statusOf(ours),
      theirs: statusOf(theirs),
    },
  ];
  return [
    ...fieldDifferences(ours, theirs, [...paths, ...sources]),
    ...answers,
    ...weapons,
    ...rest.flatMap((row) => (row && row.ours !== row.theirs ? [row] : [])),
  ];
}

/** @type {(one: Weapon, other: Weapon) => string[]} The fields whose sources differ. */
const otherSources = (one, other) =>
  Object.keys({ ...one.marks, ...other.marks }).filter((path) => one.marks[path] !== other.marks[path]);

/**
 * @param {Pick<Field, "path" | "choices" | "default">} field
 * @param {Values[string] | undefined} typed
 */
function worded({ path, choices, default: standard }, typed) {
  const value = typed === undefined || typed === "" ? standard : typed;
  if (value === null || value === "") return word("page.differs.blank");
  if (typeof value === "boolean") return word(`page.differs.${value}`);
  if (path === "weapon.name") return weaponLabel(`${value}`);
  return choices ? choiceLabel(path, `${value}`) : `${value}`;
}
