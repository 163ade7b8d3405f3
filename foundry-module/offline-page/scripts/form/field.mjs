import { element } from "../../../shared/views/element.mjs";
import { choiceLabel, data, word } from "../state/basics.mjs";
import { weaponLabel, weaponNamed } from "../state/weapons.mjs";

/** @import { Field } from "../state/basics.mjs" */

/** @param {string} path Of a field whose choices may be left blank. */
const blankLabel = (path) => data.words[`page.blank.${path}`] ?? word("page.auto.title");

/** A stock weapon is stored under the core's name for it, and shown under the reader's. */
const WEAPON_NAME = "weapon.name";

/** One labelled control, with room beside it for an error and for the value's source. */
export class FieldView {
  #field;
  #control;
  #source;
  #error;

  /**
   * @param {Field} field
   * @param {(value: string | boolean) => void} onInput
   */
  constructor(field, onInput) {
    const id = field.path;
    const tick = typeof field.default === "boolean";
    const control = this.#build(field, { id, name: id, "aria-describedby": `${id}-source ${id}-error` });
    const label = element("label", { for: id }, field.label ?? word(`field.${id}`));
    this.#field = field;
    this.#control = control;
    this.#source = element("span", { id: `${id}-source`, class: "source" });
    this.#error = element("p", { id: `${id}-error`, class: "error" });
    this.node = element(
      "div",
      { class: tick ? "check" : "field", "data-path": id },
      ...(tick ? [control, label] : [label, control]),
      this.#source,
      this.#error,
    );
    control.addEventListener("input", () =>
      onInput(tick ? "checked" in control && control.checked : this.#text),
    );
  }

  /**
   * @param {string | boolean | undefined} value
   * @param {string | undefined} source
   */
  showValue(value, source) {
    const control = this.#control;
    const { path, choices, default: standard } = this.#field;
    const text = `${value || (choices && standard) || ""}`;
    if ("checked" in control && control.type === "checkbox") control.checked = Boolean(value ?? standard);
    // Text that is being typed stays as it is, as setting it would move the caret.
    else if (control !== document.activeElement || this.#text !== text)
      control.value = path === WEAPON_NAME ? weaponLabel(text) : text;
    this.#source.textContent = source ? word(`source.${source}`) : "";
    if (source) this.#unfold();
  }

  /** @param {{id: string, name: string}[]} more Choices to offer after the field's own. */
  showMoreChoices(more) {
    const options = more.map(({ id, name }) => element("option", { value: id }, name));
    const group = element("optgroup", { label: word("page.pick.own_rules") }, ...options);
    const shown = this.#control.querySelector("optgroup");
    // Replacing the options would close a menu that is open.
    if (shown?.isEqualNode(group)) return;
    shown?.remove();
    if (more.length) this.#control.append(group);
  }

  /**
   * @param {string} error Empty if there is none.
   * @param {string | number | undefined} implied What the core uses while the field is blank.
   */
  showReview(error, implied) {
    const control = this.#control;
    const standard = this.#field.default;
    this.#error.textContent = error;
    control.setAttribute("aria-invalid", String(Boolean(error)));
    if (error) this.#unfold();
    if ("placeholder" in control) {
      if (control.type === "text") control.placeholder = `${standard ?? implied ?? ""}`;
    } else if (standard === null) {
      control.options[0].text = implied
        ? word("page.auto.choice", { choice: choiceLabel(this.#field.path, `${implied}`) })
        : blankLabel(this.#field.path);
    }
  }

  /** What the control holds, as it is stored. */
  get #text() {
    const { value } = this.#control;
    return this.#field.path === WEAPON_NAME ? weaponNamed(value) : value;
  }

  #unfold() {
    this.node.closest("details")?.setAttribute("open", "");
  }

  /**
   * @param {Field} field
   * @param {Record<string, string>} attributes
   */
  #build(field, attributes) {
    if (typeof field.default === "boolean") return element("input", { type: "checkbox", ...attributes });
    if (field.choices) {
      const options = field.choices.map((value) =>
        element("option", { value }, choiceLabel(field.path, value)),
      );
      if (field.default === null) options.unshift(element("option", { value: "" }, blankLabel(field.path)));
      return element("select", attributes, ...options);
    }
    return element("input", {
      type: "text",
      inputmode: field.digitsOnly ? "numeric" : "text",
      autocomplete: "off",
      spellcheck: "false",
      placeholder: `${field.default ?? ""}`,
      ...attributes,
    });
  }
}
