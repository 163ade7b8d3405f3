/** `DialogV2`, and the settings window. */

import { ApplicationV2 } from "./application.mjs";
import { settings } from "./settings.mjs";
import { only } from "./strict.mjs";
import { i18n } from "./text.mjs";
import { cleanHTML, element, icon } from "./utils.mjs";

const label = (key) => i18n.localize(key ?? "");
const footer = (...buttons) => element("footer", { className: "form-footer" }, ...buttons);

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"] };

  static wait({ rejectClose = false, close, ...options }) {
    return new Promise((resolve, reject) => {
      const closed = (event, dialog) => {
        close?.(event, dialog);
        if (rejectClose) reject(new Error("The dialog was dismissed without a choice being made."));
        else resolve(null);
      };
      new DialogV2({ ...options, submit: resolve, close: closed }).render({ force: true }).catch(reject);
    });
  }

  static prompt({ ok, buttons = [], ...options } = {}) {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return DialogV2.wait({ ...options, buttons: [confirm, ...buttons] });
  }

  static confirm({ yes, no, buttons = [], ...options } = {}) {
    const choices = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return DialogV2.wait({ ...options, buttons: [...choices, ...buttons] });
  }

  #button(config) {
    only("A dialog button's", config, "action label icon class default callback");
    const properties = {
      className: config.class ?? "",
      autofocus: config.default,
      "data-action": config.action,
    };
    const button = element("button", properties, icon(config.icon), label(config.label));
    button.addEventListener("click", async (event) => {
      event.preventDefault();
      const result = (await config.callback?.(event, button, this)) ?? config.action;
      await this.options.submit?.(result, this);
      await this.close({ submitted: true });
    });
    return button;
  }

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    if (!buttons?.length) throw new Error("A dialog needs at least one button");
    const innerHTML = typeof content === "string" ? cleanHTML(content) : content.innerHTML;
    return element(
      "form",
      { className: "dialog-form standard-form" },
      element("div", { className: "dialog-content standard-form", innerHTML }),
      footer(...buttons.map((config) => this.#button(config))),
    );
  }

  async _onRender() {
    this.options.render?.(new Event("render"), this);
  }

  _onClose() {
    this.options.close?.(new Event("close"), this);
  }
}

function field({ id, namespace, key, type, choices, range }) {
  const value = settings.get(namespace, key);
  const named = { id: `setting-${id}`, name: id };
  if (choices) {
    const options = Object.entries(choices).map(
      ([choice, text]) => new Option(label(text), choice, false, choice === String(value)),
    );
    return element("select", named, ...options);
  }
  if (type === Boolean) return element("input", { ...named, type: "checkbox", checked: value });
  return element("input", {
    ...named,
    ...(type === Number && { type: "number", step: "any", ...range }),
    value,
  });
}

function menuButton({ namespace, key, type: Menu, ...menu }) {
  const properties = { id: `menu-${namespace}.${key}`, type: "button", "data-key": `${namespace}.${key}` };
  const onclick = () => new Menu().render({ force: true });
  return element("button", { ...properties, onclick }, icon(menu.icon), label(menu.label));
}

function group({ name, hint }, control) {
  return element(
    "div",
    { className: "form-group" },
    element("label", control.type === "button" ? {} : { htmlFor: control.id }, label(name)),
    element("div", { className: "form-fields" }, control),
    hint && element("p", { className: "hint", textContent: label(hint) }),
  );
}

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    isCore: true,
    window: { title: "Game Settings", icon: "fa-solid fa-gears" },
    position: { width: 640 },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...settings.menus.values()].filter((menu) => isGM || !menu.restricted);
    const shown = [...settings.settings.values()].filter(
      (each) => each.config && (isGM || each.scope !== "world"),
    );
    return element(
      "form",
      { className: "standard-form", onsubmit: (event) => this.#save(event, shown) },
      ...menus.map((menu) => group(menu, menuButton(menu))),
      ...shown.map((config) => group(config, field(config))),
      footer(element("button", {}, icon("fa-solid fa-floppy-disk"), "Save Changes")),
    );
  }

  async #save(event, shown) {
    event.preventDefault();
    for (const { id, namespace, key, type } of shown) {
      const input = event.target.elements[id];
      const number = input.value === "" ? null : Number(input.value);
      const value = type === Boolean ? input.checked : type === Number ? number : input.value;
      if (value !== settings.get(namespace, key)) await settings.set(namespace, key, value);
    }
    await this.close();
  }
}
