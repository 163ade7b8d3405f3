/** Asks the core a question and applies its reply to the page's state. */

import { inTurn, same } from "../../../shared/tools.mjs";
import { engine, reportFailure } from "./engine.mjs";

/** @import { Operations } from "../../../shared/protocol" */
/** @import { State } from "../state/state.mjs" */
/** @import { Store } from "./store.mjs" */

const serially = inTurn();

/**
 * Ask the core about the state, and store its reply. Calls run one at a time, so that no quick click is lost.
 * @template {keyof Operations} Op
 * @template T
 * @param {Store} store
 * @param {Op} op
 * @param {(state: State) => Omit<Operations[Op]["request"], "op"> | null} requestFor Null cancels the call.
 * @param {(state: State, reply: Operations[Op]["reply"]) => T} apply
 * @param {(result: T) => unknown} whenShown
 */
export function consult(store, op, requestFor, apply, whenShown) {
  async function attempt() {
    const request = requestFor(store.state);
    if (!request) return;
    const sent = /** @type {Operations[keyof Operations]["request"]} */ ({ op, ...request });
    const reply = /** @type {Operations[Op]["reply"]} */ (await engine.call(sent));
    // If the user or another tab changed the facts while the core was answering, ask again.
    const applied = store.update(
      (state) => same(requestFor(state), request) && { result: apply(state, reply) },
      (done) => done && whenShown(done.result),
    );
    if (!applied) await attempt();
  }
  const retry = () => consult(store, op, requestFor, apply, whenShown);
  serially(attempt).catch((error) => reportFailure(error, retry));
}
