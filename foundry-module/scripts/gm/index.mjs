/** The way into the GM's code: starts the engine, and watches the requests, the ledger and the clock. */

import { settingChanges } from "../settings.mjs";
import { notify, Problem, report, word } from "../words.mjs";
import { PromptWindow } from "./approval/prompt.mjs";
import { unfinished, watchRequests } from "./approval/queue.mjs";
import { changed, onChange, onWrite } from "./changes.mjs";
import { startEngine } from "./engine.mjs";
import { listenForRolls } from "./jobs/rolls.mjs";
import { openBook, watchLedger } from "./ledger/ledger.mjs";
import { SleepersPanel } from "./waking/panel.mjs";
import { watchSleepers } from "./waking/sleepers.mjs";
import { setAlertness } from "./world/actor-writes.mjs";
import { alertnessOf } from "./world/sheets.mjs";

export { undo } from "./jobs/runner.mjs";
export { spareInstead } from "./jobs/spare.mjs";

const prompt = new PromptWindow();
const panel = new SleepersPanel();

export async function start() {
  startEngine();
  watchLedger();
  listenForRolls();
  watchSleepers();
  watchRequests(() => prompt.follow({ open: true }).catch(report));
  const followPrompt = () => void prompt.follow().catch(report);
  onWrite(["Actor", "Token", "Item", "ActiveEffect", "Combatant"], followPrompt);
  onChange(followPrompt);
  settingChanges.addEventListener("change", followPrompt);
  onChange(() => panel.refresh().catch(report));
  changed();

  if (unfinished().length) await prompt.follow({ open: true });
  // Create the ledger now, or two tabs might each create one for the first mugging.
  if (game.user.isActiveGM) await openBook().catch(report);
}

/** @param {string | null} [id] The request to show. */
export function openPrompt(id) {
  return prompt.show(id);
}

export async function openSleepers() {
  await panel.refresh({ open: true });
  panel.bringToFront();
}

/**
 * Mark tokens. If they all have that mark already, take it off.
 * @param {"unaware" | "alert"} state
 * @param {TokenDocument[]} [tokens] By default the selected ones.
 */
export async function markTokens(
  state,
  tokens = canvas.tokens?.controlled.map((token) => token.document) ?? [],
) {
  if (!tokens.length) throw new Problem("none_selected");
  const mark = tokens.every((token) => alertnessOf(token) === state) ? null : state;
  await Promise.all(tokens.map((token) => setAlertness(token, mark)));
  notify("info", word(`marked.${mark ?? "neither"}`, { count: tokens.length }));
}

export async function checkSetUp() {
  const { SelfCheck } = await import("./self-check/window.mjs");
  await new SelfCheck().run();
}
