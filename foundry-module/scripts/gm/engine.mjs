/** This browser's rules engine, as the settings choose it. */

import { Engine } from "../../shared/engine/engine.mjs";
import { ID, self } from "../module.mjs";
import { registerEngineSettings } from "../settings.mjs";
import { explain, notify, report, word } from "../words.mjs";

/** @type {Engine | undefined} */
let current;

/** Start the engine in the background, and again whenever its settings change. */
export function startEngine() {
  // Saving the settings form changes up to three of them in a row.
  registerEngineSettings(foundry.utils.debounce(restart, 100));
  restart();
}

function restart() {
  current?.stop();
  const bridge = {
    url: game.settings.get(ID, "bridgeUrl"),
    token: game.settings.get(ID, "bridgeToken"),
    version: self().version,
  };
  const started = new Engine({
    bridge: game.settings.get(ID, "engine") === "bridge" ? bridge : null,
    onFallback: (error) => notify("warn", word("ui.fallback", { cause: explain(error) })),
  });
  current = started;
  started.start().catch((error) => current === started && report(error));
}

/** @returns {Engine} */
export function engine() {
  return /** @type {Engine} */ (current);
}
