/** Draws a true-or-false field as clauses, such as "the victim's hit points, at most, 50". */

import { element } from "../views/element.mjs";
import { box, command, errorIdOf, idOf, including, linesOf, menu } from "./inputs.mjs";
import { ownLines } from "./own-values.mjs";

/** @import { Clause, Control, Criteria, Part } from "../protocol" */
/** @import { Editing } from "./types" */

/** The subject of a clause that is typed as a formula. */
export const FORMULA = "=";

/** @returns {Clause} */
export const newClause = (subject = "", amount = "") => ({ subject, sign: "", other: "", amount });

/**
 * @param {Editing} editing
 * @param {Part} part
 * @param {string} field
 * @param {Control} control
 */
export function criteriaView(editing, part, field, control) {
  const { tools, changes } = editing;
  part.criteria ??= {};
  part.criteria[control.key] ??= { joined_by: "and", clauses: [newClause()] };
  const criteria = part.criteria[control.key];
  const { clauses } = criteria;
  const rowOf = (/** @type {number} */ index) => (index ? `${field}.${index}` : field);
  const rows = clauses.map((clause, index) => {
    const remove = () => changes.reshape(field, () => clauses.splice(index, 1));
    const removal = { "aria-label": tools.say("button.remove_clause") };
    const inputs = element(
      "div",
      {},
      index > 0 && joiner(editing, criteria, `${rowOf(index)}.joined_by`),
      ...clauseInputs(editing, clause, { field, row: rowOf(index) }, control),
    );
    return element(
      "div",
      { class: "mugging-editor-clause" },
      inputs,
      clauses.length > 1 && command("×", remove, removal),
    );
  });
  const add = () => changes.reshape(rowOf(clauses.length), () => clauses.push(newClause()));
  const isBegun = clauses.at(-1)?.subject;
  return [
    ...rows,
    Boolean(isBegun) && command(tools.say("add.clause"), add, { class: "mugging-editor-link" }),
  ];
}

/**
 * @param {Editing} editing
 * @param {Criteria} criteria
 * @param {string} field
 */
function joiner({ tools: { say }, changes }, criteria, field) {
  const lines = ["and", "or"].map((value) => ({ value, label: say(`clause.${value}`) }));
  const pick = (/** @type {string} */ how) =>
    changes.reshape(field, () => {
      criteria.joined_by = how === "or" ? "or" : "and";
    });
  return menu(lines, criteria.joined_by, pick, { id: idOf(field), "aria-label": say("field.joined_by") });
}

/**
 * The subject's menu, and whatever else that subject needs.
 * @param {Editing} editing
 * @param {Clause} clause
 * @param {{field: string, row: string}} place
 * @param {Control} control
 */
function clauseInputs({ tools, changes, form }, clause, { field, row }, control) {
  const { say, layout } = tools;
  const numbers = [...ownLines(tools, form, "number", "number"), ...linesOf(tools, control.numbers)];
  const [blank, ...others] = linesOf(tools, control.choices);
  const answers = [
    ...ownLines(tools, form, "yes_no", "yes"),
    ...ownLines(tools, form, "yes_no", "no", "not "),
  ];
  const described = { "aria-describedby": errorIdOf(field) };
  const named = (/** @type {string} */ key) => ({ "aria-label": say(`field.${key}`), ...described });

  const pick = (/** @type {string} */ subject) =>
    changes.reshape(row, () => {
      const isNumber = numbers.some(({ value }) => value === subject);
      const kept =
        isNumber && clause.sign ? clause : { ...newClause(), sign: isNumber ? layout.signs[0].value : "" };
      Object.assign(clause, kept, { subject });
    });
  const subjects = including(tools, [blank, ...answers, ...numbers, ...others], clause.subject);
  const label = row !== field && { "aria-label": tools.word(control.label) };
  const subject = menu(subjects, clause.subject, pick, { id: idOf(row), ...label, ...described });
  subject.classList.add("mugging-editor-subject");

  /** @type {(key: "sign" | "amount") => (typed: string) => void} */
  const set = (key) => (typed) =>
    changes.type(`${row} ${key}`, () => {
      clause[key] = typed;
    });
  if (clause.subject === FORMULA)
    return [
      subject,
      box("input", clause.amount, set("amount"), { ...named("formula"), spellcheck: "false" }),
    ];
  if (!clause.sign) return [subject];

  const compareWith = (/** @type {string} */ other) =>
    changes.reshape(`${row}.other`, () => Object.assign(clause, { other, amount: "" }));
  const plain = { value: "", label: say("clause.number") };
  const compared = including(tools, [plain, ...numbers, ...linesOf(tools, layout.sizes)], clause.other);
  const amount = { ...named(clause.other ? "offset" : "amount"), placeholder: clause.other ? "+0" : "" };
  return [
    subject,
    menu(linesOf(tools, layout.signs), clause.sign, set("sign"), named("sign")),
    menu(compared, clause.other, compareWith, { id: idOf(`${row}.other`), ...named("other") }),
    box("input", clause.amount, set("amount"), { ...amount, class: "mugging-editor-amount" }),
  ];
}
