/** Asks the core for a roster, a few victims at a time. Results are cached, so a change recomputes only its own rows. */

import { MAX_THIEVES, MAX_VICTIMS } from "../constants.mjs";
import { Refusal } from "../engine/errors.mjs";
import { inTurn } from "../tools.mjs";

/**
 * @import { RosterReply, VictimRow } from "../protocol"
 *
 * @typedef {object} Person A thief or a victim.
 * @property {string} id
 * @property {string[]} [ids] If the row stands for several identical victims, the id of each.
 * @property {string} name
 * @property {string} [detail] Shown under a thief's name.
 * @property {object} input What the core is sent about them.
 * @property {Record<string, string>} [attributes] HTML attributes for the cell that names them.
 *
 * @typedef {object} Pair
 * @property {Person} thief
 * @property {Person} victim
 * @property {string | null} hp
 * @property {VictimRow["prospects"][number]} odds By rule set. Empty if there is a `refusal`.
 * @property {Refusal | null} refusal
 *
 * @typedef {{person: Person, key: string}} Keyed The key is their input as JSON, under which their results are cached.
 * @typedef {{thieves: Person[], request: object, known: Map<string, VictimRow | Refusal>}} Batch
 * As many thieves as one request takes, and the cached result of each victim against them.
 */

/** In characters of JSON. No more victims are added past this, as a long request would hold up a mugging. */
const LONGEST_REQUEST = 100_000;

/** The same for thieves, who are read again for each request. The core refuses several very large sheets. */
const LONGEST_THIEVES = 400_000;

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

  /** @returns {Pair[]} The pairs whose results have arrived. */
  get pairs() {
    return [...this.#batches.values()].flatMap(({ thieves, known }) =>
      this.#victims.flatMap(({ person: victim, key }) => {
        const found = known.get(key);
        if (!found) return [];
        const [refusal, row] = found instanceof Refusal ? [found, null] : [null, found];
        return thieves.map((thief, place) => {
          return {
            thief,
            victim,
            hp: row?.hp ?? null,
            odds: row?.prospects[place] ?? {},
            refusal,
          };
        });
      }),
    );
  }

  /**
   * Start on this roster, in place of any earlier one.
   * @param {object} rules The request, without its thieves and victims.
   * @param {Person[]} thieves
   * @param {Person[]} victims
   * @returns {Promise<void>} Resolves when it is complete, has failed, or has been replaced.
   */
  update(rules, thieves, victims) {
    const keyed = victims.map((person) => ({ person, key: JSON.stringify(person.input) }));
    const keys = new Set(keyed.map(({ key }) => key));
    const batches = new Map();
    for (const batch of inBatches(thieves)) {
      const request = { ...rules, thieves: batch.map(({ input }) => input) };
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
      /** @type {{row: VictimRow, next: number} | null} What has arrived of a row that comes in parts. */
      let part = null;
      // The first request is small, so that some rows appear at once.
      for (let most = 2; waiting.length && batches === this.#batches && !this.failure; ) {
        const sent = nextVictims(waiting, most);
        try {
          const start = part?.next ?? 0;
          /** @type {RosterReply} */
          const reply = await this.#call({
            ...request,
            start,
            victims: sent.map(({ person }) => person.input),
          });
          const [first, ...rest] = reply.victims;
          /** @type {VictimRow} */
          const row = part ? joined(part.row, first) : first;
          part = reply.next ? { row, next: reply.next } : null;
          if (!part) for (const whole of [row, ...rest]) known.set(String(waiting.shift()?.key), whole);
          this.wording = reply.wording;
          most = Math.min(Math.ceil(reply.victims.length * 1.5), MAX_VICTIMS);
        } catch (error) {
          // The core refuses a whole request for one bad sheet, so go on with one victim at a time.
          if (!(error instanceof Refusal)) this.failure = error;
          else if (sent.length === 1) known.set(String(waiting.shift()?.key), error);
          [most, part] = [1, null];
        }
        this.#onProgress();
      }
    }
  }
}

/**
 * @param {Person[]} thieves
 * @returns {Person[][]} In order, as many at a time as one request takes.
 */
function inBatches(thieves) {
  /** @type {Person[][]} */
  const batches = [];
  for (const thief of thieves) {
    const longer = [...(batches.at(-1) ?? []), thief];
    const fits =
      longer.length <= MAX_THIEVES &&
      JSON.stringify(longer.map(({ input }) => input)).length <= LONGEST_THIEVES;
    if (fits && batches.length) batches[batches.length - 1] = longer;
    else batches.push([thief]);
  }
  return batches;
}

/**
 * @param {VictimRow} row
 * @param {VictimRow} more The next part of it.
 * @returns {VictimRow}
 */
function joined(row, more) {
  return { ...row, prospects: row.prospects.map((odds, place) => ({ ...odds, ...more.prospects[place] })) };
}

/**
 * @param {Keyed[]} waiting
 * @param {number} most
 */
function nextVictims(waiting, most) {
  let length = 0;
  return waiting.slice(0, most).filter(({ key }) => {
    const isWithin = length < LONGEST_REQUEST;
    length += key.length;
    return isWithin;
  });
}
