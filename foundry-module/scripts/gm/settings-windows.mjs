/** Settings that a GM changes outside Foundry's own form: the rule set, standing waivers, armour class and the bridge. */

import { element } from "../../shared/views/element.mjs";
import { findEverywhere } from "../foundry/browser-windows.mjs";
import { core, ID } from "../foundry/module.mjs";
import { word } from "../foundry/words.mjs";
import { fillRulesetMenu } from "../settings.mjs";
import { context } from "./this-tab.mjs";
import { rememberForWorld, worldCorrections } from "./world/armor-class.mjs";

/** @returns {any} Foundry's settings without their types, for keys that are worked out at run time. */
const anySettings = () => game.settings;

/**
 * Change the rule sets, and update their menu in Foundry's settings window. That window is often open behind ours,
 * and saving it would otherwise restore the old choice.
 * @param {() => Promise<unknown>} change
 */
export async function changeRules(change) {
  await context.world.write(change);
  for (const menu of findEverywhere(`[name="${ID}.ruleset"]`))
    fillRulesetMenu(/** @type {HTMLSelectElement} */ (menu));
}

/** @param {string} id */
export const chooseRuleset = (id) => changeRules(() => game.settings.set(ID, "ruleset", id));

export const editWaivers = () =>
  edit(
    "waivers",
    core().waivable.map((code) => `waive-${code}`),
  );

export const editBridge = () => edit("bridge", ["engine", "bridgeUrl", "bridgeToken"]);

export async function editArmorClass() {
  const shown = worldCorrections();
  const directions = ["ascending", "descending"].map((each) => [each, `MUGGING.ac_direction.${each}`]);
  const choices = { ac_direction: Object.fromEntries([["", ""], ...directions]), unarmored_ac: undefined };
  const fields = Object.entries(choices).map(([key, choices]) =>
    field(key, String(shown[key] ?? ""), { name: `MUGGING.field.victim.${key}`, hint: "", choices }),
  );
  const inputs = await showDialog("armorClass", fields);
  if (!inputs) return;
  const corrections = [];
  for (const name of Object.keys(choices)) {
    const typed = inputs[name].value.trim();
    if (typed === String(shown[name] ?? "")) continue;
    const checked = typed
      ? await context.engine.call({ op: "check_fact", key: `victim.${name}`, typed })
      : null;
    corrections.push({ name, value: checked?.value });
  }
  await rememberForWorld(context.world, corrections);
}

/**
 * Show some settings in a dialog, and save those that the GM changes there.
 * @param {string} name Its translation keys begin with `setting.<name>`.
 * @param {string[]} keys
 */
async function edit(name, keys) {
  const shown = Object.fromEntries(keys.map((key) => [key, anySettings().get(ID, key)]));
  const fields = keys.map((key) => field(key, shown[key], anySettings().settings.get(`${ID}.${key}`)));
  const inputs = await showDialog(name, fields);
  if (!inputs) return;
  for (const key of keys) {
    const value = inputs[key].type === "checkbox" ? inputs[key].checked : inputs[key].value;
    if (value !== shown[key]) await context.world.write(() => anySettings().set(ID, key, value));
  }
}

/** The names of the dialogs that are open. */
const open = new Set();

/**
 * @param {string} name The dialog's translation keys begin with `setting.<name>`.
 * @param {HTMLElement[]} fields
 * @returns {Promise<Record<string, HTMLInputElement> | null>} Null if it is dismissed, or is open already.
 */
async function showDialog(name, fields) {
  if (open.has(name)) return null;
  open.add(name);
  const intro = element("p", {}, word(`setting.${name}.intro`));
  return /** @type {any} */ (foundry.applications.api.DialogV2)
    .prompt({
      classes: ["mugging", "mugging-settings"],
      window: { title: `MUGGING.setting.${name}.title` },
      position: { width: 440 },
      content: element("div", {}, intro, ...fields),
      rejectClose: false,
      ok: {
        label: "MUGGING.setting.save",
        /** @type {(event: Event, button: {form: HTMLFormElement}) => unknown} */
        callback: (_event, button) => button.form.elements,
      },
    })
    .finally(() => open.delete(name));
}

/**
 * The dialog copies its content as HTML, which loses DOM properties, so values are set as attributes.
 * @param {string} key
 * @param {string | boolean} value
 * @param {{name: string, hint: string, choices?: Record<string, string>}} labels Translation keys.
 */
function field(key, value, { name, hint, choices }) {
  const label = game.i18n.localize(name);
  if (typeof value === "boolean") {
    const box = element("input", { type: "checkbox", name: key, ...(value && { checked: "" }) });
    return element("label", {}, box, label);
  }
  const options = Object.entries(choices ?? {}).map(([choice, text]) =>
    element("option", { value: choice, ...(choice === value && { selected: "" }) }, game.i18n.localize(text)),
  );
  const control = choices
    ? element("select", { name: key }, ...options)
    : element("input", { type: "text", name: key, value, autocomplete: "off" });
  const note = element("small", { class: "mugging-detail" }, game.i18n.localize(hint));
  return element("label", { class: "mugging-field" }, element("span", {}, label), control, note);
}
