/** The rule set of one request to mug, and the others that would allow a mugging that it bars. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { ruleSetsByUse, ruleSetWith, usualRuleSetId } from "../../model/rule-sets.mjs";

/**
 * @import { Operations } from "../../../shared/protocol"
 * @import { RuleSet } from "../../model/rule-sets.mjs"
 */

const MOST_OFFERS = 3;

/** The core is asked about this many rule sets at once. It gets the rest only while it has nothing else to do. */
const ASKED_AT_ONCE = 4;

export class RuleChoice {
  /** @type {string | null} The id that the GM has picked in the prompt. */
  picked = null;

  /** @type {Set<string>} The ids of the rule sets that would allow the mugging. */
  #allowing = new Set();

  /** The number of the latest search for those. An earlier one stops when it sees that this has changed. */
  #search = 0;

  #context;
  #request;

  /**
   * @param {import("../context.mjs").Context} context
   * @param {import("../../model/requests.mjs").Request} request
   */
  constructor(context, request) {
    this.#context = context;
    this.#request = request;
  }

  /** The id of the rule set that the attacker uses when nobody chooses. */
  get usual() {
    return usualRuleSetId(tokenOf(this.#request.thief)?.actorId);
  }

  /** The id that the GM has picked, or else that the request names, if any. The world may not have it. */
  get #wanted() {
    return this.picked ?? this.#request.ruleset;
  }

  /** The id of the rule set that applies. */
  get id() {
    return ruleSetWith(this.#wanted)?.id ?? this.usual;
  }

  /** Whether a rule set is wanted that the world does not have, so that the usual one stands in. */
  get isGone() {
    return this.#wanted !== null && this.#wanted !== this.id;
  }

  /**
   * Whether the request names a rule set that the GM has not agreed to.
   * @param {boolean} isByGm A GM may name any that the world has.
   */
  isUnusual(isByGm) {
    const { ruleset } = this.#request;
    return ruleset !== null && (isByGm ? !ruleSetWith(ruleset) : ruleset !== this.usual);
  }

  /** The rule set as a card names it. A built-in one's name is left to each reader's language. */
  get label() {
    const { id } = this;
    const name = ruleSetWith(id)?.own?.name;
    return name ? { id, name } : { id };
  }

  /** @returns {RuleSet[]} The other rule sets, those in use first. */
  get #candidates() {
    const [{ inUse, others }, { id }] = [ruleSetsByUse(), this];
    return [...inUse, ...others].filter((each) => each.id !== id);
  }

  /** The first few of them that would allow the mugging. */
  get offers() {
    return this.#candidates.filter(({ id }) => this.#allowing.has(id)).slice(0, MOST_OFFERS);
  }

  /** Offer nothing, and stop looking. */
  dropOffers() {
    this.#search += 1;
    this.#allowing.clear();
  }

  /**
   * Ask the core which other rule sets would allow the mugging. The prompt does not wait for this. An earlier offer
   * stays until its new answer comes, so that the buttons do not jump.
   * @param {(id: string) => Operations["allows"]["request"]} under Gives the question about one rule set.
   * @param {() => boolean} isWanted Whether the request is still waiting.
   */
  async findOffers(under, isWanted) {
    const { engine, changes } = this.#context;
    const search = ++this.#search;
    let found = 0;
    for (const [place, { id }] of this.#candidates.entries()) {
      const ask = async () =>
        place < ASKED_AT_ONCE ? engine.call(under(id)) : engine.callWhenIdle(under(id));
      // A rule set that cannot be tried is not offered. The GM is told why if they pick it.
      const { allowed } = await ask().catch(() => ({ allowed: false }));
      if (search !== this.#search || !isWanted() || !engine.works) return;
      if (allowed !== this.#allowing.has(id)) {
        this.#allowing[allowed ? "add" : "delete"](id);
        changes.announce();
      }
      found += Number(allowed);
      if (found === MOST_OFFERS) return;
    }
  }
}
