/** The rule editor, for Foundry and the offline page. It shows the list of rule sets, or one of them as a form. */

import { Refusal } from "../engine/errors.mjs";
import { inTurn } from "../tools.mjs";
import { element } from "../views/element.mjs";
import { explainInFile, sentence } from "../views/faults.mjs";
import { textOf } from "../views/files.mjs";
import { steadily } from "../views/steady.mjs";
import { DraftView } from "./draft-view.mjs";
import { command } from "./inputs.mjs";
import { ListView } from "./list.mjs";
import { RuleSets, ruleFrom, saveAsFile } from "./rule-sets.mjs";

/** @import { Draft, Host, Tools } from "./types" */

/** Far more than the core's limit for a rule file, which it reports itself. */
const MAX_BYTES = 1e6;

export class RuleEditor {
  #list;
  #serially = inTurn();
  #status = element("p", { class: "mugging-editor-status", role: "status", tabindex: "-1" });
  #body = element("div", { class: "mugging-editor-body" });

  /** @type {DraftView | null} Null while the list is shown. */
  #editing = null;

  node = element("div", { class: "mugging-editor" }, this.#status, this.#body);

  /** @param {Host} host */
  static async start(host) {
    const layout = await host.engine().call({ op: "editor" });
    const { rulesets } = await host.engine().call({ op: "rulesets" });
    /** @type {Tools["say"]} */
    const say = (key, values = {}) => host.word(`editor.${key}`, values);
    return new RuleEditor({ layout, say, word: host.word }, new RuleSets(host, rulesets));
  }

  /**
   * @param {Tools} tools
   * @param {RuleSets} ruleSets
   */
  constructor(tools, ruleSets) {
    this.tools = tools;
    this.ruleSets = ruleSets;
    this.#list = new ListView(this);
  }

  /** Show the rule sets as they now are. A form that is being edited stays as it is. */
  async refresh() {
    if (!this.#editing) await this.ruleSets.review();
    return steadily(() => {
      const shown = this.#editing?.node ?? this.#list.draw();
      if (shown.parentNode !== this.#body) this.#body.replaceChildren(shown);
    }, this.node.ownerDocument);
  }

  /** @param {File} file A rule file. */
  open(file) {
    const { say } = this.tools;
    const refuse = (/** @type {string} */ reason) =>
      this.tell("not_opened", { name: file.name, reason: sentence(reason) }, true);
    return this.act(async () => {
      if (file.size > MAX_BYTES) return refuse(say("said.too_big"));
      const text = await textOf(file).catch(() => null);
      if (text === null) return refuse(say("said.unreadable"));
      try {
        this.#show(await this.ruleSets.open(text));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refuse(explainInFile(error, this.ruleSets.host));
      }
    });
  }

  /** @param {() => Draft | Promise<Draft>} getDraft */
  edit(getDraft) {
    return this.act(async () => this.#show(await getDraft()));
  }

  /**
   * Do what a button asks, and show the result or the failure. Nothing can be typed or clicked meanwhile.
   * @param {() => unknown} action
   */
  act(action) {
    return this.#serially(async () => {
      const before = this.#editing;
      this.#showStatus("", false);
      this.#body.inert = true;
      try {
        await action();
      } catch (error) {
        this.#showStatus(this.ruleSets.host.explain(error), true);
      }
      this.#body.inert = false;
      await this.refresh();
      this.#status.focus();
      if (this.#editing === before) this.#editing?.showFirstMistake();
      else this.#editing?.focus("head.name");
    });
  }

  /**
   * @param {string} key Of a message `said.<key>`.
   * @param {Record<string, string>} [values]
   */
  tell(key, values, isProblem = false) {
    this.#showStatus(this.tools.say(`said.${key}`, values), isProblem);
  }

  /**
   * @param {string} text
   * @param {boolean} isProblem
   */
  #showStatus(text, isProblem) {
    this.#status.textContent = text;
    this.#status.classList.toggle("mugging-editor-error", isProblem);
  }

  /** @param {Draft} draft */
  #show(draft) {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      save_and_use: () => this.#save(view, { use: true }),
      save: () => this.#save(view, { use: false }),
      file: () => this.#finished(view).then((rule) => rule && saveAsFile(rule)),
      back: () => {
        this.#editing = null;
      },
    };
    const buttons = Object.entries(actions).map(([key, action]) =>
      command(this.tools.say(`button.${key}`), () => this.act(action)),
    );
    buttons[0].classList.add("primary", "mugging-primary");
    /** @type {DraftView} */
    const view = new DraftView(this.tools, draft, {
      tryOut: (request) => this.ruleSets.tryOut(draft, request),
      onChange: () => {
        if (this.ruleSets.drafts.keep(draft)) this.#showStatus("", false);
        else this.tell("not_kept", {}, true);
      },
      buttons,
    });
    this.#editing = view;
  }

  /** @param {DraftView} view */
  async #finished(view) {
    const rule = ruleFrom(view.draft, await view.tried());
    if (!rule) this.tell("mistakes", {}, true);
    return rule;
  }

  /**
   * @param {DraftView} view
   * @param {{use: boolean}} options
   */
  async #save(view, { use }) {
    const isBranched = this.ruleSets.branchIfOvertaken(view.draft);
    if (isBranched) view.draw();
    const rule = await this.#finished(view);
    if (!rule) return;
    const isStored = await this.ruleSets.save(view.draft, rule);
    this.#editing = null;
    if (use) await this.ruleSets.host.choose(rule.id);
    if (!isStored) return this.tell("not_kept", {}, true);
    this.tell(isBranched ? "kept_both" : use ? "in_use" : "saved", { name: rule.name });
  }
}
