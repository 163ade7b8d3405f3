/** How mugging works: the table's rule sets in plain words, for players and GMs. */

import { loadJson, loadStyles } from "../foundry/downloads.mjs";
import { LiveWindow } from "../foundry/live-window.mjs";
import { core, ID, template } from "../foundry/module.mjs";
import { report, word } from "../foundry/words.mjs";
import { storedGuide } from "../model/guides.mjs";
import { attackersUsing, defaultRuleSetId, ruleSetsByUse } from "../model/rule-sets.mjs";
import { settingChanges } from "../settings.mjs";

/**
 * @import { Guide, Text } from "../../shared/protocol"
 * @import { RuleSet } from "../model/rule-sets.mjs"
 */

/**
 * @param {Text} text
 * @returns {string}
 */
function say(text) {
  if (typeof text === "string") return text;
  if (Array.isArray(text)) return text.map(say).join("");
  return word(
    text.key,
    Object.fromEntries(Object.entries(text.values).map(([slot, each]) => [slot, say(each)])),
  );
}

export class GuideWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-guide",
    classes: ["mugging", "mugging-guide"],
    window: { title: "MUGGING.tool.guide" },
    position: { width: 580 },
  };

  static PARTS = {
    guide: { template: template("guide"), templates: [template("guide-rules")], scrollable: [""] },
  };

  /** @type {Map<string, Guide>} Those of the built-in rule sets, by id. */
  #builtIn = new Map();

  /** The id of the rule set that the reader has asked for, of those that are not in use. */
  #otherId = "";

  async show() {
    await loadStyles("styles/guide.css");
    await this.follow({ open: true });
    this.bringToFront();
  }

  /** @param {{open?: boolean}} [options] */
  async follow({ open = false } = {}) {
    if (!open && !this.isOpen) return;
    const { inUse, other } = this.#ruleSets;
    const due = [...inUse, ...(other ? [other] : [])].filter(({ id, own }) => !own && !this.#builtIn.has(id));
    await Promise.all(due.map(async ({ id }) => this.#builtIn.set(id, await loadJson(`guides/${id}.json`))));
    await this.refresh({ open });
  }

  /** Those of the reader's own characters come first. */
  get #ruleSets() {
    const { inUse, others } = ruleSetsByUse(isKnown);
    const isReaders = (/** @type {RuleSet} */ { id }) =>
      Number(!game.user.isGM && attackersUsing(id).some(({ isOwner }) => isOwner));
    inUse.sort((one, other) => isReaders(other) - isReaders(one));
    return { inUse, others, other: others.find(({ id }) => id === this.#otherId) };
  }

  /** @override */
  describe() {
    const { inUse, others, other } = this.#ruleSets;
    const view = (/** @type {RuleSet} */ { id, name, description, own }) => {
      const guide = own ? storedGuide(own) : this.#builtIn.get(id);
      return { name, about: description, rules: guide ? rulesView(guide) : null };
    };
    return {
      guide: {
        inUse: inUse.map((each) => ({ ...view(each), users: inUse.length > 1 && usersOf(each) })),
        others: others.map(({ id, name }) => ({ id, name, selected: id === other?.id })),
        other: other && view(other),
      },
    };
  }

  /**
   * @override
   * @param {HTMLInputElement} menu
   */
  async edited(menu) {
    this.#otherId = menu.value;
    await this.follow();
    this.element?.querySelector("#mugging-guide-other")?.scrollIntoView({ block: "start" });
  }
}

/** @param {Actor} actor Whether to say which rule set they use. That would tell a player of an NPC and its plans. */
const isKnown = (actor) => game.user.isGM || actor.hasPlayerOwner;

/** @param {RuleSet} ruleSet Gives who uses it, in words. */
function usersOf({ id }) {
  if (id === defaultRuleSetId()) return word("guide.for_the_rest");
  const names = attackersUsing(id).flatMap((actor) => (isKnown(actor) ? actor.name : []));
  return word("guide.for", { names: names.join(", ") });
}

/** @param {Guide} guide */
function rulesView({ conditions, steps, at_zero, uses_multiplier_bonus, values = [] }) {
  const isWaived = (/** @type {string} */ code) =>
    core().waivable.includes(code) && game.settings.get(ID, `waive-${code}`);
  const atZero = at_zero[game.settings.get(ID, "zeroHp")] ?? at_zero.default;
  return {
    bars: Object.entries(conditions).flatMap(([code, text]) => (isWaived(code) ? [] : say(text))),
    steps: steps.map(say),
    notes: [
      ...values.map(say),
      uses_multiplier_bonus && word("guide.bonus", { bonus: game.settings.get(ID, "multiplierBonus") }),
      atZero && say(atZero),
    ].filter(Boolean),
  };
}

export const guideWindow = new GuideWindow();
settingChanges.addEventListener("change", () => guideWindow.follow().catch(report));
