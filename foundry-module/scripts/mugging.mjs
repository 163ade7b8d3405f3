/** The entry point. It only registers things. Players never download the GM's code in `gm/`. */

import { renderMessage, steadyChat } from "./chat/render.mjs";
import { addHudButtons, addTools, registerKeybindings } from "./controls.mjs";
import { self } from "./module.mjs";
import { mug } from "./player/mug.mjs";
import { listenForAsks } from "./player/rolling.mjs";
import { trackRequests } from "./requests.mjs";
import { registerSettings } from "./settings.mjs";

const loadGm = () => import("./gm/index.mjs");

Hooks.once("init", () => {
  registerSettings(loadGm);
  registerKeybindings(loadGm);
  self().api = { mug };
});

Hooks.once("ready", async () => {
  trackRequests();
  steadyChat();
  if (game.user.isGM) await (await loadGm()).start();
  else listenForAsks();
});

Hooks.on("renderTokenHUD", (hud, html) => addHudButtons(hud, html, loadGm));
Hooks.on("getSceneControlButtons", (controls) => addTools(controls, loadGm));
Hooks.on("renderChatMessageHTML", (message, html) => renderMessage(message, html, loadGm));
