/** Draws one field of the editor's form. Each changes its part of the form in place. */

import { button, element } from "../views/element.mjs";
import { elementId } from "../views/ids.mjs";

/** @import { Choice, Control, Part } from "../protocol" */
/** @import { Changes, Tools } from "./types" */

/** The value of a menu's last line, which asks for a formula. */
const OTHER = " ";

/**
 * A button for which a double click counts once.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} [attributes]
 */
export function command(label, action, attributes) {
  return button(label, ({ detail }) => detail < 2 && action(), attributes);
}

/**
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 * @param {Record<string, string>} attributes
 */
export function menu(choices, chosen, onChange, attributes) {
  const options = choices.map(({ value, label }) => element("option", { value }, label));
  const select = element("select", attributes, ...options);
  select.selectedIndex = Math.max(
    choices.findIndex(({ value }) => value === chosen),
    0,
  );
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/**
 * @param {"input" | "textarea"} tag
 * @param {string} value
 * @param {(value: string) => void} onInput
 * @param {Record<string, string>} attributes
 */
function box(tag, value, onInput, attributes) {
  const node = element(tag, { ...(tag === "input" && { type: "text" }), autocomplete: "off", ...attributes });
  node.value = value;
  node.addEventListener("input", () => onInput(node.value));
  return node;
}

/** @param {string} field Such as `step.2.dice`. */
export const idOf = (field) => elementId("rule", field);

/** @param {string} field */
const errorIdOf = (field) => elementId("rule", field, "error");

/** @param {string} field Where the editor shows what is wrong with it. */
export function errorLine(field) {
  return element("p", { id: errorIdOf(field), class: "mugging-editor-error", "data-error": field });
}

/**
 * @param {string} field
 * @param {string} label
 * @param {string} kind Of its input.
 * @param {HTMLElement[]} inputs
 */
export function labelled(field, label, kind, inputs) {
  const name = element("label", { for: idOf(field) }, label);
  const attributes = { class: "mugging-editor-field", "data-input": kind, "data-field": field };
  return element("div", attributes, name, ...inputs, errorLine(field));
}

/**
 * @param {Tools} tools
 * @param {Changes} changes
 * @param {Part} part
 * @param {string} path The part's, such as `step.2`.
 * @param {Control} control
 */
export function fieldView(tools, changes, part, path, control) {
  const { key, input } = control;
  const label = tools.word(control.label);
  const choices = control.choices.map((choice) => ({ ...choice, label: tools.word(choice.label) }));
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
    const all = [...choices, { value: OTHER, label: tools.say("other") }];
    return [menu(all, formula.hidden ? chosen : OTHER, pick, named), formula];
  }

  const inputs = {
    text: () => [box("input", value, set, named)],
    lines: () => [box("textarea", value, set, { ...named, rows: "2" })],
    formula: () => [box("input", value, set, { ...named, ...asFormula })],
    menu: () => [menu(choices, value || control.if_blank, set, named)],
    menu_or_formula: menuOrFormula,
    sum: () => sum(tools, changes, part, field, { ...control, label, choices }),
  };
  return labelled(field, label, input, inputs[input]());
}

/**
 * A row for each term, such as "4 if the victim wears a helmet".
 * @param {Tools} tools
 * @param {Changes} changes
 * @param {Part} part
 * @param {string} field
 * @param {Control} control
 */
function sum({ say }, changes, part, field, { key, label, choices }) {
  if (!part.sums[key]?.length) part.sums[key] = [{ amount: "", per: "" }];
  const terms = part.sums[key];
  const rowOf = (/** @type {number} */ index) => (index ? `${field}.${index}` : field);
  const rows = terms.map((term, index) => {
    /** @type {(half: "amount" | "per") => (typed: string) => void} */
    const set = (half) => (typed) =>
      changes.type(`${rowOf(index)} ${half}`, () => {
        term[half] = typed;
      });
    const amount = box("input", term.amount, set("amount"), {
      id: idOf(rowOf(index)),
      placeholder: "0",
      spellcheck: "false",
      "aria-label": label,
      "aria-describedby": errorIdOf(field),
    });
    const per = menu(choices, term.per, set("per"), { "aria-label": say("field.term", { field: label }) });
    const remove = () => changes.reshape(field, () => terms.splice(index, 1));
    const removal = terms.length > 1 && command("×", remove, { "aria-label": say("button.remove_term") });
    return element("div", { class: "mugging-editor-term" }, amount, per, removal);
  });
  const add = () => changes.reshape(rowOf(terms.length), () => terms.push({ amount: "", per: "" }));
  return [...rows, command(say("add.term"), add, { class: "mugging-editor-link" })];
}
