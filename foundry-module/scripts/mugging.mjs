/** The entry point. It only registers things. Players never download the GM's code in `gm/`. */

import { renderMessage, steadyChat } from "./chat/render.mjs";
import { followVictimButtons } from "./chat/victim-buttons.mjs";
import { addHudButtons, addTools, registerKeybindings } from "./controls.mjs";
import { connection } from "./foundry/connection.mjs";
import { gmCode, self } from "./foundry/module.mjs";
import { Problem } from "./foundry/words.mjs";
import { mug, rob } from "./player/actions.mjs";
import { showAfterTakedown, showIfApproved } from "./player/robbery/approval.mjs";
import { listenForAsks } from "./player/rolling.mjs";
import { registerSettings } from "./settings.mjs";

/** @type {Promise<import("./foundry/module.mjs").GmActions> | undefined} */
let gm;

/** @type {Promise<void>} */
const ready = new Promise((resolve) => Hooks.once("ready", () => resolve()));

/** Load and start the GM's code, once. */
async function loadGm() {
  if (!game.user.isGM) throw new Problem("gm_only");
  gm ??= ready.then(() => import("./gm/index.mjs")).then(({ start }) => start());
  return gm;
}
gmCode.load = loadGm;
// A GM can let players change settings. Those players get these windows, and nothing else of the GM's side.
gmCode.loadSettingsWindows = () => import("./gm/settings-windows.mjs");

Hooks.once("init", () => {
  connection();
  registerSettings();
  registerKeybindings();
  self().api = { mug, rob };
});

Hooks.once("ready", async () => {
  steadyChat();
  followVictimButtons();
  Hooks.on("deleteChatMessage", showIfApproved);
  Hooks.on("createChatMessage", showAfterTakedown);
  if (game.user.isGM) await loadGm();
  else listenForAsks();
});

Hooks.on("renderTokenHUD", addHudButtons);
Hooks.on("getSceneControlButtons", addTools);
Hooks.on("renderChatMessageHTML", renderMessage);
