/** Draws the editor's form: the top of the rule set, its conditions and its steps. */

import { same } from "../tools.mjs";
import { element } from "../views/element.mjs";
import { command, errorLine, fieldView, idOf, labelled, menu } from "./fields.mjs";

/** @import { Part, RuleForm } from "../protocol" */
/** @import { Changes, Tools } from "./types" */

/** @type {WeakSet<Part>} The parts whose rarer fields the GM has unfolded. */
const unfolded = new WeakSet();

export class FormView {
  #tools;
  #changes;
  #form;

  /**
   * @param {Tools} tools
   * @param {Changes} changes
   * @param {RuleForm} form
   */
  constructor(tools, changes, form) {
    this.#tools = tools;
    this.#changes = changes;
    this.#form = form;
  }

  draw() {
    const { head, steps } = this.#form;
    return [
      this.#section("head", this.#tools.say("title.head"), [], this.#fields(head, "head")),
      this.#conditions(),
      ...steps.map((step, index) => this.#step(step, index)),
      errorLine("step"),
      element("div", { class: "mugging-editor-buttons" }, ...this.#stepsToAdd()),
    ];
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
      control.shown === "always" || (control.shown === "if_set" && part.values[control.key])
        ? "shown"
        : "folded",
    );
    const [main, rare] = [shown, folded].map((controls) =>
      controls.map((control) => fieldView(this.#tools, this.#changes, part, path, control)),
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
    const add = this.#link("add.condition", `conditions.${conditions.length + 1}.name`, () =>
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
    const kind = this.#kindOfCheck(step, `${path}.kind`);
    const section = this.#section(path, title, buttons, this.#fields(step, path, kind.node));
    section.addEventListener("change", kind.follow);
    return section;
  }

  /**
   * A menu of the common kinds of check. Choosing one fills in the fields, and editing the fields updates the menu.
   * @param {Part} step
   * @param {string} field
   */
  #kindOfCheck(step, field) {
    const { layout, say, word } = this.#tools;
    const kinds = layout.checks.map(({ label }, index) => ({ value: `${index}`, label: word(label) }));
    const pick = (/** @type {string} */ index) =>
      this.#changes.reshape(field, () =>
        becomeKind(step, structuredClone(layout.checks[Number(index)].part)),
      );
    const select = menu([{ value: "-1", label: say("other") }, ...kinds], "", pick, { id: idOf(field) });
    select.options[0].disabled = true;
    const follow = () => {
      select.value = `${layout.checks.findIndex(({ part }) => same(gistOf(part), gistOf(step)))}`;
    };
    follow();
    return { node: labelled(field, say("field.check.kind"), "kind", [select]), follow };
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

/** @param {Part} check Gives who rolls, the dice, and whether a low roll passes. */
const rollOf = ({ values }) => [values.by, values.dice ?? "", values.compare === "at_most"];

/** @param {Part} check Gives the values by which the kinds of check are told apart. */
const gistOf = (check) => [
  ...rollOf(check),
  check.values.passes_when ?? "",
  check.sums.target?.[0].per ?? "",
];

/**
 * Turn a check into another kind. If the roll is the same, as from one save to another, the GM's modifiers and
 * wording are kept.
 * @param {Part} check
 * @param {Part} kind
 */
function becomeKind(check, { values, sums }) {
  if (values.dice && same(rollOf(check), rollOf({ ...check, values }))) {
    check.values = { ...check.values, most: "", ...values };
    check.sums = { ...check.sums, target: [...sums.target, ...check.sums.target.slice(1)] };
  } else {
    check.values = { notes: check.values.notes ?? "", ...values };
    check.sums = sums;
  }
}
