/** A window that redraws as the world changes, without losing what the user is typing. */

import { inTurn } from "../../shared/tools.mjs";
import { Window } from "./window.mjs";
import { report } from "./words.mjs";

/**
 * @param {HTMLElement} control
 * @returns {string} The `data-id` of the row that holds it.
 */
export function rowOf(control) {
  return control.closest("[data-id]")?.getAttribute("data-id") ?? "";
}

/**
 * Whether a checkbox is ticked, or a field's text. Undefined for a blank field.
 * @param {HTMLInputElement} input
 */
export function typedIn({ type, checked, value }) {
  return type === "checkbox" ? checked : value.trim() || undefined;
}

export class LiveWindow extends Window {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = { actions: { reload: () => location.reload() } };

  /** Unlike `rendered`, this is true as soon as the window is asked to open, and during each redraw. */
  isOpen = false;

  #serially = inTurn();

  /** @type {Record<string, string>} The data from which each part was last drawn, as JSON. */
  #drawn = {};

  /** @type {Record<string, unknown>} */
  #context = {};

  /** @type {{field: HTMLInputElement, typed: string | null, start: number | null, end: number | null} | null} Set only during a redraw. */
  #focus = null;

  /** @type {HTMLInputElement | null} The field whose text has not yet been passed to `edited`. */
  #typing = null;

  /** @type {Promise<unknown> | undefined} Resolves once the last Tab has moved the focus. */
  #tabbing;

  /** @returns {Record<string, unknown>} What each part shows, by the part's name. */
  describe() {
    return {};
  }

  /**
   * The user has changed a field. Resolve only once `describe` gives the outcome, which the field is then set to.
   * @param {HTMLInputElement} _input
   * @returns {Promise<unknown>}
   */
  async edited(_input) {
    return null;
  }

  /** Called after every render, and after a `refresh` that found nothing to redraw. */
  drawn() {}

  /**
   * Redraw only the parts that have changed.
   * @param {{open?: boolean}} [options]
   */
  refresh({ open = false } = {}) {
    this.isOpen ||= open;
    return this.#serially(async () => {
      // Tab raises `change` before it moves the focus. A redraw in between would remove the next field.
      if (this.#tabbing) await this.#tabbing;
      this.isOpen ||= open;
      if (!this.isOpen) return;
      this.#context = this.describe();
      const now = Object.fromEntries(
        Object.entries(this.#context).map(([part, data]) => [part, JSON.stringify(data)]),
      );
      const parts = Object.keys(now).filter((part) => now[part] !== this.#drawn[part]);
      this.#drawn = now;
      if (!this.rendered) await this.render({ force: true });
      else if (parts.length) await this.render({ parts });
      else this.drawn();
    });
  }

  /** Close, after any drawing that is under way. */
  dismiss() {
    return this.#serially(async () => {
      if (this.rendered) await this.close();
      this.isOpen = false;
    });
  }

  /**
   * Closing is asynchronous, so clear `isOpen` first. Otherwise a `refresh` meanwhile would reopen the window.
   * @override
   * @param {object} [options]
   */
  close(options) {
    this.isOpen = false;
    return super.close(options);
  }

  async _prepareContext() {
    return this.#context;
  }

  /** @override */
  _onRender() {
    super._onRender();
    this.drawn();
  }

  _onFirstRender() {
    const { element } = this;
    element.addEventListener("keydown", ({ key }) => {
      if (key === "Tab") this.#tabbing = new Promise((done) => setTimeout(done));
    });
    element.addEventListener("input", ({ target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      this.#typing = ["text", "number"].includes(input.type) ? input : null;
    });
    const commit = (/** @type {HTMLInputElement} */ input) => this.#commit(input).catch(report);
    element.addEventListener("change", ({ target }) => {
      if (!this.#focus) commit(/** @type {HTMLInputElement} */ (target));
    });
    // Text that we copied into a redrawn field raises no `change` event, so commit it when the focus leaves.
    element.addEventListener("focusout", ({ target }) => {
      if (!this.#focus && this.#typing && target === this.#typing) commit(this.#typing);
    });
  }

  /**
   * Pass an edit on, and then show what stands. An edit that is refused, or cut back to the value already drawn,
   * causes no redraw, so its field is reset. Only fields with an id are drawn from the window's data.
   * @param {HTMLInputElement} input
   */
  async #commit(input) {
    this.#typing = null;
    await this.edited(input).catch(report);
    await this.refresh();
    if (!input.matches("input[id]") || input === this.#typing) return;
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else input.value = input.defaultValue;
  }

  /**
   * Swap in the new parts, keeping the focus, the selection, any half-typed text, and each `<details data-keep-open>`
   * that is open. Browsers raise change and focus events on a field as it is removed, so those are ignored while
   * `#focus` is set.
   * @param {unknown[]} args
   */
  _replaceHTML(...args) {
    const field = /** @type {HTMLInputElement | null} */ (this.element?.ownerDocument.activeElement);
    if (field?.id && this.element.contains(field)) {
      const typed = field === this.#typing ? field.value : null;
      this.#focus = { field, typed, start: field.selectionStart, end: field.selectionEnd };
    }
    const unfolded = this.element?.querySelectorAll("[data-keep-open][open]") ?? [];
    try {
      // @ts-expect-error Protected in the Handlebars mixin.
      super._replaceHTML(...args);
      for (const { id } of unfolded) this.element.querySelector(`#${id}`)?.setAttribute("open", "");
      this.#restoreFocus();
    } finally {
      this.#focus = null;
    }
  }

  #restoreFocus() {
    if (!this.#focus) return;
    const { field, typed, start, end } = this.#focus;
    const input = /** @type {HTMLInputElement | null} */ (this.element.querySelector(`#${field.id}`));
    if (!input || input === field) return;
    if (typed !== null) {
      input.value = typed;
      this.#typing = input;
    }
    input.focus({ preventScroll: true });
    if (input.type === "text") input.setSelectionRange(start, end);
    // A number field's selection cannot be read. Select all of it, as Tab does, so that typing replaces it.
    else if (input.type === "number" && typed === null) input.select();
  }
}
