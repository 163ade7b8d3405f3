/** The window in which a thief sees what the victim carries, and chooses what to take. */

import { loadStyles } from "../../foundry/downloads.mjs";
import { LiveWindow, rowOf } from "../../foundry/live-window.mjs";
import { template } from "../../foundry/module.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { notify, Problem, report, word } from "../../foundry/words.mjs";
import { faceOf, nameOf } from "../../model/faces.mjs";
import { approvalFor, evidentProblem, findsInView } from "../../model/searches.mjs";
import { asThief } from "../thief.mjs";
import { requestRobbery } from "./request.mjs";

/** @import { Take } from "../../model/requests.mjs" */

const CHANGES = /** @type {const} */ ([
  "updateActor",
  "updateItem",
  "deleteItem",
  "deleteToken",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
]);

/** @type {Map<string, TakeWindow>} Those that are open, by their thief and victim. */
const windows = new Map();

for (const hook of CHANGES) {
  Hooks.on(hook, () => {
    for (const window of windows.values()) window.follow().catch(report);
  });
}

export class TakeWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["mugging", "mugging-take"],
    window: { title: "MUGGING.tool.search" },
    position: { width: 460 },
    /** @type {Record<string, (this: TakeWindow) => unknown>} */
    actions: {
      coins() {
        this.#take(this.#rows({ withCoins: true }));
      },
      everything() {
        this.#request("everything");
      },
      ticked() {
        this.#take(this.#rows());
      },
      review() {
        this.#request(null);
      },
    },
  };

  static PARTS = {
    list: { template: template("take"), scrollable: ["ul"] },
    footer: { template: template("take-footer") },
  };

  /** @type {Set<string>} The keys of the finds that the user has ticked. */
  #ticked = new Set();

  /** @type {Map<string, number>} By a find's key, how many of that stack the user has typed. */
  #counts = new Map();

  #thief;
  #victim;

  /**
   * @param {TokenDocument} thief
   * @param {TokenDocument} victim
   */
  constructor(thief, victim) {
    super();
    this.#thief = thief;
    this.#victim = victim;
  }

  /**
   * @param {TokenDocument} thief
   * @param {TokenDocument} victim
   */
  static async show(thief, victim) {
    await loadStyles("styles/finds.css");
    const window = windows.get(`${thief.uuid} ${victim.uuid}`) ?? new TakeWindow(thief, victim);
    windows.set(window.#subject, window);
    await window.refresh({ open: true });
    window.bringToFront();
  }

  get #subject() {
    return `${this.#thief.uuid} ${this.#victim.uuid}`;
  }

  /** The two tokens, each null if it has been deleted. */
  get #pair() {
    return /** @type {const} */ ([tokenOf(this.#thief.uuid), tokenOf(this.#victim.uuid)]);
  }

  /** Redraw, or close if the search is over. */
  async follow() {
    if (approvalFor(...this.#pair)) return this.refresh();
    windows.delete(this.#subject);
    notify("warn", word(`problem.${evidentProblem(...this.#pair) ?? "search_over"}`));
    return this.dismiss();
  }

  /** @param {{withCoins?: boolean}} [options] Whether to count all the coins as ticked too. */
  #rows({ withCoins = false } = {}) {
    /** @type {Set<string>} The finds that are ticked in full. A container among them brings its contents along. */
    const whole = new Set();
    return findsInView(...this.#pair).map((find) => {
      const { key, count, around } = find;
      const comesAlong = around.some((container) => whole.has(container));
      const isWhole = comesAlong || (withCoins && find.coin !== null);
      const wanted = isWhole ? count : Math.min(this.#counts.get(key) ?? count, count);
      const ticked = isWhole || this.#ticked.has(key);
      if (ticked && wanted === count) whole.add(key);
      return { ...find, depth: around.length, wanted, ticked, comesAlong, isStack: count > 1 };
    });
  }

  /** @override */
  describe() {
    const [rows, subject] = [this.#rows(), this.#subject];
    const names = { thief: nameOf(faceOf(this.#thief)), victim: nameOf(faceOf(this.#victim)) };
    const heading = word(rows.length ? "take.heading" : "take.nothing", names);
    return {
      list: { rows, subject, heading, token: this.#victim.uuid },
      footer: { subject, any: rows.length > 0, coins: rows.some(({ coin }) => coin), isGm: game.user.isGM },
    };
  }

  /**
   * @override
   * @param {HTMLInputElement} input
   */
  async edited(input) {
    const key = rowOf(input);
    if (input.type === "number") {
      const count = Math.floor(input.valueAsNumber);
      if (count > 0) this.#counts.set(key, count);
      this.#ticked[count > 0 ? "add" : "delete"](key);
    } else this.#ticked[input.checked ? "add" : "delete"](key);
  }

  /** @param {{key: string, wanted: number, ticked: boolean}[]} rows */
  #take(rows) {
    const take = rows.filter(({ ticked }) => ticked).map(({ key, wanted }) => ({ key, count: wanted }));
    if (take.length) this.#request(take);
    else report(new Problem("nothing_ticked"));
  }

  /** @param {Take | null} take */
  async #request(take) {
    if (!this.isOpen) return;
    const request = await asThief(this.#thief, async (thief) => requestRobbery(thief, this.#victim, take));
    if (request) await this.close();
  }

  _onClose() {
    if (windows.get(this.#subject) === this) windows.delete(this.#subject);
  }
}
