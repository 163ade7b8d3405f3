/** What stands beside the editor's form: the odds, a sample mugging, and the names that a formula may use. */

import { element } from "../views/element.mjs";
import { grid, gridRow } from "../views/grid.mjs";
import { chance, percent } from "../views/odds.mjs";
import { transcript } from "../views/transcript.mjs";
import { wordingOf } from "../views/wording.mjs";
import { menu } from "./inputs.mjs";
import { SettingsView } from "./settings.mjs";

/** @import { OddsData, Preview } from "../protocol" */
/** @import { Tools } from "./types" */

const WEAPONS = /** @type {const} */ (["sap", "club"]);

/** @param {string} text */
const hint = (text) => element("p", { class: "mugging-editor-hint" }, text);

export class PreviewView {
  /** @type {(typeof WEAPONS)[number]} */
  #weapon = WEAPONS[0];

  #tools;
  #settings;
  #ownNames = element("dl");
  #odds = element("div");
  #sample = element("div");
  #result = "";

  /**
   * @param {Tools} tools
   * @param {() => void} onChange Called when the GM changes the `trial`.
   */
  constructor(tools, onChange) {
    this.#tools = tools;
    this.#settings = new SettingsView(tools, onChange);
    const { say } = tools;
    const choices = WEAPONS.map((value) => ({ value, label: say(`weapon.${value}`) }));
    const pick = (/** @type {string} */ weapon) => {
      this.#weapon = /** @type {(typeof WEAPONS)[number]} */ (weapon);
      onChange();
    };
    this.node = element(
      "aside",
      { class: "mugging-editor-preview", tabindex: "0", "aria-label": say("title.odds") },
      element("p", { class: "mugging-editor-stale" }, say("hint.stale")),
      element("h3", {}, say("title.odds")),
      element(
        "label",
        { class: "mugging-editor-thief" },
        say("preview.thief"),
        menu(choices, this.#weapon, pick, {}),
      ),
      this.#settings.node,
      this.#odds,
      element("h3", {}, say("title.sample")),
      this.#sample,
      this.#names(),
    );
  }

  /** What the rule set is to be tried with. */
  get trial() {
    return { weapon: this.#weapon, values: this.#settings.values };
  }

  /** @param {Preview | undefined} preview If it is undefined, the last preview stays and is shown as out of date. */
  show(preview) {
    this.node.toggleAttribute("data-stale", !preview);
    if (!preview) return;
    const { say, word } = this.#tools;
    this.#settings.show(preview.settings);
    this.#ownNames.replaceChildren(
      ...preview.settings.flatMap(({ name, label }) =>
        label ? [element("dt", {}, name), element("dd", {}, label)] : [],
      ),
    );
    const [{ source }] = preview.odds;
    const titles = [
      say("preview.victim"),
      say("preview.edited"),
      wordingOf(source, word)(`ruleset.${source.ruleset}`),
    ];
    const rows = preview.odds.map((row) =>
      gridRow(say(`victim.${row.victim}`), [this.#cell(row.edited), this.#cell(row.source)]),
    );
    this.#odds.replaceChildren(grid(null, titles, rows));

    const lines = element("div");
    const pick = (/** @type {string} */ result) => {
      this.#result = result;
      const { steps } = preview.samples.find((sample) => sample.result === result) ?? preview.samples[0];
      lines.replaceChildren(transcript(steps, word));
    };
    const choices = preview.samples.map(({ result, victim }) => ({
      value: result,
      label: say("preview.sample", { result: word(`result.${result}`), victim: say(`victim.${victim}`) }),
    }));
    pick(this.#result);
    const results = menu(choices, this.#result, pick, { "aria-label": say("title.sample") });
    this.#sample.replaceChildren(results, lines, hint(say("hint.secret")));
  }

  /** @param {OddsData} odds */
  #cell(odds) {
    const { say, word } = this.#tools;
    const { chances, blocked_by } = odds;
    if (!chances || blocked_by.length) {
      const reasons = blocked_by.map((code) => wordingOf(odds, word)(`step.broken.${code}`));
      return element("td", {}, say("preview.barred"), hint(reasons.join(" ")));
    }
    const lethal = chance(chances.dead) + chance(chances.dying);
    const risk = lethal > 0 && element("small", {}, say("preview.lethal", { chance: percent(lethal) }));
    return element(
      "td",
      {},
      element("strong", { title: chances.knocked_out }, percent(chances.knocked_out)),
      risk,
    );
  }

  #names() {
    const { layout, say, word } = this.#tools;
    const { names, slots } = layout.vocabulary;
    const nameRows = names.flatMap(({ name }) => [
      element("dt", {}, name),
      element("dd", {}, word(`name.${name}`)),
    ]);
    const slotRows = Object.entries(slots).flatMap(([kind, list]) => [
      element("dt", {}, say(`title.${kind}`)),
      element("dd", {}, list.map((slot) => `{${slot}}`).join(" ")),
    ]);
    return element(
      "details",
      {},
      element("summary", {}, say("title.names")),
      hint(say("hint.formulas")),
      this.#ownNames,
      element("dl", {}, ...nameRows),
      hint(say("hint.wording", { plain: "{blow}", signed: "{+blow}" })),
      element("dl", {}, ...slotRows),
    );
  }
}
