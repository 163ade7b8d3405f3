import { Refusal } from "../../../shared/engine/errors.mjs";
import { same } from "../../../shared/tools.mjs";
import { steadily } from "../../../shared/views/steady.mjs";
import { data } from "../state/basics.mjs";
import { missingIn, rulesToCompare, scenarioToCompare } from "../state/state.mjs";
import { engine, reportFailure } from "./engine.mjs";

/** @import { FieldFault, Operations, RuleFile, ScenarioInput } from "../../../shared/protocol" */
/** @import { Store } from "./store.mjs" */

/**
 * @typedef {{scenario: ScenarioInput, others: RuleFile[], missing: string[], id: string[]}} Asked
 * @typedef {Operations["review"]["reply"] & {asked: Asked, others: RuleFile[]}} Review
 * Its `others` are those that were compared.
 */

/** Has the core check the form as it changes. One call runs at a time, and a stale reply is dropped. */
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
    // After a failure, typing does not retry. The user does that with the notice's button.
    store.watch(() => this.#failed || this.current());
  }

  /** @param {(review: Review) => void} watcher Called with each new review. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Hold the review back until `reply` has arrived and the page has had time to draw it.
   * @param {Promise<unknown>} reply
   */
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
        const reply = await reviewOf(asked);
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
    // The ids force a review of a new thief or victim, even one with the same values as the last.
    return {
      scenario: scenarioToCompare(state),
      others: rulesToCompare(state),
      missing: missingIn(state),
      id: [state.attacker, state.victim],
    };
  }
}

/**
 * If the user's other rule sets are too large to load together, the one in use is reviewed without them.
 * @param {Asked} asked
 * @returns {Promise<Operations["review"]["reply"] & {others: RuleFile[]}>}
 */
async function reviewOf(asked) {
  try {
    const reply = await engine.call({ op: "review", ...asked, scenario: { ...asked.scenario } });
    return { ...reply, others: asked.others };
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "others_too_large")) throw error;
    return reviewOf({ ...asked, others: [] });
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
