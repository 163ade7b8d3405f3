/** The inputs with which the GM tries the preview on other values. */

import { same } from "../tools.mjs";
import { element } from "../views/element.mjs";

/** @import { Setting } from "../protocol" */
/** @import { Tools } from "./types" */

export class SettingsView {
  /** @type {Record<string, string | boolean>} What the GM has entered, by name. */
  values = {};

  node = element("div", { class: "mugging-editor-settings" });

  #tools;
  #onChange;

  /** @type {unknown} What the inputs were last drawn for. */
  #drawn = [];

  /**
   * @param {Tools} tools
   * @param {() => void} onChange
   */
  constructor(tools, onChange) {
    this.#tools = tools;
    this.#onChange = onChange;
  }

  /** @param {Setting[]} settings Each input shows the value that the odds used, unless it is being typed in. */
  show(settings) {
    const asked = settings.map(({ name, label, min, max }) => [name, label, min, max]);
    if (!same(asked, this.#drawn)) this.node.replaceChildren(...settings.map((each) => this.#row(each)));
    this.#drawn = asked;
    this.node.querySelectorAll("input").forEach((input, index) => {
      const { value } = settings[index];
      if (typeof value === "boolean") input.checked = value;
      else if (!input.matches(":focus")) input.value = `${value}`;
    });
  }

  /** @param {Setting} setting */
  #row({ name, label, min, max }) {
    const isNumber = min !== null;
    const input = element(
      "input",
      isNumber ? { type: "number", min: `${min}`, max: `${max}` } : { type: "checkbox" },
    );
    input.addEventListener("input", () => {
      if (!input.validity.valid) return;
      this.values[name] = isNumber ? input.value : input.checked;
      this.#onChange();
    });
    input.addEventListener("blur", this.#onChange);
    return element("label", {}, label || this.#tools.say("preview.temporary_damage"), input);
  }
}
