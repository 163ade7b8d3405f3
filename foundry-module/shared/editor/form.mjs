/** Draws the editor's form: the top of the rule set, its own values, its conditions and its steps. */

import { element } from "../views/element.mjs";
import { kindOfCheck } from "./check-kinds.mjs";
import { fieldView } from "./fields.mjs";
import { command, errorLine, idOf } from "./inputs.mjs";
import { newValueKey, relabel } from "./own-values.mjs";

/** @import { Part } from "../protocol" */
/** @import { Editing } from "./types" */

/** @type {WeakSet<Part>} The parts whose rarer fields the GM has unfolded. */
const unfolded = new WeakSet();

export class FormView {
  #editing;
  #tools;
  #changes;
  #form;

  /** @type {(() => void)[]} */
  #followers = [];

  /** @param {Editing} editing */
  constructor(editing) {
    this.#editing = editing;
    this.#tools = editing.tools;
    this.#changes = editing.changes;
    this.#form = editing.form;
  }

  draw() {
    const { head, steps } = this.#form;
    return [
      this.#section("head", this.#tools.say("title.head"), [], this.#fields(head, "head")),
      this.#values(),
      this.#conditions(),
      ...steps.map((step, index) => this.#step(step, index)),
      errorLine("step"),
      element("div", { class: "mugging-editor-buttons" }, ...this.#stepsToAdd()),
    ];
  }

  /**
   * After something is typed, bring the menus and names that depend on it up to date.
   * @param {HTMLElement} root Holds what was drawn.
   */
  follow(root) {
    relabel(this.#tools, this.#form, root);
    for (const follow of this.#followers) follow();
  }

  /**
   * @param {string} path
   * @param {string} title
   * @param {(HTMLElement | false)[]} buttons
   * @param {HTMLElement[]} content
   */
  #section(path, title, buttons, content) {
    const heading = element("h3", { id: idOf(path), tabindex: "-1" }, title);
    const top = element("div", { class: "mugging-editor-heading" }, heading, ...buttons);
    const attributes = { role: "group", "aria-labelledby": idOf(path), "data-field": path };
    return element("section", attributes, top, errorLine(path), ...content);
  }

  /**
   * The part's fields. The rarer ones are folded away until they are filled in.
   * @param {Part} part
   * @param {string} path
   * @param {HTMLElement[]} first
   */
  #fields(part, path, ...first) {
    const { layout, say } = this.#tools;
    const { shown = [], folded = [] } = Object.groupBy(layout.controls[part.kind], (control) =>
      control.shown === "always" || (control.shown === "if_set" && isSet(part, control.key))
        ? "shown"
        : "folded",
    );
    const [main, rare] = [shown, folded].map((controls) =>
      controls.map((control) => fieldView(this.#editing, part, path, control)),
    );
    const grid = (/** @type {HTMLElement[]} */ fields) =>
      element("div", { class: "mugging-editor-fields" }, ...fields);
    const more = element("details", {}, element("summary", {}, say("button.more")), grid(rare));
    more.open = unfolded.has(part);
    more.addEventListener("toggle", () => (more.open ? unfolded.add(part) : unfolded.delete(part)));
    return [grid([...first, ...main]), ...(rare.length ? [more] : [])];
  }

  /**
   * @param {string} key The translation key of its label.
   * @param {string} field The field that gets the focus afterwards.
   * @param {() => void} change
   */
  #link(key, field, change) {
    const attributes = { class: "mugging-editor-link" };
    return command(this.#tools.say(key), () => this.#changes.reshape(field, change), attributes);
  }

  #values() {
    const { layout, say } = this.#tools;
    this.#form.values ??= [];
    const { values } = this.#form;
    const rows = values.map((part, index) => {
      const path = `values.${index + 1}`;
      return element(
        "div",
        { class: "mugging-editor-value", "data-field": path },
        element("strong", {}, say(`title.${part.kind}`)),
        this.#link("button.remove", "values", () => values.splice(index, 1)),
        errorLine(path),
        ...this.#fields(part, path),
      );
    });
    const adds = layout.values.map((part) =>
      this.#link(`add.${part.kind}`, `values.${values.length + 1}.label`, () =>
        values.push({ ...structuredClone(part), values: { ...part.values, key: newValueKey() } }),
      ),
    );
    const hint = element("p", { class: "mugging-editor-hint" }, say("hint.values"));
    const buttons = element("div", { class: "mugging-editor-buttons" }, ...adds);
    return this.#section("values", say("title.values"), [], [hint, ...rows, buttons]);
  }

  #conditions() {
    const { say, word } = this.#tools;
    const { conditions } = this.#form;
    const rows = conditions.map((part, index) => {
      const path = `conditions.${index + 1}`;
      const tick = element("input", { type: "checkbox", id: idOf(path) });
      tick.checked = Boolean(part.values.on);
      tick.addEventListener("change", () =>
        this.#changes.type(path, () => {
          part.values.on = tick.checked ? "yes" : "";
        }),
      );
      const isOwn = part.kind === "own";
      return element(
        "div",
        { class: "mugging-editor-condition", "data-field": path },
        element("label", {}, tick, isOwn ? say("title.own") : word(`condition.${part.kind}`)),
        isOwn && this.#link("button.remove", "conditions", () => conditions.splice(index, 1)),
        errorLine(path),
        ...this.#fields(part, path),
      );
    });
    const add = this.#link("add.condition", `conditions.${conditions.length + 1}.broken_when`, () =>
      conditions.push({ kind: "own", values: { on: "yes" }, sums: {} }),
    );
    const hint = element("p", { class: "mugging-editor-hint" }, say("hint.conditions"));
    return this.#section("conditions", say("title.conditions"), [], [hint, ...rows, add]);
  }

  /**
   * @param {Part} step
   * @param {number} index
   */
  #step(step, index) {
    const { layout, say } = this.#tools;
    const { steps } = this.#form;
    const path = `step.${index + 1}`;
    const buttons = [
      steps[index - 1]?.kind === step.kind &&
        this.#link("button.earlier", `step.${index}`, () =>
          steps.splice(index - 1, 2, step, steps[index - 1]),
        ),
      layout.steps.some(({ part }) => part.kind === step.kind) &&
        this.#link("button.remove", path, () => steps.splice(index, 1)),
    ];
    const title = say("title.step", { number: index + 1, title: say(`title.${step.kind}`) });
    if (step.kind !== "check") return this.#section(path, title, buttons, this.#fields(step, path));
    const kind = kindOfCheck(this.#editing, step, path);
    this.#followers.push(kind.follow);
    return this.#section(path, title, buttons, this.#fields(step, path, kind.node));
  }

  /** A new step goes after all that must come before it. Only checks can be repeated. */
  #stepsToAdd() {
    const { layout } = this.#tools;
    const { steps } = this.#form;
    const order = (/** @type {Part} */ { kind }) => Object.keys(layout.controls).indexOf(kind);
    return layout.steps
      .filter(({ part }) => part.kind === "check" || !steps.some(({ kind }) => kind === part.kind))
      .map(({ label, part }) => {
        const place = steps.findIndex((step) => order(step) > order(part));
        const add = () => steps.splice(place, 0, structuredClone(part));
        return command(this.#tools.word(label), () => this.#changes.reshape(`step.${place + 1}`, add));
      });
  }
}

/**
 * @param {Part} part
 * @param {string} key
 */
function isSet({ values, criteria }, key) {
  return Boolean(values[key] || criteria?.[key]?.clauses.some(({ subject }) => subject));
}
