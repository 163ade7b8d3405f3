/** How mugging works: the table's rule set in plain words, for players and GMs. */

import { loadJson, loadStyles } from "../foundry/downloads.mjs";
import { LiveWindow } from "../foundry/live-window.mjs";
import { core, ID, template } from "../foundry/module.mjs";
import { report, word } from "../foundry/words.mjs";
import { ownRuleInUse, settingChanges, storedGuide } from "../settings.mjs";

/** @import { Guide, Text } from "../../shared/protocol" */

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

  static PARTS = { guide: { template: template("guide"), scrollable: [""] } };

  /** @type {Map<string, Guide>} Those of the built-in rule sets, by id. */
  #builtIn = new Map();

  async show() {
    await loadStyles("styles/guide.css");
    await this.follow({ open: true });
    this.bringToFront();
  }

  /** @param {{open?: boolean}} [options] */
  async follow({ open = false } = {}) {
    if (!open && !this.isOpen) return;
    const id = game.settings.get(ID, "ruleset");
    if (core().rulesets.includes(id) && !this.#builtIn.has(id))
      this.#builtIn.set(id, await loadJson(`guides/${id}.json`));
    await this.refresh({ open });
  }

  /** @override */
  describe() {
    const [id, own] = [game.settings.get(ID, "ruleset"), ownRuleInUse()];
    const guide = own ? storedGuide(own) : this.#builtIn.get(id);
    const title = own ?? (guide && { name: word(`ruleset.${id}`), description: word(`about.${id}`) });
    return {
      guide: { name: title?.name, about: title?.description, rules: guide ? rulesView(guide) : null },
    };
  }
}

/** @param {Guide} guide */
function rulesView({ conditions, steps, at_zero, uses_multiplier_bonus }) {
  const isWaived = (/** @type {string} */ code) =>
    core().waivable.includes(code) && game.settings.get(ID, `waive-${code}`);
  const atZero = at_zero[game.settings.get(ID, "zeroHp")] ?? at_zero.default;
  return {
    bars: Object.entries(conditions).flatMap(([code, text]) => (isWaived(code) ? [] : say(text))),
    steps: steps.map(say),
    notes: [
      uses_multiplier_bonus && word("guide.bonus", { bonus: game.settings.get(ID, "multiplierBonus") }),
      atZero && say(atZero),
    ].filter(Boolean),
  };
}

export const guideWindow = new GuideWindow();
settingChanges.addEventListener("change", () => guideWindow.follow().catch(report));
