/** The entry point. It only registers; the GM's half is not even downloaded by players. */

import { renderMessage, steadyChat } from "./chat/render.mjs";
import { addHudButtons, addTools, registerKeybindings } from "./controls.mjs";
import { gm, self } from "./module.mjs";
import { mug } from "./player/mug.mjs";
import { listenForAsks } from "./player/rolling.mjs";
import { trackRequests } from "./requests.mjs";
import { registerSettings } from "./settings.mjs";

Hooks.once("init", () => {
  registerSettings();
  registerKeybindings();
  self().api = { mug };
});

Hooks.once("ready", async () => {
  trackRequests();
  steadyChat();
  if (game.user.isGM) await (await gm()).start();
  else listenForAsks();
});

Hooks.on("renderTokenHUD", addHudButtons);
Hooks.on("getSceneControlButtons", addTools);
Hooks.on("renderChatMessageHTML", renderMessage);
