/** The base class of our windows. */

import { elementId } from "../../shared/views/ids.mjs";
import { released, steadily } from "../../shared/views/steady.mjs";
import { listenIn } from "./browser-windows.mjs";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

// As in `{{muggingId "find" this.key}}`. Handlebars adds its options as a last argument.
Handlebars.registerHelper("muggingId", (...parts) => elementId(...parts.slice(0, -1).map(String)));

/**
 * The part of a Handlebars ApplicationV2 that our windows use.
 * @typedef {{
 *   element: HTMLElement,
 *   rendered: boolean,
 *   render(options?: {force?: boolean, parts?: string[]}): Promise<unknown>,
 *   close(options?: object): Promise<unknown>,
 *   bringToFront(): void,
 *   _renderHTML(context: object, options: object): Promise<unknown>,
 * }} WindowBase
 */

/** @type {new (options?: object) => WindowBase} */
const Base = /** @type {any} */ (HandlebarsApplicationMixin(ApplicationV2));

/** A window that never opens, redraws or closes in the middle of a click. See `shared/views/steady.mjs`. */
export class Window extends Base {
  /** @type {object} */
  static DEFAULT_OPTIONS = {
    // Outside a form, Foundry takes Tab and Space from a focused button for its own keybindings.
    tag: "form",
    // A minimised window counts as open, and would hide the next request.
    window: { minimizable: false },
  };

  /**
   * @override
   * @param {{force?: boolean, parts?: string[]}} [options]
   */
  render(options) {
    return steadily(() => super.render(options), this.element?.ownerDocument);
  }

  /**
   * Close with no animation. While a window shrinks, the second click of a double click reaches what is under it.
   * @override
   * @param {object} [options]
   */
  close(options) {
    return steadily(() => super.close({ ...options, animate: false }), this.element?.ownerDocument);
  }

  /**
   * Draw the parts, then wait for any click that began meanwhile.
   * @override
   * @param {object} context
   * @param {object} options
   */
  async _renderHTML(context, options) {
    const parts = await super._renderHTML(context, options);
    await released();
    return parts;
  }

  _onRender() {
    listenIn(this.element);
  }
}
