/** The window that holds the rule editor. It is downloaded only when it is first opened. */

import { RuleEditor } from "../../shared/editor/editor.mjs";
import { withRule } from "../../shared/own-rules.mjs";
import { loadStyles } from "../foundry/downloads.mjs";
import { ID, template } from "../foundry/module.mjs";
import { Window } from "../foundry/window.mjs";
import { explain, has, Problem, word } from "../foundry/words.mjs";
import { attackersUsing, defaultRuleSetId } from "../model/rule-sets.mjs";
import { NO_RULES, ownRules, settingChanges } from "../settings.mjs";
import { changeRules, chooseRuleset } from "./settings-windows.mjs";
import { context } from "./this-tab.mjs";

/** @import { OwnRule } from "../../shared/own-rules.mjs" */

/** @type {import("../../shared/editor/types").Host} */
const host = {
  engine: () => context.engine,
  word,
  has,
  explain,
  draftsKey: `${ID}.draft.${game.world.id}`,
  rules: () => ownRules() ?? [],
  chosen: defaultRuleSetId,
  usersOf: (id) => attackersUsing(id).map(({ name }) => name),
  store: (rule) => changeOwnRules((rules) => withRule(rules, rule)).then(() => true),
  remove: (id) => changeOwnRules((rules) => rules.filter((rule) => rule.id !== id)),
  choose: chooseRuleset,
};

/** @param {(rules: OwnRule[]) => OwnRule[]} change */
async function changeOwnRules(change) {
  const rules = ownRules();
  if (!rules) throw new Problem("rules_newer");
  await changeRules(() => game.settings.set(ID, "ownRules", { ...NO_RULES, rules: change(rules) }));
}

export class RuleEditorWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-rules",
    classes: ["mugging", "mugging-rules"],
    window: { title: "MUGGING.rules.title", resizable: true },
    position: { width: 1000, height: 720 },
  };

  static PARTS = { editor: { template: template("rule-editor") } };

  /** @type {RuleEditor | undefined} It is kept when the window closes, so that the window reopens as it was left. */
  #editor;

  async show() {
    const [editor] = await Promise.all([this.#editor ?? RuleEditor.start(host), styles]);
    this.#editor ??= editor;
    await this.#editor.refresh();
    await this.render({ force: true });
  }

  refresh() {
    return this.#editor?.refresh();
  }

  /** @override */
  _onRender() {
    super._onRender();
    if (this.#editor) this.element.querySelector(".mugging-editor-host")?.replaceChildren(this.#editor.node);
  }
}

const styles = loadStyles("shared/editor/editor.css");

export const ruleEditor = new RuleEditorWindow();
settingChanges.addEventListener("change", () => ruleEditor.refresh());
