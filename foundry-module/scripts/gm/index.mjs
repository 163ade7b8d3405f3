/** The way into the GM's code: starts the work, and connects it to the windows and the buttons. */

import { loadStyles } from "../foundry/downloads.mjs";
import { selectedTokens } from "../foundry/tokens.mjs";
import { report } from "../foundry/words.mjs";
import { settingChanges } from "../settings.mjs";
import { PromptWindow } from "./approval/prompt.mjs";
import { rankWeapons, storeFittestWeapons } from "./fittest-weapons.mjs";
import { introduceRules } from "./introductions.mjs";
import { raiseAlarm } from "./jobs/alarm.mjs";
import { spareInstead } from "./jobs/blow/spare.mjs";
import { tieUp, untie } from "./jobs/waking/captives.mjs";
import { select, watchMarks } from "./map.mjs";
import { Menu } from "./menu.mjs";
import { chooseRuleset } from "./settings-windows.mjs";
import { SleepersPanel } from "./sleepers/panel.mjs";
import { onWrite } from "./tab/changes.mjs";
import { context } from "./this-tab.mjs";
import { startWork } from "./work.mjs";
import { clearMarks, toggleMarks } from "./world/mark-writes.mjs";

/** @returns {Promise<import("../foundry/module.mjs").GmActions>} */
export async function start() {
  await loadStyles("styles/prompt.css", "styles/panels.css", "styles/finds.css");
  const work = startWork(context);
  const { runner, sleepers } = work;
  const [prompt, panel, menu] = [new PromptWindow(work), new SleepersPanel(work), new Menu()];
  keepUpToDate(work, prompt, panel);
  watchMarks();
  introduceRules(context);
  storeFittestWeapons(context);
  addEventListener("pagehide", () => context.tabs.leave());

  if (work.queue.hasOtherWork && !context.world.isStale) prompt.follow({ open: true }).catch(report);

  return {
    openMenu: () => menu.show(),
    openPrompt: (id) => prompt.show(id),
    openSleepers: () => panel.show(),
    openRoster: async () => (await import("./roster/window.mjs")).rosterWindow.show(),
    editRules: async () => (await import("./rule-editor.mjs")).ruleEditor.show(),
    checkSetUp: async () => (await import("./self-check/window.mjs")).selfCheck.run(work),
    markTokens: (state, tokens = selectedTokens()) => toggleMarks(context.world, state, tokens),
    clearMarks: () => clearMarks(context.world, canvas.scene?.tokens.contents ?? []),
    raiseAlarm: (id) => raiseAlarm(context, id).then(select),
    tieUp: (whom) => tieUp(context, sleepers, whom),
    untie: (actor) => sleepers.serially(() => untie(context, { actor })),
    undo: (id) => runner.undo(id),
    undoAll: (ids) => runner.undoAll(ids),
    spareInstead: (id) => spareInstead(context, runner, id),
    chooseRuleset,
    rankWeapons: (thief) => rankWeapons(context, thief),
  };
}

/**
 * @param {import("./work.mjs").Work} work
 * @param {PromptWindow} prompt
 * @param {SleepersPanel} panel
 */
function keepUpToDate({ queue }, prompt, panel) {
  const { changes } = context;
  const followPrompt = () => void prompt.follow().catch(report);
  queue.onArrival = () => void prompt.follow({ open: true }).catch(report);
  onWrite(["Actor", "Token", "Item", "ActiveEffect", "Combatant"], followPrompt);
  changes.listen(followPrompt);
  settingChanges.addEventListener("change", followPrompt);
  changes.listen(() => panel.refresh().catch(report));
  Hooks.on("canvasReady", changes.announce);
}
