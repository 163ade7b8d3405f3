/** The entry point. It only registers things. Players never download the GM's code in `gm/`. */

import { renderMessage, steadyChat } from "./chat/render.mjs";
import { watchConnection } from "./connection.mjs";
import { addHudButtons, addTools, mug, registerKeybindings } from "./controls.mjs";
import { gmCode, self } from "./module.mjs";
import { listenForAsks } from "./player/rolling.mjs";
import { followPointer } from "./pointing.mjs";
import { trackRequests } from "./requests.mjs";
import { registerSettings } from "./settings.mjs";

const loadGm = () => import("./gm/index.mjs");
gmCode.load = loadGm;

Hooks.once("init", () => {
  watchConnection();
  registerSettings();
  registerKeybindings();
  self().api = { mug };
});

Hooks.once("ready", async () => {
  trackRequests();
  steadyChat();
  followPointer(document);
  if (game.user.isGM) await (await loadGm()).start();
  else listenForAsks();
});

Hooks.on("renderTokenHUD", addHudButtons);
Hooks.on("getSceneControlButtons", addTools);
Hooks.on("renderChatMessageHTML", renderMessage);
