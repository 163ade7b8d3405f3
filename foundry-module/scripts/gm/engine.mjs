/** This browser's rules engine, as the settings choose it. */

import { Engine } from "../../shared/engine/engine.mjs";
import { ID, self } from "../foundry/module.mjs";
import { explain, notify, report, word } from "../foundry/words.mjs";
import { registerEngineSettings } from "../settings.mjs";

/** @type {Engine | undefined} */
let current;

/** Raises `ready` when an engine has started, or works again after a failure. */
export const engineEvents = new EventTarget();

/** Start the engine in the background, and again whenever its settings change. */
export function startEngine() {
  // Saving the settings form changes up to three of them in a row.
  registerEngineSettings(foundry.utils.debounce(restart, 100));
  restart();
}

function restart() {
  current?.stop();
  const started = new Engine({
    bridge: chosenBridge(),
    onFallback: (error) => notify("warn", word("ui.fallback", { cause: explain(error) })),
    onReady: () => engineEvents.dispatchEvent(new Event("ready")),
  });
  current = started;
  started.start().catch((error) => current === started && report(error));
}

/** The bridge that the settings name, or null if they choose the built-in engine. */
export function chosenBridge() {
  if (game.settings.get(ID, "engine") !== "bridge") return null;
  const [url, token] = [game.settings.get(ID, "bridgeUrl"), game.settings.get(ID, "bridgeToken")];
  return { url, token, version: self().version };
}

/** @returns {Engine} */
export function engine() {
  return /** @type {Engine} */ (current);
}
