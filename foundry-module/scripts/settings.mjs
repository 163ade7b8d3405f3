/** The module's settings. */

import { ARMOR_CLASS_VERSION, BRIDGE_ADDRESS } from "../shared/constants.mjs";
import { asGm, core, gmCode, hasAdapter, ID, wants } from "./foundry/module.mjs";
import { report } from "./foundry/words.mjs";

export const AUDIENCES = /** @type {const} */ (["everyone", "participants", "gm"]);

export const NO_RULES = { version: 1, rules: [] };
export const NO_GUIDES = { version: 2, guides: [] };

/** The options for a setting that Foundry's settings window does not show. */
const HIDDEN = { name: "", hint: "", config: false };

/** Raises `change` whenever one of our settings changes. */
export const settingChanges = new EventTarget();
const onChange = () => settingChanges.dispatchEvent(new Event("change"));

/**
 * @param {readonly string[]} values
 * @param {string} prefix The prefix of their labels' translation keys.
 */
function choices(values, prefix) {
  return Object.fromEntries(values.map((value) => [value, `MUGGING.${prefix}.${value}`]));
}

/**
 * @param {string} key
 * @param {object} data
 */
function register(key, data) {
  const labels = { name: `MUGGING.setting.${key}.name`, hint: `MUGGING.setting.${key}.hint` };
  /** @type {any} */ (game.settings).register(ID, key, {
    ...labels,
    scope: "world",
    config: true,
    onChange,
    ...data,
  });
}

/** @param {keyof import("./foundry/module.mjs").SettingsWindows} name */
const opens = (name) => async () => (await gmCode.loadSettingsWindows())[name]();

/**
 * @param {string} key
 * @param {string} prefix The prefix of the translation keys of its title and its hint.
 * @param {string} icon
 * @param {() => Promise<unknown>} action
 */
function registerButton(key, prefix, icon, action) {
  /** Foundry opens a menu by rendering its class. This class runs `action` instead of drawing anything. */
  class Menu extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await action().catch(report);
      return this;
    }
  }
  const [title, hint] = [`MUGGING.${prefix}.title`, `MUGGING.${prefix}.hint`];
  game.settings.registerMenu(ID, key, {
    name: title,
    label: title,
    hint,
    icon,
    type: Menu,
    restricted: true,
  });
}

/** Called again whenever the GM's own rule sets change, as they are among this setting's choices. */
function registerRuleset() {
  register("ruleset", { type: String, default: core().ruleset, choices: rulesetLabels() });
}

/** Foundry lists the settings in this order, so the most used come first. */
export function registerSettings() {
  const { multiplier_bonus, zero_hp, waivable } = core();
  register("ownRules", {
    ...HIDDEN,
    type: Object,
    default: NO_RULES,
    onChange() {
      registerRuleset();
      onChange();
    },
  });
  registerRuleset();
  register("playersRoll", { type: Boolean, default: true });
  register("audience", { type: String, default: "everyone", choices: choices(AUDIENCES, "audience") });
  register("autoApprove", { type: Boolean, default: false });
  register("autoSneak", { type: Boolean, default: false });
  register("useDistance", { type: Boolean, default: true });
  register("showRounds", { type: Boolean, default: false });
  register("zeroHp", {
    type: String,
    default: "system",
    choices: { system: "MUGGING.setting.zeroHp.system", ...choices(zero_hp, "zero_hp") },
  });
  register("multiplierBonus", {
    type: Number,
    default: multiplier_bonus,
    range: { min: 0, max: 5, step: 1 },
  });
  register("alarmSpaces", { type: Number, default: 12, range: { min: 1, max: 60, step: 1 } });
  register("roundSeconds", { type: Number, default: wants().round_seconds });
  for (const code of waivable)
    register(`waive-${code}`, { ...HIDDEN, name: `MUGGING.always.${code}`, type: Boolean, default: false });
  register("welcomed", { ...HIDDEN, type: Boolean, default: false });
  register("guide", { ...HIDDEN, type: Object, default: NO_GUIDES });
  register("armorClass", { ...HIDDEN, type: Object, default: { version: ARMOR_CLASS_VERSION } });
  const byActor = { ...HIDDEN, type: Object, default: { version: 1, byActor: {} }, onChange: undefined };
  register("attackerRules", { ...byActor, onChange });
  register("fittestWeapons", byActor);
  for (const key of ["lastWeapons", "lastFollowUps"]) register(key, { ...byActor, scope: "client" });
  register("promptChoices", {
    ...HIDDEN,
    scope: "client",
    type: Object,
    default: { version: 1, byRequest: {} },
    onChange: undefined,
  });
  registerButton(
    "selfCheck",
    "check",
    "fa-solid fa-stethoscope",
    asGm((gm) => gm.checkSetUp()),
  );
  registerButton(
    "ruleEditor",
    "rules",
    "fa-solid fa-scroll",
    asGm((gm) => gm.editRules()),
  );
  registerButton("waivers", "setting.waivers", "fa-solid fa-list-check", opens("editWaivers"));
  if (!hasAdapter())
    registerButton("armorClassForm", "setting.armorClass", "fa-solid fa-shield", opens("editArmorClass"));
  registerButton("bridge", "setting.bridge", "fa-solid fa-plug", opens("editBridge"));
}

/**
 * Register the settings that are kept in one GM's browser. Players could read a pairing code kept in the world.
 * @param {() => void} onChange
 */
export function registerEngineSettings(onChange) {
  const shared = { scope: "client", config: false, type: String, onChange };
  register("engine", {
    ...shared,
    default: "worker",
    choices: choices(["worker", "bridge"], "setting.engine"),
  });
  register("bridgeUrl", { ...shared, default: BRIDGE_ADDRESS });
  register("bridgeToken", { ...shared, default: "" });
}

/** The GM's own rule sets, or null if a later release stored them. */
export function ownRules() {
  const stored = game.settings.get(ID, "ownRules");
  return stored?.version === NO_RULES.version ? stored.rules : null;
}

/** @returns {Record<string, string>} By id: an own rule set's name, or a built-in one's translation key. */
function rulesetLabels() {
  const own = (ownRules() ?? []).map(({ id, name }) => [id, name]);
  return { ...choices(core().rulesets, "ruleset"), ...Object.fromEntries(own) };
}

/** @param {HTMLSelectElement} menu It is filled with every rule set, with the default selected. */
export function fillRulesetMenu(menu) {
  const labels = Object.entries(rulesetLabels());
  menu.replaceChildren(...labels.map(([id, label]) => new Option(game.i18n.localize(label), id)));
  menu.value = game.settings.get(ID, "ruleset");
}
