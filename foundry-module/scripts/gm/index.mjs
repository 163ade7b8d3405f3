/** The way into the GM's code: starts the engine, and watches the requests, the ledger and the clock. */

import { isStale } from "../foundry/connection.mjs";
import { loadStyles } from "../foundry/downloads.mjs";
import { notify, report, word } from "../foundry/words.mjs";
import { settingChanges } from "../settings.mjs";
import { hasOtherWork, PromptWindow } from "./approval/prompt.mjs";
import { watchRequests } from "./approval/queue.mjs";
import { changed, onChange, onWrite } from "./changes.mjs";
import { startEngine } from "./engine.mjs";
import { introduceRules } from "./introductions.mjs";
import { listenToPlayers } from "./jobs/blow/players.mjs";
import { watchStolenItems } from "./jobs/robbery/stolen-items.mjs";
import { tellTheRobbed } from "./jobs/robbery/tell-victims.mjs";
import { followConditions } from "./jobs/waking/conditions.mjs";
import { followSleepers } from "./jobs/waking/sleepers.mjs";
import { wakeOnTime } from "./jobs/waking/sweep.mjs";
import { openBook, watchLedger } from "./ledger/ledger.mjs";
import { SleepersPanel } from "./sleepers/panel.mjs";
import { watchTabs } from "./tabs.mjs";
import { watchMarks } from "./world/map.mjs";

export { raiseAlarm } from "./jobs/blow/alarm.mjs";
export { spareInstead } from "./jobs/blow/spare.mjs";
export { undo, undoAll } from "./jobs/runner.mjs";
export { tieUp } from "./jobs/waking/captives.mjs";
export { chooseRuleset, editArmorClass, editBridge, editWaivers } from "./settings-windows.mjs";
export { clearMarks, markTokens } from "./world/marks.mjs";

const prompt = new PromptWindow();
const panel = new SleepersPanel();

export async function start() {
  startEngine();
  await loadStyles("styles/prompt.css", "styles/panels.css", "styles/finds.css");
  watchTabs();
  watchLedger();
  listenToPlayers();
  followSleepers();
  followConditions();
  wakeOnTime();
  tellTheRobbed();
  watchStolenItems();
  watchMarks();
  introduceRules();
  watchRequests(() => prompt.follow({ open: true }).catch(report));
  const followPrompt = () => void prompt.follow().catch(report);
  onWrite(["Actor", "Token", "Item", "ActiveEffect", "Combatant"], followPrompt);
  onChange(followPrompt);
  settingChanges.addEventListener("change", followPrompt);
  onChange(() => panel.refresh().catch(report));
  Hooks.on("canvasReady", changed);
  changed();

  if (isStale()) return warnOfDrop();
  game.socket.once("disconnect", warnOfDrop);
  if (hasOtherWork()) await prompt.follow({ open: true });
  // Create the ledger now, or two tabs might each create one for the first mugging.
  if (game.user.isActiveGM) await openBook().catch(report);
}

function warnOfDrop() {
  notify("error", word("problem.stale"), { permanent: true });
  changed();
}

/** @param {string | null} [id] The request to show. */
export function openPrompt(id) {
  return prompt.show(id);
}

export async function openSleepers() {
  await panel.refresh({ open: true });
  panel.bringToFront();
}

export async function openRoster() {
  await (await import("./roster/window.mjs")).rosterWindow.show();
}

export async function editRules() {
  await (await import("./rule-editor.mjs")).ruleEditor.show();
}

export async function checkSetUp() {
  await (await import("./self-check/window.mjs")).selfCheck.run();
}
