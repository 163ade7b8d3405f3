/** The menu of common kinds of check. Choosing one fills in the fields, and editing the fields updates the menu. */

import { same } from "../tools.mjs";
import { idOf, labelled, menu } from "./inputs.mjs";
import { ownLines } from "./own-values.mjs";

/** @import { Part } from "../protocol" */
/** @import { Editing, Line } from "./types" */

/**
 * @param {Editing} editing
 * @param {Part} step
 * @param {string} path The step's, such as `step.2`.
 * @returns {{node: HTMLElement, follow: () => void}} Call `follow` after any change that is not redrawn.
 */
export function kindOfCheck(editing, step, path) {
  const { tools, changes } = editing;
  const field = `${path}.kind`;
  const kindNow = () => kindsOf(editing).find(({ part }) => same(gistOf(part), gistOf(step)));
  const pick = (/** @type {string} */ chosen) =>
    changes.reshape(field, () => {
      const kind = kindsOf(editing).find(({ value }) => value === chosen);
      if (kind) becomeKind(step, structuredClone(kind.part));
    });
  const lines = [{ value: "", label: tools.say("other") }, ...kindsOf(editing)];
  const select = menu(lines, kindNow()?.value ?? "", pick, { id: idOf(field) });
  select.options[0].disabled = true;

  // A roll that is named after its target, such as "Save vs paralysis", gets a new name with a new target.
  const fittingName = () =>
    (targetOf(step) &&
      kindsOf(editing).find(({ part }) => targetOf(part) === targetOf(step))?.part.values.name) ??
    "";
  let fitting = fittingName();
  function follow() {
    select.value = kindNow()?.value ?? "";
    const wasFitting = (step.values.name ?? "") === fitting;
    const before = fitting;
    fitting = fittingName();
    if (!wasFitting || fitting === before) return;
    step.values.name = fitting;
    const input = select.closest("section")?.querySelector(`[id="${idOf(`${path}.name`)}"]`);
    /** @type {HTMLInputElement} */ (input).value = fitting;
  }
  return { node: labelled(field, tools.say("field.check.kind"), "kind", [select]), follow };
}

/**
 * @param {Editing} editing
 * @returns {(Line & {part: Part})[]} Those against the rule set's own numbers, and then the usual ones.
 */
function kindsOf({ tools, form }) {
  const { own_checks, checks } = tools.layout;
  const numbers = (form.values ?? []).filter(({ kind }) => kind === "number");
  const own = own_checks.flatMap(({ values, ...part }) =>
    ownLines(tools, form, "number", values.compare, `${values.compare} `).map((line, index) => {
      const { key, about, label = "" } = numbers[index].values;
      const roll = { name: label, by: about === "victim" ? "victim" : "attacker" };
      const sums = { target: [{ amount: "1", per: key }] };
      return { ...line, part: { ...part, values: { ...values, ...roll }, sums } };
    }),
  );
  return [...own, ...checks.map(({ label, part }) => ({ value: label, label: tools.word(label), part }))];
}

/** @param {Part} check Gives who rolls, the dice, and whether a low roll passes. */
const rollOf = ({ values }) => [values.by, values.dice ?? "", values.compare === "at_most"];

/** @param {Part} check */
const targetOf = ({ sums }) => sums.target?.[0]?.per ?? "";

/** @param {Part} check Gives the values by which the kinds of check are told apart. */
const gistOf = (check) => [
  ...rollOf(check),
  targetOf(check),
  (check.criteria?.passes_when?.clauses ?? []).flatMap(({ subject, sign, other, amount }) =>
    subject ? [subject, sign, other, amount] : [],
  ),
];

/**
 * Turn a check into another kind. If the roll is the same, as from one save to another, the GM's modifiers and
 * wording are kept.
 * @param {Part} check
 * @param {Part} kind
 */
function becomeKind(check, kind) {
  const { values, sums } = kind;
  if (values.dice && same(rollOf(check), rollOf(kind))) {
    check.values = { ...check.values, most: "", ...values };
    check.sums = { ...check.sums, target: [...sums.target, ...check.sums.target.slice(1)] };
  } else {
    Object.assign(check, kind, { values: { notes: check.values.notes ?? "", ...values } });
  }
}
