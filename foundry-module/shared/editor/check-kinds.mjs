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
 * @returns {{node: HTMLElement, follow: () => void}} Call `follow` after a change to one of the step's fields.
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

  let target = targetOf(step);
  function follow() {
    select.value = kindNow()?.value ?? "";
    // A roll that was named after its target, such as "Save vs paralysis", must not keep the name of an old one.
    const old = kindsOf(editing).filter(({ part }) => target && targetOf(part) === target);
    const isMisnamed =
      targetOf(step) !== target && old.some(({ part }) => part.values.name === step.values.name);
    target = targetOf(step);
    if (!isMisnamed) return;
    changes.reshape(`${path}.target`, () => {
      step.values.name = kindNow()?.part.values.name ?? "";
    });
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
