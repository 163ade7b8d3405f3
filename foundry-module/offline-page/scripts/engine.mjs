/** The page's one engine. It starts as this module loads, before anything is drawn. */

import { EngineError } from "../../shared/engine/errors.mjs";
import { WorkerEngine } from "../../shared/engine/worker-engine.mjs";
import { readEmbedded } from "./embedded.mjs";
import { button, dismiss, notify } from "./notices.mjs";
import { byId, word } from "./page.mjs";

/** The site has the engine's files beside it. The single file carries them. */
export const isSite = document.querySelector("link[rel=manifest]") !== null;

export const engine = new WorkerEngine({
  ...(isSite ? { baseUrl: "engine/" } : { read: readEmbedded }),
  onProgress(fraction) {
    byId("progress").value = fraction;
    show(fraction < 1 ? "loading" : "ready");
  },
});

// Whoever calls the engine next reports a failure.
engine.start().catch(() => {});

/** @param {"loading" | "ready" | "failed"} state */
function show(state) {
  if (document.body.dataset.engine === state) return;
  document.body.dataset.engine = state;
  byId("engine").textContent = word(`table.engine.${state}`);
  if (state === "loading") dismiss("engine");
}

/**
 * What went wrong with a call, in the page's language.
 * @param {any} error An EngineError, a Refusal, or a fault from the core.
 * @returns {string}
 */
export function explain(error) {
  if (!error.values) throw error;
  return word(`${error instanceof EngineError ? "engine" : "error"}.${error.code}`, error.values);
}

/**
 * Report a call that failed through no fault in the form.
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function reportFailure(error, retry) {
  if (error instanceof EngineError) show("failed");
  const again = button(word("table.engine.retry"), () => {
    dismiss("engine");
    retry();
  });
  notify("engine", explain(error), { problem: true, actions: [again] });
}
