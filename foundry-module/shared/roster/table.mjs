/** Shows a roster: a row for each thief and victim, and two columns for each rule set. */

import { TRANSIENT, UNWAIVABLE } from "../constants.mjs";
import { button, element } from "../views/element.mjs";
import { chance, percent } from "../views/odds.mjs";
import { steadily } from "../views/steady.mjs";
import { builtInFactName, wordingOf } from "../views/wording.mjs";

/**
 * @import { Word } from "../views/transcript.mjs"
 * @import { Pair, Roster } from "./roster.mjs"
 *
 * @typedef {object} Host
 * @property {Word} word
 * @property {(error: unknown) => string} explain
 * @property {() => string} ruleset The id of the one that the rows are sorted by at first.
 * @property {() => string[]} [inUse] The ids of those that come first. The others are then shown only on request.
 * @property {(pair: Pair) => unknown} open Show the pair, so that its guesses can be corrected.
 * @property {() => unknown} retry
 *
 * @typedef {{by: "thief" | "victim" | "guesses" | "knocked_out" | "death", ruleset?: string}} Column
 */

const ROWS_AT_A_TIME = 50;
const REDRAW_MS = 200;
const CHANCES = /** @type {const} */ (["knocked_out", "death"]);

const alphabet = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** @param {Pair} pair */
const guessesOf = ({ odds }) => [...new Set(Object.values(odds).flatMap(({ guesses }) => guesses))];

export class RosterTable {
  node = element("div", { class: "mugging-roster" });

  /** @type {Column | null} The column to sort by. Until one is clicked, it is the knockout chance under the rule set in use. */
  #column = null;

  #isReversed = false;
  #most = ROWS_AT_A_TIME;
  #timer = 0;
  #filter = element("input", { type: "search" });
  #showsAll = element("input", { type: "checkbox" });
  #status = element("p", { role: "status" });
  #progress = element("progress");
  #scroller = element("div", { class: "mugging-roster-rows", role: "group", tabindex: "0" });
  #roster;
  #host;

  /**
   * @param {Roster} roster
   * @param {Host} host
   */
  constructor(roster, host) {
    this.#roster = roster;
    this.#host = host;
    this.#filter.placeholder = host.word("roster.find");
    this.#filter.ariaLabel = host.word("roster.find");
    this.#progress.ariaLabel = host.word("roster.title");
    this.#scroller.ariaLabel = host.word("roster.title");
    this.#filter.addEventListener("input", () => this.#draw());
    this.#showsAll.addEventListener("change", () => this.#draw());
    const showsAll = host.inUse && element("label", {}, this.#showsAll, host.word("roster.all_rules"));
    const note = element("p", {}, host.word("roster.note"));
    this.node.append(
      element("header", {}, this.#filter, showsAll, this.#progress, this.#status),
      this.#scroller,
      note,
    );
  }

  /** Redraw soon. This is throttled, as rows arrive faster than anyone can read them. */
  refresh() {
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      this.#draw();
    }, REDRAW_MS);
  }

  /** The ids of the rule sets whose columns are shown, in order. */
  get #rulesets() {
    const all = Object.keys(this.#roster.wording);
    const inUse = this.#host.inUse?.().filter((id) => all.includes(id)) ?? all;
    return this.#showsAll.checked ? [...new Set([...inUse, ...all])] : inUse;
  }

  /** @returns {Column} */
  get #sorting() {
    const column = this.#column;
    const isShown = column && (!column.ruleset || this.#rulesets.includes(column.ruleset));
    return isShown ? column : { by: "knocked_out", ruleset: this.#host.ruleset() };
  }

  /** Hiding the column that was sorted by also ends its reversal. */
  get #isBackwards() {
    return this.#isReversed && this.#sorting === this.#column;
  }

  /** The pairs, each with the odds of the rule sets that are shown. */
  get #pairs() {
    const rulesets = this.#rulesets;
    return this.#roster.pairs.map((pair) => {
      const shown = rulesets.filter((id) => id in pair.odds).map((id) => [id, pair.odds[id]]);
      return /** @type {Pair} */ ({ ...pair, odds: Object.fromEntries(shown) });
    });
  }

  #draw() {
    return steadily(() => {
      const { word, explain, retry } = this.#host;
      const [pairs, { size, failure }] = [this.#pairs, this.#roster];
      const isDone = pairs.length === size;
      Object.assign(this.#progress, { max: size || 1, value: pairs.length, hidden: isDone });
      this.node.ariaBusy = String(!isDone && !failure);
      if (failure) this.#status.replaceChildren(explain(failure), " ", button(word("roster.retry"), retry));
      else
        this.#status.textContent = word(isDone ? "roster.done" : "roster.working", {
          count: pairs.length,
          size,
        });

      const focused = this.node.ownerDocument.activeElement?.getAttribute("name");
      const wanted = this.#filter.value.trim().toLowerCase();
      const rows = this.#sorted(
        pairs.filter((each) => `${each.thief.name}\n${each.victim.name}`.toLowerCase().includes(wanted)),
      );
      const body = element("tbody", {}, ...rows.slice(0, this.#most).map((pair) => this.#row(pair)));
      const table = element("table", {}, this.#head(), body);
      this.#scroller.replaceChildren(
        ...(rows.length ? [table] : []),
        ...this.#more(rows.length - this.#most),
      );
      const again = focused && this.#scroller.querySelector(`button[name="${CSS.escape(focused)}"]`);
      /** @type {HTMLElement | null} */ (again || null)?.focus({ preventScroll: true });
    }, this.node.ownerDocument);
  }

  /** @param {number} count How many rows are not shown. */
  #more(count) {
    const show = () => {
      this.#most += ROWS_AT_A_TIME * 4;
      this.#draw();
    };
    return count > 0 ? [button(this.#host.word("roster.more", { count }), show, { name: "more" })] : [];
  }

  /** @param {Pair[]} pairs Barred pairs come after the rest, and those with no odds last, in either direction. */
  #sorted(pairs) {
    const { by, ruleset = "" } = this.#sorting;
    const sign = this.#isBackwards ? -1 : 1;
    if (by === "thief" || by === "victim")
      return pairs.sort((one, other) => sign * alphabet.compare(one[by].name, other[by].name));
    const ranked = pairs.map((pair) => {
      if (by === "guesses") return { pair, rank: 0, value: guessesOf(pair).length };
      const { [by]: fraction, barred_by = [] } = pair.odds[ruleset] ?? {};
      return { pair, rank: fraction ? Math.min(barred_by.length, 1) : 2, value: chance(fraction ?? 0) };
    });
    ranked.sort((one, other) => one.rank - other.rank || sign * (other.value - one.value));
    return ranked.map(({ pair }) => pair);
  }

  /** @param {string} ruleset */
  #wordsOf(ruleset) {
    return wordingOf({ wording: this.#roster.wording[ruleset] }, this.#host.word);
  }

  #head() {
    const rulesets = this.#rulesets;
    const tall = (/** @type {Column["by"]} */ by) => this.#heading({ by }, { rowspan: "2" });
    const titles = rulesets.map((id) =>
      element("th", { scope: "colgroup", colspan: "2" }, this.#wordsOf(id)(`ruleset.${id}`)),
    );
    return element(
      "thead",
      {},
      element("tr", {}, tall("victim"), tall("thief"), ...titles, tall("guesses")),
      element(
        "tr",
        {},
        ...rulesets.flatMap((ruleset) => CHANCES.map((by) => this.#heading({ by, ruleset }))),
      ),
    );
  }

  /**
   * @param {Column} column
   * @param {Record<string, string>} [attributes]
   */
  #heading(column, attributes = {}) {
    const { by, ruleset = "" } = column;
    const isSorted = by === this.#sorting.by && ruleset === (this.#sorting.ruleset ?? "");
    const sort = () => {
      [this.#column, this.#isReversed] = [column, isSorted && !this.#isBackwards];
      this.#draw();
    };
    const isAscending = (by === "thief" || by === "victim") !== this.#isBackwards;
    const order = isSorted ? (isAscending ? "ascending" : "descending") : "none";
    const control = button(this.#host.word(`roster.column.${by}`), sort, { name: `${ruleset} ${by}`.trim() });
    return element("th", { scope: "col", "aria-sort": order, ...attributes }, control);
  }

  /** @param {Pair} pair */
  #row(pair) {
    const { word, explain, open } = this.#host;
    const { thief, victim, hp, odds, refusal } = pair;
    const name = `${thief.id} ${victim.id}`;
    const span = String(this.#rulesets.length * 2);
    const cells = refusal
      ? [element("td", { colspan: span, "data-state": "missing" }, explain(refusal))]
      : Object.entries(odds).flatMap(([ruleset, each]) => this.#cells(ruleset, each));
    const title = button(victim.name, () => open(pair), { name, title: word("roster.open") });
    return element(
      "tr",
      { "data-mugging-subject": `roster ${name}` },
      element(
        "th",
        { scope: "row", ...victim.attributes },
        title,
        hp && element("small", {}, word("roster.hp", { hp })),
      ),
      element("td", {}, thief.name, thief.detail && element("small", {}, thief.detail)),
      ...cells,
      this.#guesses(pair),
    );
  }

  /** @param {Pair} pair A guess about the moment, such as a head being out of reach, is listed apart. */
  #guesses(pair) {
    const isPassing = (/** @type {string} */ key) => TRANSIENT.includes(key.slice(key.indexOf(".") + 1));
    const all = guessesOf(pair);
    const fields = this.#fields(all.filter(isPassing));
    return element(
      "td",
      { class: "mugging-guesses" },
      this.#fields(all.filter((key) => !isPassing(key))),
      fields && element("small", {}, this.#host.word("roster.each_time", { fields })),
    );
  }

  /**
   * @param {string} ruleset
   * @param {Pair["odds"][string]} odds
   */
  #cells(ruleset, { knocked_out, death, barred_by, missing, too_costly }) {
    const { word } = this.#host;
    const odds = knocked_out && death ? { knocked_out: percent(knocked_out), death: percent(death) } : null;
    const cell = { "data-ruleset": ruleset };
    if (too_costly)
      return [element("td", { ...cell, colspan: "2", "data-state": "missing" }, word("roster.too_costly"))];
    if (odds && !barred_by.length)
      return CHANCES.map((by) => {
        const isDeadly = by === "death" && death !== "0";
        return element(
          "td",
          {
            ...cell,
            "data-chance": by,
            title: String(by === "death" ? death : knocked_out),
            class: isDeadly ? "mugging-deadly" : "",
          },
          odds[by],
        );
      });
    const reasons = missing.length
      ? word(missing.includes("weapon.kind") ? "roster.no_weapon" : "roster.missing", {
          fields: this.#fields(missing),
        })
      : barred_by.map((code) => this.#wordsOf(ruleset)(`step.broken.${code}`)).join(" ");
    const attributes = { ...cell, colspan: "2", "data-state": missing.length ? "missing" : "barred" };
    const canWaive = odds && !barred_by.some((code) => UNWAIVABLE.includes(code));
    return [
      element("td", attributes, reasons, canWaive && element("small", {}, word("roster.if_waived", odds))),
    ];
  }

  /** @param {string[]} keys */
  #fields(keys) {
    const { word } = this.#host;
    const ownLabels = Object.values(this.#roster.wording);
    const names = keys.map(
      (key) =>
        ownLabels.find((each) => `field.${key}` in each)?.[`field.${key}`] ?? builtInFactName(key, word),
    );
    return [...new Set(names)].join(", ");
  }
}
