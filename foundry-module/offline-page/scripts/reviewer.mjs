import { steadily } from "../../shared/views/steady.mjs";
import { engine, reportFailure } from "./engine.mjs";
import { data, same } from "./page.mjs";
import { scenarioOf } from "./table.mjs";

/** @import { Scenario } from "./page.mjs" */
/** @import { Store } from "./store.mjs" */

/**
 * @typedef {object} Odds
 * @property {string} ruleset
 * @property {Record<string, string> | null} chances
 * @property {string[]} blocked_by
 * @property {Record<string, string>} conditions
 *
 * @typedef {object} Review
 * @property {Scenario} scenario What was reviewed.
 * @property {{field: string, code: string}[]} faults
 * @property {Record<string, Odds>} [odds] By rule set. Absent while there is a fault.
 * @property {Record<string, string | number>} [implied]
 * @property {number} [hp] The victim's hit points, as the core read them.
 */

/** Has the core check the form as it changes. One call runs at a time, and a stale answer is dropped. */
export class Reviewer {
  /** @type {Review | null} */
  #last = null;

  /** @type {Promise<Review | null> | null} */
  #running = null;

  /** @type {((review: Review) => void)[]} */
  #watchers = [];

  #failed = false;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    // After a failure the user decides when to try again, not each keystroke.
    store.watch(() => this.#failed || this.current());
  }

  /** @param {(review: Review) => void} watcher Called with each new review. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @returns {Promise<Review | null>} The review of the form as it stands, or null if the engine failed. */
  current() {
    this.#running ??= this.#catchUp().finally(() => {
      this.#running = null;
    });
    return this.#running;
  }

  async #catchUp() {
    this.#failed = false;
    try {
      await engine.start();
      while (!this.#stands(this.#last)) {
        const scenario = structuredClone(scenarioOf(this.#store.table));
        const reply = await engine.call({ op: "review", scenario });
        const review = { ...reply, scenario, faults: reply.faults.map(placed) };
        if (!this.#stands(review)) continue;
        this.#last = review;
        await steadily(() => {
          for (const watcher of this.#watchers) watcher(review);
        });
      }
      return this.#last;
    } catch (error) {
      this.#failed = true;
      reportFailure(error, () => this.current());
      return null;
    }
  }

  /** @param {Review | null} review */
  #stands(review) {
    return same(review?.scenario, scenarioOf(this.#store.table));
  }
}

/** @param {Review["faults"][number]} fault One in a whole part, such as the weapon, goes to its first field. */
function placed(fault) {
  return {
    ...fault,
    field: data.fields.find(({ path }) => path.startsWith(`${fault.field}.`))?.path ?? fault.field,
  };
}
