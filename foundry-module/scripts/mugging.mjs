/** The entry point. It only registers things. Players never download the GM's code in `gm/`. */

import { renderMessage, steadyChat } from "./chat/render.mjs";
import { followSearchButtons } from "./chat/search-button.mjs";
import { addHudButtons, addTools, registerKeybindings } from "./controls.mjs";
import { connection } from "./foundry/connection.mjs";
import { gmCode, self } from "./foundry/module.mjs";
import { mug, rob } from "./player/actions.mjs";
import { showIfApproved } from "./player/robbery/approval.mjs";
import { listenForAsks } from "./player/rolling.mjs";
import { registerSettings } from "./settings.mjs";

/** @type {Promise<import("./foundry/module.mjs").GmActions> | undefined} */
let gm;

/** Load and start the GM's code, once. */
function loadGm() {
  gm ??= import("./gm/index.mjs").then(({ start }) => start());
  return gm;
}
gmCode.load = loadGm;

Hooks.once("init", () => {
  connection();
  registerSettings();
  registerKeybindings();
  self().api = { mug, rob };
});

Hooks.once("ready", async () => {
  steadyChat();
  followSearchButtons();
  Hooks.on("deleteChatMessage", showIfApproved);
  if (game.user.isGM) await loadGm();
  else listenForAsks();
});

Hooks.on("renderTokenHUD", addHudButtons);
Hooks.on("getSceneControlButtons", addTools);
Hooks.on("renderChatMessageHTML", renderMessage);
