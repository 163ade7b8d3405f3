/** The page's one engine. It starts as this module loads, before anything is drawn. */

import { EngineError } from "../../../shared/engine/errors.mjs";
import { WorkerEngine } from "../../../shared/engine/worker-engine.mjs";
import { button } from "../../../shared/views/element.mjs";
import { causeOf, explainCall } from "../../../shared/views/faults.mjs";
import { has, word } from "../state/basics.mjs";
import { weaponLabel } from "../state/weapons.mjs";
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

/**
 * The sentence to show at a field. A weapon that it suggests is named as in the page's menu.
 * @param {Omit<FieldFault, "field">} fault
 */
export function explainFault({ code, values }) {
  const named = code === "unknown_weapon" ? { ...values, nearest: weaponLabel(`${values.nearest}`) } : values;
  return causeOf({ code, values: named }, { word, has });
}

/**
 * The message for a failed call to the engine. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function explain(error) {
  const text = explainCall(error, { word, has });
  if (text === null) throw error;
  return text;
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
