/** One request to search or rob while the GM considers it: what would be found, and what is struck off. */

import { tokenOf } from "../../documents.mjs";
import { approvalsOn, isFor, obstacle, searchFor } from "../../searches.mjs";
import { explain } from "../../words.mjs";
import { engine } from "../engine.mjs";
import { newRobbery } from "../ledger/robbery.mjs";
import { storeOnShared } from "../world/actor-writes.mjs";
import { aboutGoods } from "../world/holders.mjs";
import { sharedActor, sharedItem } from "../world/sheets.mjs";
import { Pending } from "./pending.mjs";

/**
 * @import { Searched } from "../../../shared/protocol"
 * @import { Decision } from "./pending.mjs"
 */

/** @extends {Pending<Searched>} */
export class PendingSearch extends Pending {
  /** @type {Map<string, number>} How many of each find the GM has chosen, by key. A tick is Infinity. */
  #counts = new Map();

  /**
   * @param {import("./pending.mjs").Message} message
   * @param {import("../../requests.mjs").RobberyRequest} request
   * @param {string | null} creator
   */
  constructor(message, request, creator) {
    super(message, request, creator);
    this.take = request.take;
    this.audience = this.#earlier?.audience ?? this.audience;
  }

  /** The approval that this one would replace. */
  get #earlier() {
    return approvalsOn(tokenOf(this.victim)?.actor).find((each) => isFor(each, tokenOf(this.thief)?.actor));
  }

  get isReady() {
    return this.prompt !== null && !this.refused.size;
  }

  /** @returns {Decision | null} What becomes of it without the GM, or null if the GM must decide. */
  get automatic() {
    const [thief, victim] = [tokenOf(this.thief), tokenOf(this.victim)];
    const search = searchFor(thief, victim);
    const isPickedTooLate = Array.isArray(this.take) && !search;
    const problem = this.isForged
      ? "not_owner"
      : (obstacle(thief, victim) ?? (isPickedTooLate && "search_over"));
    if (problem) return this.closing(problem);
    // A GM who asks to search again wants to change what is found.
    if (!search || (this.take === null && game.users.get(this.author ?? "")?.isGM)) return null;
    if (this.take === null) return this.closing("searched");
    return { status: "robbing", audience: search.audience, robbery: newRobbery(this.thief, this.take, null) };
  }

  /**
   * @override
   * @param {string} ending
   * @returns {Decision}
   */
  closing(ending) {
    const robbery = { ...newRobbery(this.thief, this.take, null), lane: this.id };
    return { ...super.closing(ending), robbery };
  }

  /**
   * @param {import("../../../shared/protocol").GmFind} find
   * @returns {number | null} How many are found, or null for all. What an earlier search struck off stays off.
   */
  allowed({ key, count, dice, doubtful }) {
    const earlier = dice.length ? null : this.#earlier?.approved;
    const before = earlier ? (earlier.find((each) => each.key === key)?.count ?? 0) : doubtful ? 0 : Infinity;
    const wanted = this.#counts.get(key) ?? before;
    return wanted > 0 && wanted >= count ? null : wanted;
  }

  refresh() {
    return this.serially(() => this.#read());
  }

  /**
   * @param {object} seen The prompt as it was shown. Only its finds are approved, and any purse just typed.
   * @returns {Promise<Decision | null>} Null if it cannot be approved.
   */
  approval(seen) {
    return this.serially(async () => {
      await this.#read();
      if (!this.prompt || !this.isReady) return null;
      const shown = new Set(/** @type {Searched} */ (seen).finds.map(({ key }) => key));
      const approved = this.prompt.finds
        .filter((find) => shown.has(find.key) || find.dice.length)
        .map((find) => ({ key: find.key, count: this.allowed(find) }))
        .filter(({ count }) => count !== 0);
      return { status: "robbing", robbery: newRobbery(this.thief, this.take, approved) };
    });
  }

  /**
   * @param {HTMLInputElement} input
   * @param {string} key That of its row.
   */
  async edit({ name, value, checked }, key) {
    if (name === "find") this.#counts.set(key, checked ? Infinity : 0);
    if (name === "count") this.#counts.set(key, value ? Math.max(Math.floor(Number(value)), 0) : Infinity);
    if (name === "never") await this.serially(() => this.#hide(key, checked));
    if (name === "purse") await this.serially(() => this.#givePurse(value.trim()));
  }

  /**
   * @param {string} key
   * @param {boolean} value
   */
  async #hide(key, value) {
    const token = this.token(this.victim);
    const item = token.actor.items.get(String(this.prompt?.finds.find((find) => find.key === key)?.item));
    if (item) await storeOnShared(sharedItem(item, sharedActor(token.actor, token)), "neverFound", { value });
  }

  /** @param {string} text */
  async #givePurse(text) {
    const token = this.token(this.victim);
    const { victim, ...about } = aboutGoods(token.actor);
    this.refused.delete("purse");
    try {
      await engine().call({ op: "search", ...about, victim: { ...victim, purse: { dice: text } } });
      await storeOnShared(sharedActor(token.actor, token), "purseDice", { text });
    } catch (error) {
      this.refused.set("purse", { typed: text, error: explain(error) });
    }
  }

  #read() {
    return this.updatePrompt(
      () => aboutGoods(this.token(this.victim).actor),
      (about) => engine().call({ op: "search", ...about }),
    );
  }
}
