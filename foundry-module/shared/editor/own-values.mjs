/** The rule set's own values, as lines of the form's menus. */

/** @import { Part, RuleForm } from "../protocol" */
/** @import { Line, Tools } from "./types" */

/** The key by which menus refer to a new value. It stays the same while the value's label is typed. */
export const newValueKey = () => `value_${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

/**
 * @param {Tools} tools
 * @param {Part} value
 */
const labelOf = ({ say }, value) => value.values.label?.trim() || say("own.unnamed");

/**
 * @param {Tools} tools
 * @param {RuleForm} form
 * @param {"number" | "yes_no"} kind
 * @param {string} wording The message `editor.own.<wording>` words each line.
 * @param {string} [prefix] Comes before each value's key.
 * @returns {Line[]}
 */
export function ownLines(tools, form, kind, wording, prefix = "") {
  return (form.values ?? [])
    .filter((value) => value.kind === kind)
    .map((value) => ({
      value: prefix + value.values.key,
      label: tools.say(`own.${wording}`, { label: labelOf(tools, value) }),
      data: { "data-own": value.values.key, "data-wording": wording },
    }));
}

/**
 * Word the lines again after a label has changed. A redraw would take the focus from where it is being typed.
 * @param {Tools} tools
 * @param {RuleForm} form
 * @param {HTMLElement} root
 */
export function relabel(tools, form, root) {
  for (const option of root.querySelectorAll("option")) {
    const { own, wording } = option.dataset;
    const value = own && form.values?.find(({ values }) => values.key === own);
    if (value) option.text = tools.say(`own.${wording}`, { label: labelOf(tools, value) });
  }
}
