/** One rule set as it is edited: the form, its mistakes at their fields, the preview, and Undo. */

import { same } from "../tools.mjs";
import { element } from "../views/element.mjs";
import { FormView } from "./form.mjs";
import { command, errorLine, idOf } from "./inputs.mjs";
import { PreviewView } from "./preview.mjs";

/** @import { RuleForm, TryRulesRequest } from "../protocol" */
/** @import { Draft, Tools, Tried } from "./types" */

/**
 * @typedef {object} Owner
 * @property {(request: Pick<TryRulesRequest, "form" | "weapon" | "values">) => Promise<Tried>} tryOut It never fails.
 * @property {() => void} onChange
 * @property {HTMLElement[]} buttons
 */

export class DraftView {
  #tools;
  #owner;
  #preview;
  #undo;
  #form = element("div", { class: "mugging-editor-form" });

  /** @type {RuleForm[]} The form before each change. Consecutive typing in one field counts as one change. */
  #history = [];
  #lastField = "";

  /** @type {Promise<Tried> | null} */
  #running = null;

  /**
   * @param {Tools} tools
   * @param {Draft} draft Its form is changed in place.
   * @param {Owner} owner
   */
  constructor(tools, draft, owner) {
    this.#tools = tools;
    this.#owner = owner;
    this.draft = draft;
    this.#preview = new PreviewView(tools, () => this.tried());
    this.#undo = command(tools.say("button.undo"), () => this.#undoChange());
    this.node = element(
      "div",
      { class: "mugging-editor-draft", "data-mugging-subject": `draft ${draft.id}` },
      element("div", { class: "mugging-editor-columns" }, this.#form, this.#preview.node),
      element("div", { class: "mugging-editor-buttons" }, ...owner.buttons, this.#undo),
    );
    this.draw();
  }

  /** @param {string} [field] What gets the focus. */
  draw(field) {
    const changes = {
      type: (/** @type {string} */ typedIn, /** @type {() => void} */ change) =>
        this.#change(typedIn, () => {
          change();
          view.follow(this.#form);
        }),
      reshape: (/** @type {string} */ next, /** @type {() => void} */ change) => {
        this.#change("", change);
        this.draw(next);
      },
    };
    /** @type {FormView} */
    const view = new FormView({ tools: this.#tools, changes, form: this.draft.form });
    this.#form.replaceChildren(errorLine(""), ...view.draw());
    this.#undo.disabled = this.#history.length === 0;
    if (field) this.focus(field);
    this.tried();
  }

  /** @param {string} field */
  focus(field) {
    this.#find(`[id="${idOf(field)}"]`)?.focus();
  }

  /** Put the focus on the first field that has a mistake. */
  showFirstMistake() {
    const line = this.#find("[data-error]:not(:empty)");
    this.focus(line?.dataset.error ?? "");
    line?.scrollIntoView({ block: "center" });
  }

  /** @returns {Promise<Tried>} The core's reply about the form as it is now. One call runs at a time. */
  tried() {
    this.#running ??= this.#catchUp().finally(() => {
      this.#running = null;
    });
    return this.#running;
  }

  async #catchUp() {
    const request = () => ({ form: this.draft.form, ...this.#preview.trial });
    for (;;) {
      const asked = structuredClone(request());
      const reply = await this.#owner.tryOut(asked);
      if (!same(asked, request())) continue;
      this.#showMistakes(reply.mistakes);
      this.#preview.show(reply.preview);
      if (reply.rules?.description === "") this.#clearDescription();
      return reply;
    }
  }

  /** The core leaves out a built-in description once a change may have made it false, and so does the form. */
  #clearDescription() {
    const { values } = this.draft.form.head;
    if (!values.description?.trim()) return;
    values.description = "";
    /** @type {HTMLTextAreaElement} */ (this.#find(`[id="${idOf("head.description")}"]`)).value = "";
    this.#owner.onChange();
  }

  /**
   * @param {string} field The field in which the change was typed, or empty.
   * @param {() => void} change
   */
  #change(field, change) {
    if (!field || field !== this.#lastField) this.#history.push(structuredClone(this.draft.form));
    this.#lastField = field;
    this.#undo.disabled = false;
    change();
    this.#owner.onChange();
    this.tried();
  }

  #undoChange() {
    this.draft.form = this.#history.pop() ?? this.draft.form;
    this.#lastField = "";
    this.#owner.onChange();
    this.draw();
  }

  /** @param {Tried["mistakes"]} mistakes */
  #showMistakes(mistakes) {
    const fieldOf = (/** @type {Element} */ line) => line.getAttribute("data-error") ?? "";
    const lines = [...this.#form.querySelectorAll("[data-error]")];
    lines.sort((one, other) => fieldOf(one).length - fieldOf(other).length);
    // A mistake goes to the field that it is in or, failing that, to the innermost section that holds that field.
    const byLine = Map.groupBy(mistakes, ({ field }) =>
      lines.findLast((line) => !fieldOf(line) || `${field}.`.startsWith(`${fieldOf(line)}.`)),
    );
    for (const line of lines) {
      const text = [...new Set(byLine.get(line)?.map((mistake) => mistake.text))].join(" ");
      line.textContent = text;
      for (const input of this.#form.querySelectorAll(`[aria-describedby="${line.id}"]`))
        input.setAttribute("aria-invalid", String(Boolean(text)));
      if (text) line.closest("details")?.setAttribute("open", "");
    }
    this.#find("[data-input]:focus-within > [data-error]:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement | null} */ (this.#form.querySelector(selector));
  }
}
