/** The module's settings. */

import { BRIDGE_ADDRESS } from "../shared/constants.mjs";
import { core, gmCode, ID, wants } from "./module.mjs";

export const AUDIENCES = /** @type {const} */ (["everyone", "participants", "gm"]);

export const settingChanges = new EventTarget();
const onChange = () => settingChanges.dispatchEvent(new Event("change"));

/**
 * @param {readonly string[]} values
 * @param {string} prefix How the keys of their labels begin.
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

export function registerSettings() {
  /** Foundry opens a menu by rendering its class. This one runs the check instead. */
  class SelfCheckMenu extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await (await gmCode.load()).checkSetUp();
      return this;
    }
  }

  const { rulesets, ruleset, multiplier_bonus, zero_hp, waivable } = core();
  register("ruleset", { type: String, default: ruleset, choices: choices(rulesets, "ruleset") });
  register("multiplierBonus", {
    type: Number,
    default: multiplier_bonus,
    range: { min: 0, max: 5, step: 1 },
  });
  register("zeroHp", {
    type: String,
    default: "system",
    choices: { system: "MUGGING.setting.zeroHp.system", ...choices(zero_hp, "zero_hp") },
  });
  register("roundSeconds", { type: Number, default: wants().round_seconds });
  register("audience", { type: String, default: "everyone", choices: choices(AUDIENCES, "audience") });
  register("showRounds", { type: Boolean, default: false });
  register("playersRoll", { type: Boolean, default: true });
  register("autoApprove", { type: Boolean, default: false });
  register("alarmSpaces", { type: Number, default: 12, range: { min: 1, max: 60, step: 1 } });
  for (const code of waivable) {
    register(`waive-${code}`, { name: `MUGGING.always.${code}`, hint: "", type: Boolean, default: false });
  }
  register("lastWeapons", {
    name: "",
    hint: "",
    scope: "client",
    config: false,
    type: Object,
    default: { version: 1, byActor: {} },
  });
  game.settings.registerMenu(ID, "selfCheck", {
    name: "MUGGING.check.title",
    label: "MUGGING.check.title",
    hint: "MUGGING.check.hint",
    icon: "fa-solid fa-stethoscope",
    type: SelfCheckMenu,
    restricted: true,
  });
}

/**
 * Register the settings that are kept in one GM's browser. Players could read a pairing code kept in the world.
 * @param {() => void} onChange
 */
export function registerEngineSettings(onChange) {
  const shared = { scope: "client", type: String, onChange };
  register("engine", {
    ...shared,
    default: "worker",
    choices: choices(["worker", "bridge"], "setting.engine"),
  });
  register("bridgeUrl", { ...shared, default: BRIDGE_ADDRESS });
  register("bridgeToken", { ...shared, default: "" });
}

/** The rules that the GM has chosen in the settings, as the core takes them. */
export function standingRules() {
  const zeroHp = game.settings.get(ID, "zeroHp");
  return {
    ruleset: game.settings.get(ID, "ruleset"),
    multiplier_bonus: game.settings.get(ID, "multiplierBonus"),
    zero_hp: zeroHp === "system" ? null : zeroHp,
    waive: core().waivable.filter((code) => game.settings.get(ID, `waive-${code}`)),
  };
}

/** The length of a round. If the setting is blank or not above 0, it is the game system's. */
export function roundSeconds() {
  const seconds = game.settings.get(ID, "roundSeconds");
  return seconds > 0 ? seconds : wants().round_seconds;
}
