/** The rule sets and their drafts: beginning a draft, having the core try it, and saving it. */

import { freeName, newRuleId, ruleFile } from "../own-rules.mjs";
import { sentenceOf } from "../views/faults.mjs";
import { download } from "../views/files.mjs";
import { Drafts } from "./drafts.mjs";

/** @import { BuiltIn, Mistake, RuleForm, TryRulesRequest } from "../protocol" */
/** @import { OwnRule } from "../own-rules.mjs" */
/** @import { Draft, Host, Tried } from "./types" */

/** @typedef {{description: string, hasMistake: boolean}} Review What today's core makes of a saved rule set. */

export class RuleSets {
  /** @type {Map<string, Review>} By the text of a saved rule set. */
  #reviews = new Map();

  /**
   * @param {Host} host
   * @param {BuiltIn[]} builtIn
   */
  constructor(host, builtIn) {
    this.host = host;
    this.builtIn = builtIn.map((each) => ({
      ...each,
      name: host.word(`ruleset.${each.id}`),
      description: host.word(`about.${each.id}`),
    }));
    this.drafts = new Drafts(host.draftsKey);
  }

  /** @returns {(BuiltIn | OwnRule)[]} */
  get all() {
    return [...this.host.rules(), ...this.builtIn];
  }

  /** Have the core read each saved rule set. An earlier release may have passed a mistake, or a false description. */
  async review() {
    for (const { text } of this.host.rules()) {
      if (this.#reviews.has(text)) continue;
      // If the engine has failed, the list still shows, and the GM's next click reports the failure.
      const reply = await this.host
        .engine()
        .call({ op: "check_rules", text })
        .catch(() => null);
      if (!reply) return;
      this.#reviews.set(text, { description: reply.rules?.description ?? "", hasMistake: !reply.rules });
    }
  }

  /**
   * @param {BuiltIn | OwnRule} rule
   * @returns {Review}
   */
  reviewOf(rule) {
    return (
      this.#reviews.get(rule.text) ?? {
        description: "source" in rule ? "" : rule.description,
        hasMistake: false,
      }
    );
  }

  /** @param {string} id */
  #otherNames(id) {
    return this.all.filter((rule) => rule.id !== id).map(({ name }) => name);
  }

  /** @param {{source: string}} copy If its source has been deleted, the first built-in rule set stands in. */
  sourceOf({ source }) {
    return this.all.find(({ id }) => id === source) ?? this.builtIn[0];
  }

  /**
   * @param {string} text A rule file.
   * @param {Partial<Draft> & {source: string, name?: string, description?: string}} about
   * @returns {Promise<Draft>}
   */
  async begin(text, { name, description, id = newRuleId(), source, base = null }) {
    const { form } = await this.host.engine().call({ op: "open_rules", text });
    const { values } = form.head;
    values.name = freeName(name ?? values.name, this.#otherNames(id));
    if (description) values.description = description;
    return { id, form, source, base };
  }

  /**
   * @param {RuleForm} form
   * @param {string} name
   * @returns {Draft}
   */
  beginFrom(form, name) {
    const draft = { id: newRuleId(), form: structuredClone(form), source: this.host.chosen(), base: null };
    draft.form.head.values.name = freeName(name, this.#otherNames(draft.id));
    return draft;
  }

  /** @param {OwnRule} rule If it has a draft, that draft is continued. */
  async edit({ id, text, source, name }) {
    return (
      this.drafts.all().find((each) => each.id === id) ?? this.begin(text, { id, source, name, base: text })
    );
  }

  /** @param {string} text A rule file. It becomes a new rule set, unless a saved one has exactly that text. */
  open(text) {
    const known = this.host.rules().find((rule) => rule.text === text);
    return known ? this.edit(known) : this.begin(text, { source: this.host.chosen() });
  }

  /**
   * @param {Draft} draft
   * @param {Pick<TryRulesRequest, "form" | "weapon" | "values">} request
   * @returns {Promise<Tried>} A failure of the engine is returned as a mistake.
   */
  async tryOut(draft, request) {
    const from = this.sourceOf(draft);
    const source = /** @type {TryRulesRequest["source"]} */ ("source" in from ? ruleFile(from) : from.id);
    try {
      const taken_names = this.#otherNames(draft.id);
      const tried = await this.host.engine().call({ op: "try_rules", ...request, source, taken_names });
      return { ...tried, mistakes: tried.mistakes.map((mistake) => worded(mistake, this.host.word)) };
    } catch (error) {
      return { mistakes: [{ field: "", text: this.host.explain(error) }] };
    }
  }

  /**
   * If the saved rule set has changed since `draft` began, make the draft a new one, so that both are kept.
   * @param {Draft} draft
   * @returns {boolean} Whether the saved rule set had changed.
   */
  branchIfOvertaken(draft) {
    if (!this.host.rules().some(({ id, text }) => id === draft.id && text !== draft.base)) return false;
    Object.assign(draft, { id: newRuleId(), base: null });
    const { values } = draft.form.head;
    values.name = freeName(values.name, this.#otherNames(draft.id));
    this.drafts.keep(draft);
    return true;
  }

  /**
   * The draft is kept until the rule set is safely stored.
   * @param {Draft} draft
   * @param {OwnRule} rule
   * @returns {Promise<boolean>} Whether the rule set was stored.
   */
  async save(draft, rule) {
    const isStored = await this.host.store(rule);
    if (isStored) this.drafts.discard(draft);
    else this.drafts.keep({ ...draft, base: rule.text });
    return isStored;
  }

  /** @param {OwnRule} rule If it is in use, its source takes its place. */
  async remove(rule) {
    if (this.host.chosen() === rule.id) await this.host.choose(this.sourceOf(rule).id);
    await this.host.remove(rule.id);
  }
}

/**
 * @param {Mistake} mistake If it is in a formula that the GM has named, its text begins with that name.
 * @param {Host["word"]} word
 */
function worded({ field, let_name, key, values }, word) {
  const cause = sentenceOf(key, values, word);
  return { field, text: let_name ? word("fault.at", { field: let_name, cause }) : cause };
}

/**
 * @param {Draft} draft
 * @param {Tried} tried
 * @returns {OwnRule | null} Null if it has a mistake.
 */
export function ruleFrom({ id, source }, { text, rules }) {
  if (!text || !rules) return null;
  const { name, description, conditions, values } = rules;
  return { id, text, name, description, conditions, values, source };
}

/** @param {OwnRule} rule */
export function saveAsFile({ name, text }) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}'’]+/gu) ?? ["rules"];
  download(`${words.join("-").replace(/['’]/g, "")}.toml`, text, "application/toml");
}
