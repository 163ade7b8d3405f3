/** The list of rule sets, with what can be done to each. */

import { element } from "../views/element.mjs";
import { command } from "./inputs.mjs";
import { saveAsFile } from "./rule-sets.mjs";

/** @import { OwnRule } from "../own-rules.mjs" */
/** @import { Example } from "../protocol" */
/** @import { RuleSets } from "./rule-sets.mjs" */
/** @import { Draft, Tools } from "./types" */

/**
 * @typedef {object} Editor What the list needs of the editor that shows it.
 * @property {HTMLElement} node
 * @property {Tools} tools
 * @property {RuleSets} ruleSets
 * @property {() => Promise<unknown>} refresh
 * @property {(file: File) => unknown} open
 * @property {(getDraft: () => Draft | Promise<Draft>) => unknown} edit
 * @property {(action: () => unknown) => unknown} act
 * @property {(key: string, values: Record<string, string>) => void} tell
 */

/** @typedef {Record<string, (() => unknown) | false>} Actions Each function gets a button. */

export class ListView {
  #editor;

  /** @type {{id: string, question: string, actions: Actions} | null} The confirmation that one row is showing. */
  #asking = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** A draft is shown in its rule set's row. A draft of a new rule set, or a second draft of one, gets a row at the top. */
  draw() {
    const { ruleSets, tools } = this.#editor;
    const drafts = ruleSets.drafts.all();
    const saved = new Map(ruleSets.all.map((rule) => [rule, drafts.find(({ id }) => id === rule.id)]));
    const loose = drafts.filter((draft) => ![...saved.values()].includes(draft));
    const rows = [
      ...loose.map((draft) => {
        const { name } = draft.form.head.values;
        const about = { id: `${draft.slot}`, name: name || tools.say("list.unnamed"), description: "" };
        return this.#row(about, [tools.say("list.unsaved")], this.#draftActions(draft, about));
      }),
      ...[...saved].map(([rule, draft]) => this.#savedRow(rule, draft)),
    ];
    return element(
      "div",
      { class: "mugging-editor-list" },
      this.#top(),
      element("ul", {}, ...rows),
      element("h3", {}, tools.say("title.examples")),
      element("ul", {}, ...tools.layout.examples.map((example) => this.#exampleRow(example))),
    );
  }

  /** @param {Example} example */
  #exampleRow(example) {
    const { ruleSets, tools } = this.#editor;
    const [name, about] = [".name", ".about"].map((end) => tools.say(`example.${example.id}${end}`));
    const start = () => this.#editor.edit(() => ruleSets.beginFrom(example.form, name));
    return element(
      "li",
      { "data-example": example.id, "data-mugging-subject": `example ${example.id}` },
      element("strong", {}, name),
      element("p", { class: "mugging-editor-hint" }, about),
      element("div", { class: "mugging-editor-buttons" }, command(tools.say("button.start"), start)),
    );
  }

  #top() {
    const { ruleSets, tools } = this.#editor;
    const { say } = tools;
    const blank = () => ruleSets.beginFrom(tools.layout.blank, say("new_name"));
    const picker = element("input", { type: "file", accept: ".toml,.txt", hidden: "" });
    picker.addEventListener("change", () => {
      for (const file of picker.files ?? []) this.#editor.open(file);
      picker.value = "";
    });
    return element(
      "div",
      { class: "mugging-editor-heading", "data-mugging-subject": "rule sets" },
      element("p", {}, say("list.intro")),
      command(say("button.blank"), () => this.#editor.edit(blank)),
      command(say("button.open"), () => picker.click()),
      picker,
    );
  }

  /**
   * @param {OwnRule | import("../protocol").BuiltIn} rule
   * @param {Draft | undefined} draft
   */
  #savedRow(rule, draft) {
    const editor = this.#editor;
    const { ruleSets, tools } = editor;
    const { id, name, text } = rule;
    const isChosen = id === ruleSets.host.chosen();
    const use = async () => {
      await ruleSets.host.choose(id);
      editor.tell("in_use", { name });
    };
    const { description, hasMistake } = ruleSets.reviewOf(rule);
    const copy = () =>
      ruleSets.begin(text, {
        source: id,
        name: tools.say("copy_name", { name }),
        description,
      });
    const badges = [
      isChosen && tools.say("list.in_use"),
      !isChosen && this.#sayUsers("list.used_by", id),
      draft && tools.say("list.unsaved"),
      hasMistake && tools.say("list.mistake"),
    ];
    return this.#row({ id, name, description }, badges, {
      ...(draft && this.#draftActions(draft, rule)),
      edit: "source" in rule && !draft && (() => editor.edit(() => ruleSets.edit(rule))),
      copy: () => editor.edit(copy),
      use: !isChosen && (() => editor.act(use)),
      file: "source" in rule && (() => saveAsFile(rule)),
      delete: "source" in rule && (() => this.#askToDelete(rule, isChosen)),
    });
  }

  /**
   * @param {string} key That of a message about the attackers who use a rule set.
   * @param {string} id The rule set's.
   * @returns {string} Empty if there are none.
   */
  #sayUsers(key, id) {
    const { ruleSets, tools } = this.#editor;
    const names = ruleSets.host.usersOf?.(id).join(", ");
    return names ? tools.say(key, { names }) : "";
  }

  /**
   * @param {Draft} draft
   * @param {{id: string, name: string}} row
   * @returns {Actions}
   */
  #draftActions(draft, { id, name }) {
    const { ruleSets, tools } = this.#editor;
    const discard = () => ruleSets.drafts.discard(draft);
    return {
      continue: () => this.#editor.edit(() => draft),
      discard: () => this.#ask(id, tools.say("list.discard", { name }), "discard", discard),
    };
  }

  /**
   * @param {OwnRule} rule
   * @param {boolean} isChosen
   */
  #askToDelete(rule, isChosen) {
    const { ruleSets, tools } = this.#editor;
    const names = { name: rule.name, other: ruleSets.sourceOf(rule).name };
    const question = tools.say(isChosen ? "list.delete_in_use" : "list.delete", names);
    this.#ask(
      rule.id,
      `${question} ${this.#sayUsers("list.users_lose_it", rule.id)}`.trim(),
      "delete",
      async () => {
        await ruleSets.remove(rule);
        this.#editor.tell("deleted", names);
      },
    );
  }

  /**
   * @param {string} id
   * @param {string} question
   * @param {string} yes The key of the button that goes ahead.
   * @param {() => unknown} action
   */
  async #ask(id, question, yes, action) {
    const choose = (/** @type {() => unknown} */ then) => () => {
      this.#asking = null;
      this.#editor.act(then);
    };
    this.#asking = { id, question, actions: { cancel: choose(() => {}), [yes]: choose(action) } };
    await this.#editor.refresh();
    /** @type {HTMLElement | null} */ (this.#editor.node.querySelector("[data-command=cancel]"))?.focus();
  }

  /**
   * @param {{id: string, name: string, description: string}} rule
   * @param {(string | false | undefined)[]} badges
   * @param {Actions} usual
   */
  #row({ id, name, description }, badges, usual) {
    const { say } = this.#editor.tools;
    const { question = "", actions = usual } = this.#asking?.id === id ? this.#asking : {};
    const buttons = Object.entries(actions).map(
      ([key, action]) => action && command(say(`button.${key}`), action, { "data-command": key }),
    );
    const labels = badges.flatMap((text) =>
      text ? element("span", { class: "mugging-editor-badge" }, text) : [],
    );
    return element(
      "li",
      { "data-rule": id, "data-mugging-subject": `rule ${id} ${question}` },
      element("div", { class: "mugging-editor-name" }, element("strong", {}, name), ...labels),
      element("p", question ? { role: "alert" } : { class: "mugging-editor-hint" }, question || description),
      element("div", { class: "mugging-editor-buttons" }, ...buttons),
    );
  }
}
