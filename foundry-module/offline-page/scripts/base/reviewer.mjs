import { same } from "../../../shared/tools.mjs";
import { steadily } from "../../../shared/views/steady.mjs";
import { data } from "../state/basics.mjs";
import { othersOf, scenarioOf } from "../state/state.mjs";
import { engine, reportFailure } from "./engine.mjs";

/** @import { FieldFault, Operations, RuleFile, ScenarioInput } from "../../../shared/protocol" */
/** @import { Store } from "./store.mjs" */

/**
 * @typedef {{scenario: ScenarioInput, others: RuleFile[], id: string[]}} Asked
 * @typedef {Operations["review"]["reply"] & {asked: Asked}} Review
 */

/** Has the core check the form as it changes. One call runs at a time, and a stale answer is dropped. */
export class Reviewer {
  /** @type {Review | null} */
  #last = null;

  /** @type {Promise<Review | null> | null} */
  #running = null;

  /** @type {((review: Review) => void)[]} */
  #watchers = [];

  /** @type {Promise<unknown> | null} */
  #waitingFor = null;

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

  /** @param {Promise<unknown>} reply The review waits until this has come, and has had its turn to be drawn. */
  letGoFirst(reply) {
    this.#waitingFor = Promise.allSettled([reply]).then(() => new Promise((done) => setTimeout(done)));
  }

  get hasReviewed() {
    return this.#last !== null;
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
      await this.#waitingFor;
      while (!this.#isCurrent(this.#last)) {
        const asked = this.#question();
        const reply = await engine.call({ op: "review", ...asked });
        const review = { ...reply, asked, faults: reply.faults.map(onAField) };
        if (!this.#isCurrent(review)) continue;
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
  #isCurrent(review) {
    return same(review?.asked, this.#question());
  }

  #question() {
    const { state } = this.#store;
    // With the ids, a new thief or victim is reviewed even if they are just like the last.
    return { scenario: scenarioOf(state), others: othersOf(state), id: [state.attacker, state.victim] };
  }
}

/**
 * A fault in a whole section, such as the weapon, is shown at that section's first field. One inside a field,
 * as in a rule file, is shown at that field.
 * @param {FieldFault} fault
 */
function onAField(fault) {
  return {
    ...fault,
    field:
      data.fields.find(
        ({ path }) => path.startsWith(`${fault.field}.`) || fault.field?.startsWith(`${path}.`),
      )?.path ?? fault.field,
  };
}
