/**
 * Starts the page in Foundry's order: the module's scripts, init, documents, setup, the interface, ready.
 *
 * The address names a `user`. It may also give the `tab`'s name, a `theme` and the `module`'s
 * folder, and ask for the `controls` with which a person plays by hand.
 */

import { busy } from "./activity.mjs";
import { draw, drawTools } from "./canvas.mjs";
import { drawChat } from "./chat.mjs";
import { detach } from "./detached.mjs";
import { SettingsConfig } from "./dialogs.mjs";
import { handlers, loadDocuments } from "./game.mjs";
import { Hooks } from "./hooks.mjs";
import { activateKeyboard } from "./keyboard.mjs";
import { installHelpers, loadLanguage } from "./text.mjs";
import * as timers from "./timers.mjs";
import { element } from "./utils.mjs";
import { listen, query, world } from "./wire.mjs";

const { manifest } = world;
const moduleFolder = new URL(query.get("module") ?? `modules/${manifest.id}/`, location.href);
const moduleUrl = (path) => new URL(path, moduleFolder).href;

function load(tag, properties) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`Could not load ${Object.values(properties)}`));
    document.head.append(element(tag, { ...properties, onload, onerror }));
  });
}

function loadStyle(style) {
  const { src = style, layer = "modules" } = style;
  return load("style", { textContent: `@import "${moduleUrl(src)}" layer(${layer});` });
}

function drawFirstScene() {
  draw(game.scenes.find((scene) => scene.active) ?? null);
}

function drawInterface() {
  document.getElementById("player-name").textContent = game.user.name;
  document.getElementById("open-settings").onclick = () => new SettingsConfig().render({ force: true });
  drawTools();
  drawChat();
  drawFirstScene();
}

export async function start() {
  document.body.classList.add(`theme-${query.get("theme") ?? "dark"}`);
  await Promise.all([
    load("script", { src: "handlebars/handlebars.min.js" }),
    ...(manifest.styles ?? []).map(loadStyle),
  ]);
  installHelpers();
  for (const path of manifest.esmodules ?? []) await import(moduleUrl(path));
  Hooks.callAll("init");
  activateKeyboard();
  for (const { lang, path } of manifest.languages ?? []) await loadLanguage(lang, moduleUrl(path));
  Hooks.callAll("i18nInit");
  loadDocuments();
  Hooks.callAll("setup");
  drawInterface();
  game.ready = true;
  Hooks.callAll("ready");
  document.documentElement.classList.toggle("by-hand", query.has("controls"));
  if (query.has("controls")) (await import("./by-hand.mjs")).addControls();
  listen(handlers);
  return { busy, detach, timers };
}
