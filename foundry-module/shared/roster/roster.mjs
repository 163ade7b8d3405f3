/** Has the core work out a roster, a few victims at a time, and keeps what is still true when it changes. */

import { MAX_THIEVES, MAX_VICTIMS } from "../constants.mjs";
import { Refusal } from "../engine/errors.mjs";
import { inTurn } from "../tools.mjs";

/**
 * @import { Prospect, RosterReply, VictimRow } from "../protocol"
 *
 * @typedef {object} Entrant
 * @property {string} id
 * @property {string[]} [ids] If it stands for several who are alike, the id of each.
 * @property {string} name
 * @property {object} entry What the core is sent of them.
 * @property {Record<string, string>} [attributes] For the cell that names them.
 *
 * @typedef {object} Pair
 * @property {Entrant} thief
 * @property {Entrant} victim
 * @property {string | null} hp
 * @property {Record<string, Prospect>} prospects By rule set. Empty if there is a `refusal`.
 * @property {Refusal | null} refusal
 *
 * @typedef {{entrant: Entrant, key: string}} Keyed With their entry as JSON.
 * @typedef {{thieves: Entrant[], request: object, known: Map<string, VictimRow | Refusal>}} Batch
 * As many thieves as one request takes, and what is known of each victim against them.
 */

/** A request holds no more victims once it is this long, as reading them would hold up other requests. */
const LONGEST_REQUEST = 100_000;

export class Roster {
  /** @type {RosterReply["wording"]} */
  wording = {};

  /** @type {unknown} Why the work has stopped, if the engine failed. */
  failure = null;

  /** @type {Map<string, Batch>} By their request as JSON. */
  #batches = new Map();

  /** @type {Keyed[]} */
  #victims = [];

  #serially = inTurn();
  #call;
  #onProgress;

  /**
   * @param {(request: any) => Promise<RosterReply>} call
   * @param {() => void} onProgress
   */
  constructor(call, onProgress) {
    this.#call = call;
    this.#onProgress = onProgress;
  }

  /** How many pairs there will be. */
  get size() {
    return [...this.#batches.values()].flatMap(({ thieves }) => thieves).length * this.#victims.length;
  }

  /** @returns {Pair[]} Those that are ready. */
  get pairs() {
    return [...this.#batches.values()].flatMap(({ thieves, known }) =>
      this.#victims.flatMap(({ entrant: victim, key }) => {
        const found = known.get(key);
        if (!found) return [];
        const [refusal, standing] = found instanceof Refusal ? [found, null] : [null, found];
        return thieves.map((thief, place) => {
          return {
            thief,
            victim,
            hp: standing?.hp ?? null,
            prospects: standing?.prospects[place] ?? {},
            refusal,
          };
        });
      }),
    );
  }

  /**
   * Start on this roster, in place of any earlier one.
   * @param {object} rules The request, less its thieves and victims.
   * @param {Entrant[]} thieves
   * @param {Entrant[]} victims
   * @returns {Promise<void>} Resolves when it is complete, has failed, or has been replaced.
   */
  update(rules, thieves, victims) {
    const keyed = victims.map((entrant) => ({ entrant, key: JSON.stringify(entrant.entry) }));
    const keys = new Set(keyed.map(({ key }) => key));
    const batches = new Map();
    for (const batch of Map.groupBy(thieves, (_, place) => Math.floor(place / MAX_THIEVES)).values()) {
      const request = { ...rules, thieves: batch.map(({ entry }) => entry) };
      const key = JSON.stringify([batches.size, request]);
      const known = new Map(
        [...(this.#batches.get(key)?.known ?? [])].filter(([victim]) => keys.has(victim)),
      );
      batches.set(key, { thieves: batch, request, known });
    }
    [this.#batches, this.#victims, this.failure] = [batches, keyed, null];
    this.#onProgress();
    return this.#serially(() => this.#work(batches, keyed));
  }

  /**
   * @param {Map<string, Batch>} batches
   * @param {Keyed[]} victims
   */
  async #work(batches, victims) {
    for (const { request, known } of batches.values()) {
      const waiting = victims.filter(({ key }) => !known.has(key));
      // The first is small, so that there is something to see at once.
      for (let most = 2; waiting.length && batches === this.#batches && !this.failure; ) {
        const batch = nextBatch(waiting, most);
        try {
          const reply = await this.#call({ ...request, victims: batch.map(({ entrant }) => entrant.entry) });
          for (const standing of reply.victims) known.set(String(waiting.shift()?.key), standing);
          this.wording = reply.wording;
          most = Math.min(Math.ceil(reply.victims.length * 1.5), MAX_VICTIMS);
        } catch (error) {
          // One bad sheet refuses its whole batch, so they are then tried one at a time.
          if (!(error instanceof Refusal)) this.failure = error;
          else if (batch.length === 1) known.set(String(waiting.shift()?.key), error);
          most = 1;
        }
        this.#onProgress();
      }
    }
  }
}

/**
 * @param {Keyed[]} waiting
 * @param {number} most
 */
function nextBatch(waiting, most) {
  let length = 0;
  return waiting.slice(0, most).filter(({ key }) => {
    const isWithin = length < LONGEST_REQUEST;
    length += key.length;
    return isWithin;
  });
}
