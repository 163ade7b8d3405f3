/** Draws one field of the editor's form. Each changes its part of the form in place. */

import { element } from "../views/element.mjs";
import { criteriaView } from "./criteria.mjs";
import { box, command, errorIdOf, idOf, including, labelled, linesOf, menu } from "./inputs.mjs";
import { ownLines } from "./own-values.mjs";

/** @import { Control, Part } from "../protocol" */
/** @import { Editing } from "./types" */

/** The value of a menu's last line, which asks for a formula. */
const OTHER = " ";

/**
 * @param {Editing} editing
 * @param {Part} part
 * @param {string} path The part's, such as `step.2`.
 * @param {Control} control
 */
export function fieldView(editing, part, path, control) {
  const { tools, changes } = editing;
  const { key, input } = control;
  const label = tools.word(control.label);
  const choices = linesOf(tools, control.choices);
  const field = `${path}.${key}`;
  const value = part.values[key] ?? "";
  const set = (/** @type {string} */ typed) =>
    changes.type(field, () => {
      part.values[key] = typed;
    });
  const described = { "aria-describedby": errorIdOf(field) };
  const named = { id: idOf(field), ...described };
  const asFormula = { spellcheck: "false", autocapitalize: "none", placeholder: control.if_blank };

  function menuOrFormula() {
    const chosen = value || control.if_blank;
    const written = tools.say("field.typed", { field: label });
    const formula = box("input", value, set, { ...asFormula, ...described, "aria-label": written });
    formula.hidden = choices.some((choice) => choice.value === chosen);
    /** @param {string} picked */
    const pick = (picked) => {
      formula.hidden = picked !== OTHER;
      if (picked === OTHER) return formula.select();
      formula.value = picked;
      set(picked);
    };
    const all = [
      ...choices,
      { value: OTHER, label: tools.say(key === "heals_every" ? "heals.other" : "other") },
    ];
    return [menu(all, formula.hidden ? chosen : OTHER, pick, named), formula];
  }

  const inputs = {
    text: () => [box("input", value, set, named)],
    lines: () => [box("textarea", value, set, { ...named, rows: "2" })],
    formula: () => [box("input", value, set, { ...named, ...asFormula })],
    menu: () => [menu(choices, value || control.if_blank, set, named)],
    menu_or_formula: menuOrFormula,
    sum: () => sum(editing, part, field, control),
    criteria: () => criteriaView(editing, part, field, control),
  };
  return labelled(field, label, input, inputs[input]());
}

/**
 * A row for each term, such as "4 if the victim wears a helmet".
 * @param {Editing} editing
 * @param {Part} part
 * @param {string} field
 * @param {Control} control
 */
function sum({ tools, changes, form }, part, field, control) {
  const { say } = tools;
  const { key } = control;
  const label = tools.word(control.label);
  const [always, ...usual] = linesOf(tools, control.choices);
  const own = [...ownLines(tools, form, "number", "times"), ...ownLines(tools, form, "yes_no", "if")];
  if (!part.sums[key]?.length) part.sums[key] = [{ amount: "", per: "" }];
  const terms = part.sums[key];
  const rowOf = (/** @type {number} */ index) => (index ? `${field}.${index}` : field);
  const rows = terms.map((term, index) => {
    const set = (/** @type {string} */ typed) =>
      changes.type(`${rowOf(index)} amount`, () => {
        term.amount = typed;
      });
    const amount = box("input", term.amount, set, {
      id: idOf(rowOf(index)),
      placeholder: "0",
      spellcheck: "false",
      "aria-label": label,
      "aria-describedby": errorIdOf(field),
    });
    const pick = (/** @type {string} */ per) =>
      changes.type(`${rowOf(index)} per`, () => {
        // A term with no amount is left out, which nobody means by choosing when it counts.
        if (per && !term.amount.trim()) amount.value = "1";
        Object.assign(term, { per, amount: amount.value });
      });
    const lines = including(tools, [always, ...own, ...usual], term.per);
    const per = menu(lines, term.per, pick, { "aria-label": say("field.term", { field: label }) });
    const remove = () => changes.reshape(field, () => terms.splice(index, 1));
    const removal = terms.length > 1 && command("×", remove, { "aria-label": say("button.remove_term") });
    return element("div", { class: "mugging-editor-term" }, amount, per, removal);
  });
  const add = () => changes.reshape(rowOf(terms.length), () => terms.push({ amount: "", per: "" }));
  return [...rows, command(say("add.term"), add, { class: "mugging-editor-link" })];
}
