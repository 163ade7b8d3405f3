/** The guesses about one thief and one victim, for the GM to correct or accept. */

import { inTurn } from "../../../shared/tools.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { explain, word } from "../../foundry/words.mjs";
import { factGroups } from "../approval/fact-view.mjs";
import { acceptGuesses, correctFact, guessesAbout } from "./guesses.mjs";

/**
 * @import { FactData } from "../../../shared/protocol"
 * @import { Pair } from "../../../shared/roster/roster.mjs"
 * @import { Subject } from "./guesses.mjs"
 */

export class PairPanel {
  id = "roster";

  /** @type {Map<string, {typed: string, error: string}>} What the GM typed and the core refused, by key. */
  refused = new Map();

  /** @type {FactData[]} */
  #facts = [];

  /** @type {string | null} */
  #failure = null;

  #serially = inTurn();
  #thief;
  #victim;
  #pair;

  /**
   * @param {Pair} pair
   * @param {string | null | undefined} weapon The id of the thief's weapon.
   */
  constructor(pair, weapon) {
    this.#pair = pair;
    this.#thief = /** @type {Subject} */ ({ uuids: [pair.thief.id], role: "attacker", weapon });
    this.#victim = /** @type {Subject} */ ({ uuids: pair.victim.ids, role: "victim" });
  }

  /** @param {boolean} isWanted Whether corrections to the victim are for this row's tokens alone. */
  limitToRow(isWanted) {
    this.#victim.tokenOnly = isWanted;
  }

  /** Read both sheets again. */
  refresh() {
    return this.#serially(() => this.#read());
  }

  async #read() {
    try {
      const [thief, victim] = [await guessesAbout(this.#thief), await guessesAbout(this.#victim)];
      this.#thief.weapon = thief.weapon;
      [this.#facts, this.#failure] = [[...thief.facts, ...victim.facts], null];
    } catch (error) {
      [this.#facts, this.#failure] = [[], explain(error)];
    }
  }

  /**
   * @param {string} key
   * @param {string | boolean | undefined} typed Undefined clears the correction.
   */
  correct(key, typed) {
    return this.#serially(async () => {
      const fact = this.#facts.find((each) => each.key === key);
      this.refused.delete(key);
      try {
        if (fact) await correctFact(fact.section === "victim" ? this.#victim : this.#thief, fact, typed);
      } catch (error) {
        this.refused.set(key, { typed: String(typed ?? ""), error: explain(error) });
      }
      await this.#read();
    });
  }

  accept() {
    return this.#serially(async () => {
      await acceptGuesses([this.#thief, this.#victim]);
      await this.#read();
    });
  }

  get view() {
    const { thief, victim, hp } = this.#pair;
    const missing = this.#facts.filter(({ source }) => source === "missing").map(({ key }) => key);
    return {
      subject: `${thief.id} ${victim.id}`,
      title: word("ledger.page", { thief: thief.name, victim: victim.name }),
      unlinked: this.#victim.uuids.some((uuid) => tokenOf(uuid)?.actorLink === false),
      rowOnly: Boolean(this.#victim.tokenOnly),
      noHp: hp === null,
      failure: this.#failure,
      groups: factGroups(this, this.#facts, missing),
      assumed: this.#facts.some(({ source }) => source === "assumed"),
    };
  }
}
