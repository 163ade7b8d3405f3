/** Opens the rule editor in a dialog. Its code is loaded only then. */

import { withRule } from "../../../shared/own-rules.mjs";
import { byId } from "../base/dom.mjs";
import { engine, explain, reportFailure } from "../base/engine.mjs";
import { has, word } from "../state/basics.mjs";
import { FORMAT } from "../state/format.mjs";
import { chosenRuleset, setValue } from "../state/state.mjs";

/** @import { RuleEditor } from "../../../shared/editor/editor.mjs" */
/** @import { Store } from "../base/store.mjs" */

/**
 * @param {Store} store
 * @returns {(file?: File) => Promise<void>} Opens the editor, and in it any rule file.
 */
export function mountRuleEditor(store) {
  /** @type {Promise<RuleEditor> | null} */
  let started = null;

  /** @param {File} [file] */
  async function open(file) {
    try {
      started ??= start(store);
      const editor = await started;
      await editor.refresh();
      byId("rule-editor").showModal();
      if (file) await editor.open(file);
    } catch (error) {
      started = null;
      reportFailure(error, () => open(file));
    }
  }
  byId("edit-rules").addEventListener("click", () => open());
  byId("close-rules").addEventListener("click", () => byId("rule-editor").close());
  return open;
}

/** @param {Store} store */
async function start(store) {
  const { RuleEditor } = await import("../../../shared/editor/editor.mjs");
  const editor = await RuleEditor.start({
    engine: () => engine,
    word,
    has,
    explain,
    draftsKey: `${FORMAT}.draft`,
    rules: () => store.state.own_rules,
    chosen: () => chosenRuleset(store.state),
    store(rule) {
      store.update((state) => {
        state.own_rules = withRule(state.own_rules, rule);
      });
      return !store.problem;
    },
    remove: (id) =>
      store.update((state) => {
        state.own_rules = state.own_rules.filter((rule) => rule.id !== id);
      }),
    choose: (id) => store.update((state) => setValue(state, "ruleset", id)),
  });
  byId("rule-editor").append(editor.node);
  store.watch(() => byId("rule-editor").open && editor.refresh());
  return editor;
}
