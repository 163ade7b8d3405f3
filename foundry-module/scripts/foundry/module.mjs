/** The module's own identity, and what the build tells it about the core. */

export const ID = "mugging";

/**
 * @typedef {object} GmActions What the chat, the controls and the settings can ask of the GM's code.
 * @property {() => Promise<unknown>} openMenu
 * @property {(id?: string | null) => Promise<unknown>} openPrompt
 * @property {() => Promise<unknown>} openSleepers
 * @property {() => Promise<unknown>} openRoster
 * @property {(state: "unaware" | "alert", tokens?: TokenDocument[]) => Promise<unknown>} markTokens
 * @property {() => Promise<unknown>} clearMarks
 * @property {(id: string) => Promise<unknown>} raiseAlarm
 * @property {(whom: {victim?: string, mugging?: string}) => Promise<unknown>} tieUp
 * @property {(actor: Actor) => Promise<unknown>} untie
 * @property {(id: string) => Promise<unknown>} undo
 * @property {(ids: string[]) => Promise<unknown>} undoAll
 * @property {(id: string) => Promise<unknown>} spareInstead
 * @property {() => Promise<unknown>} editRules
 * @property {() => Promise<unknown>} checkSetUp
 * @property {(id: string) => Promise<unknown>} chooseRuleset
 * @property {(thief: TokenDocument) => Promise<WeaponsReply | null>} rankWeapons
 *
 * @typedef {Record<"editWaivers" | "editBridge" | "editArmorClass", () => Promise<unknown>>} SettingsWindows
 */

/** Each function downloads part of the GM's code if need be. The entry file sets them, as imports here would be circular. */
export const gmCode =
  /** @type {{load: () => Promise<GmActions>, loadSettingsWindows: () => Promise<SettingsWindows>}} */ ({});

/** @param {(gm: GmActions) => unknown} action Wrapped as a click handler that first loads the GM's code. */
export const asGm = (action) => () => gmCode.load().then(action);

/** @import { ManifestFlags, Wants, WeaponsReply } from "../../shared/protocol" */

/** @returns {{version: string, socket: boolean, flags: {mugging: ManifestFlags}, api?: object}} */
export function self() {
  return /** @type {any} */ (game.modules.get(ID));
}

/** @returns {ManifestFlags} The core's constants, which the build puts in the manifest. */
export function core() {
  return self().flags.mugging;
}

/** Whether the core knows this world's game system. */
export function hasAdapter() {
  return game.system.id in core().systems;
}

/** @returns {Wants} What the adapter for this world's game system needs read, and which statuses it uses. */
export function wants() {
  return core().systems[game.system.id] ?? core().any_system;
}

/** @param {string} name */
export function template(name) {
  return `modules/${ID}/templates/${name}.hbs`;
}
