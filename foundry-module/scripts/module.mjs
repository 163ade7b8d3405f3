/** The module's own identity, and what the build tells it about the core. */

export const ID = "mugging";

/**
 * @typedef {object} GmActions What the chat, the controls and the settings can ask of the GM's code.
 * @property {(id?: string | null) => Promise<unknown>} openPrompt
 * @property {() => Promise<unknown>} openSleepers
 * @property {(state: "unaware" | "alert", tokens?: TokenDocument[]) => Promise<unknown>} markTokens
 * @property {(id: string) => Promise<unknown>} undo
 * @property {(id: string) => Promise<unknown>} spareInstead
 * @property {() => Promise<unknown>} checkSetUp
 *
 * @typedef {() => Promise<GmActions>} LoadGm Downloads that code if need be. The entry file hands it out.
 */

/** @import { ManifestFlags, Wants } from "../shared/protocol" */

/** @returns {{version: string, socket: boolean, flags: {mugging: ManifestFlags}, api?: object}} */
export function self() {
  return /** @type {any} */ (game.modules.get(ID));
}

/** @returns {ManifestFlags} */
export function core() {
  return self().flags.mugging;
}

/** @returns {Wants} */
export function wants() {
  return core().systems[game.system.id] ?? core().any_system;
}

/** @param {string} name */
export function template(name) {
  return `modules/${ID}/templates/${name}.hbs`;
}
