/** The page's one engine. It starts as this module loads, before anything is drawn. */

import { EngineError, Refusal } from "../../../shared/engine/errors.mjs";
import { WorkerEngine } from "../../../shared/engine/worker-engine.mjs";
import { button } from "../../../shared/views/element.mjs";
import { faultText } from "../../../shared/views/wording.mjs";
import { word } from "../state/basics.mjs";
import { byId } from "./dom.mjs";
import { readEmbedded } from "./embedded.mjs";
import { dismiss, notify } from "./notices.mjs";

/** @import { FieldFault } from "../../../shared/protocol" */

/** The site has the engine's files beside it. The single file carries them. */
export const isSite = document.querySelector("link[rel=manifest]") !== null;

export const engine = new WorkerEngine({
  ...(isSite ? { baseUrl: "engine/" } : { read: readEmbedded }),
  onProgress(fraction) {
    byId("progress").value = fraction;
    show(fraction < 1 ? "loading" : "ready");
  },
});

// A failure to start is reported by the next call to the engine.
engine.start().catch(() => {});

/** @param {"loading" | "ready" | "failed"} state */
function show(state) {
  if (document.body.dataset.engine === state) return;
  document.body.dataset.engine = state;
  byId("engine").textContent = word(`page.engine.${state}`);
  if (state === "loading") dismiss("engine");
}

/** @param {FieldFault} fault */
export const explainFault = ({ code, values }) => faultText(`error.${code}`, values, word);

/**
 * The message for a failed call to the engine. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof EngineError) return word(`engine.${error.code}`, error.values);
  if (error instanceof Refusal) return explainFault(error);
  throw error;
}

/**
 * Report a failed call that the user cannot fix in the form, and offer to try again.
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function reportFailure(error, retry) {
  if (error instanceof EngineError) show("failed");
  const again = button(word("page.engine.retry"), () => {
    dismiss("engine");
    retry();
  });
  notify("engine", explain(error), { problem: true, actions: [again] });
}
