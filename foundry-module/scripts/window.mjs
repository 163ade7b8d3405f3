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
export const Window = /** @type {any} */ (HandlebarsApplicationMixin(ApplicationV2));
