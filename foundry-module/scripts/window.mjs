const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/**
 * @typedef {object} WindowBase The part of a Handlebars ApplicationV2 that our windows use.
 * @property {HTMLElement} element
 * @property {boolean} rendered
 * @property {(options?: {force?: boolean, parts?: string[]}) => Promise<unknown>} render
 * @property {(options?: object) => Promise<unknown>} close
 * @property {() => void} bringToFront
 */

/** @type {new (options?: object) => WindowBase} */
const Base = /** @type {any} */ (HandlebarsApplicationMixin(ApplicationV2));

export class Window extends Base {
  /** @type {object} */
  static DEFAULT_OPTIONS = {
    // Outside a form, Foundry takes Tab and Space from a focused button for its own keybindings.
    tag: "form",
    // A minimised window counts as open, and would hide the next request.
    window: { minimizable: false },
  };
}
