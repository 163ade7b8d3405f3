/** The GM's half: starts the engine, and sets the queue, the ledger and the clock going. */

import { settingChanges } from "../settings.mjs";
import { notify, Problem, report, word } from "../words.mjs";
import { setAlertness } from "./actor-writes.mjs";
import { changed, onChange } from "./changes.mjs";
import { Desk } from "./desk.mjs";
import { startEngine } from "./engine.mjs";
import { openBook, watchLedger } from "./ledger.mjs";
import { unfinished, watchRequests } from "./queue.mjs";
import { listenForRolls } from "./rolls.mjs";
import { alertnessOf } from "./sheets.mjs";
import { watchSleepers } from "./sleepers.mjs";
import { SleepersPanel } from "./sleepers-panel.mjs";

export { undo } from "./runner.mjs";
export { spareInstead } from "./spare.mjs";

const desk = new Desk();
const panel = new SleepersPanel();

/** What a prompt is read from. */
const SHEET_HOOKS = /** @type {const} */ ([
  "updateActor",
  "updateToken",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
  "createCombatant",
  "deleteCombatant",
]);

export async function start() {
  startEngine();
  watchLedger(changed);
  listenForRolls();
  watchSleepers();
  watchRequests(() => desk.follow({ open: true }).catch(report));
  const followDesk = () => void desk.follow().catch(report);
  for (const hook of SHEET_HOOKS) Hooks.on(hook, followDesk);
  onChange(followDesk);
  settingChanges.addEventListener("change", followDesk);
  onChange(() => panel.refresh().catch(report));
  changed();

  if (unfinished().length) await desk.follow({ open: true });
  // Made now, so that two tabs are not both making one at the moment of the first claim.
  if (game.user.isActiveGM) await openBook().catch(report);
}

/** @param {string | null} [id] The request to show. */
export function openDesk(id) {
  return desk.show(id);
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
