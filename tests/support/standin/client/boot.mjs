/**
 * Starts the page in Foundry's order: the module's scripts, init, documents, setup, the interface, ready.
 *
 * The address names a `user`. It may also give the `tab`'s name, a `theme` and the `module`'s
 * folder, and ask for the `controls` with which a person plays by hand.
 */

import { busy } from "./activity.mjs";
import { draw, drawTools } from "./canvas.mjs";
import { drawChat } from "./chat.mjs";
import { Collection } from "./collection.mjs";
import { detach } from "./detached.mjs";
import { SettingsConfig } from "./dialogs.mjs";
import { collections, types } from "./document.mjs";
import { isKnown, receiveEvent } from "./events.mjs";
import { socketListeners } from "./globals.mjs";
import { Hooks } from "./hooks.mjs";
import { activateKeyboard } from "./keyboard.mjs";
import { Users } from "./people.mjs";
import { installHelpers, loadLanguage } from "./text.mjs";
import { element } from "./utils.mjs";
import { listen, query, setConnected, world } from "./wire.mjs";

const NAMES = {
  User: "users",
  Folder: "folders",
  Actor: "actors",
  Scene: "scenes",
  Combat: "combats",
  JournalEntry: "journal",
  ChatMessage: "messages",
};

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

function loadDocuments() {
  for (const [type, sources] of Object.entries(world.collections)) {
    collections[type] = type === "User" ? new Users() : new Collection();
    collections[type]._map = new Map(sources.map((source) => [source._id, new types[type](source)]));
    game[NAMES[type]] = collections[type];
  }
  for (const id of world.online) game.users.get(id).active = true;
  game.user = game.users.get(query.get("user"));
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

function raise(channel, ...args) {
  for (const each of [...socketListeners]) if (each.channel === channel) each.listener(...args);
}

let hasMissedEvents = false;

const handlers = {
  // An event about a document that this tab never heard of is Foundry's own affair.
  event: (event) => (hasMissedEvents && !isKnown(event) ? [] : receiveEvent(event)),

  emit: ({ channel, message, userId }) => raise(channel, message, userId),

  disconnect() {
    hasMissedEvents = true;
    setConnected(false);
    raise("disconnect");
  },

  connect() {
    setConnected(true);
    raise("connect");
  },

  presence({ userId, active }) {
    const user = game.users.get(userId);
    user.active = active;
    Hooks.callAll("userConnected", user, active);
  },
};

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
  if (query.has("controls")) (await import("./by-hand.mjs")).addControls();
  listen(handlers);
  return { busy, detach };
}
