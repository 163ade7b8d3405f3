/** The entry point. It only registers things. Players never download the GM's code in `gm/`. */

import { renderMessage, steadyChat } from "./chat/render.mjs";
import { followSearchButtons } from "./chat/search-button.mjs";
import { addHudButtons, addTools, registerKeybindings } from "./controls.mjs";
import { watchConnection } from "./foundry/connection.mjs";
import { gmCode, self } from "./foundry/module.mjs";
import { trackRequests } from "./model/requests.mjs";
import { mug, rob } from "./player/actions.mjs";
import { showIfApproved } from "./player/robbery/approval.mjs";
import { listenForAsks } from "./player/rolling.mjs";
import { registerSettings } from "./settings.mjs";

/** @type {Promise<typeof import("./gm/index.mjs")> | undefined} */
let gm;

/** Load the GM's code. The promise is cached: even a repeated `import()` would delay a click's work by a turn of the event loop. */
function loadGm() {
  gm ??= import("./gm/index.mjs");
  return gm;
}
gmCode.load = loadGm;

Hooks.once("init", () => {
  watchConnection();
  registerSettings();
  registerKeybindings();
  self().api = { mug, rob };
});

Hooks.once("ready", async () => {
  trackRequests();
  steadyChat();
  followSearchButtons();
  Hooks.on("deleteChatMessage", showIfApproved);
  if (game.user.isGM) await (await loadGm()).start();
  else listenForAsks();
});

Hooks.on("renderTokenHUD", addHudButtons);
Hooks.on("getSceneControlButtons", addTools);
Hooks.on("renderChatMessageHTML", renderMessage);
