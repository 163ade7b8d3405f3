/** The buttons, menus and boxes that the editor is made of. */

import { button, element } from "../views/element.mjs";
import { elementId } from "../views/ids.mjs";

/** @import { Choice } from "../protocol" */
/** @import { Line, Tools } from "./types" */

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
 * @param {Line[]} lines
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 * @param {Record<string, string>} attributes
 */
export function menu(lines, chosen, onChange, attributes) {
  const options = lines.map(({ value, label, data }) => element("option", { value, ...data }, label));
  const select = element("select", attributes, ...options);
  select.selectedIndex = Math.max(
    lines.findIndex(({ value }) => value === chosen),
    0,
  );
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/**
 * @param {Tools} tools
 * @param {Choice[]} choices
 * @returns {Line[]}
 */
export const linesOf = ({ word }, choices) =>
  choices.map(({ value, label }) => ({ value, label: word(label) }));

/**
 * @param {Tools} tools
 * @param {Line[]} lines
 * @param {string} chosen If it was a value that has since been removed, the menu says so.
 * @returns {Line[]}
 */
export function including({ say }, lines, chosen) {
  const isThere = lines.some(({ value }) => value === chosen);
  return isThere ? lines : [...lines, { value: chosen, label: say("own.removed") }];
}

/**
 * @param {"input" | "textarea"} tag
 * @param {string} value
 * @param {(value: string) => void} onInput
 * @param {Record<string, string>} attributes
 */
export function box(tag, value, onInput, attributes) {
  const node = element(tag, { ...(tag === "input" && { type: "text" }), autocomplete: "off", ...attributes });
  node.value = value;
  node.addEventListener("input", () => onInput(node.value));
  return node;
}

/** @param {string} field Such as `step.2.dice`. */
export const idOf = (field) => elementId("rule", field);

/** @param {string} field */
export const errorIdOf = (field) => elementId("rule", field, "error");

/** @param {string} field Where the editor shows what is wrong with it. */
export function errorLine(field) {
  return element("p", { id: errorIdOf(field), class: "mugging-editor-error", "data-error": field });
}

/**
 * @param {string} field
 * @param {string} label
 * @param {string} kind Of its input.
 * @param {(HTMLElement | false)[]} inputs
 */
export function labelled(field, label, kind, inputs) {
  const name = element("label", { for: idOf(field) }, label);
  const attributes = { class: "mugging-editor-field", "data-input": kind, "data-field": field };
  return element("div", attributes, name, ...inputs, errorLine(field));
}
