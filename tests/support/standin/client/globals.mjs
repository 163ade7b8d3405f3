/** The whole surface that a module can see. */

import { ActiveEffect, Actor, Folder, Item } from "./actors.mjs";
import { ApplicationV2, HandlebarsApplicationMixin, instances } from "./application.mjs";
import { canvas, sceneControls } from "./canvas.mjs";
import { DialogV2 } from "./dialogs.mjs";
import { dice3d, Roll } from "./dice.mjs";
import { fromUuid, fromUuidSync, OWNERSHIP, types } from "./document.mjs";
import { PreciseText } from "./drawing.mjs";
import { Hooks } from "./hooks.mjs";
import { keybindings, MODIFIER_KEYS } from "./keyboard.mjs";
import { ChatMessage, JournalEntry, JournalEntryPage, ROLES, User } from "./people.mjs";
import { Combat, Combatant, Scene, TokenDocument } from "./scenes.mjs";
import { settings, time } from "./settings.mjs";
import { only, strict, unmodelled } from "./strict.mjs";
import { i18n, notifications, renderTemplate } from "./text.mjs";
import { debounce, deepClone, escapeHTML, getProperty, randomID, setProperty } from "./utils.mjs";
import { send, world } from "./wire.mjs";

/** Globals that Foundry has. Any other unknown name is a ReferenceError there too. */
const ABSENT = "$ jQuery PIXI Application FormApplication Dialog Macro Token renderTemplate _loc";

const { profile, system, manifest } = world;
const documents = {
  ...{ User, ChatMessage, JournalEntry, JournalEntryPage },
  ...{ Folder, Actor, Item, ActiveEffect, Scene, TokenDocument, Combat, Combatant },
};
for (const type of Object.values(documents)) types[type.documentName] = type;

/** A strict namespace, as are those nested in it under the keys that end in a dot. */
function namespace(name, members) {
  const entries = Object.entries(members).map(([key, value]) =>
    key.endsWith(".") ? [key.slice(0, -1), namespace(`${name}.${key.slice(0, -1)}`, value)] : [key, value],
  );
  return strict(name, Object.fromEntries(entries));
}

function statusEffects() {
  const list = deepClone(system.statuses);
  if (system.statuses_as_object) return Object.fromEntries(list.map((status) => [status.id, status]));
  if (profile.generation < 14) return list;
  return new Proxy(list, { get: (array, key) => array[key] ?? array.find((status) => status.id === key) });
}

export const socketListeners = [];

const socket = {
  on(channel, listener) {
    if (!/^(module\..+|connect|disconnect)$/.test(channel)) unmodelled(`The socket event "${channel}"`);
    socketListeners.push({ channel, listener });
  },

  once(channel, listener) {
    const first = (...args) => {
      socketListeners.splice(
        socketListeners.findIndex((each) => each.listener === first),
        1,
      );
      listener(...args);
    };
    socket.on(channel, first);
  },

  emit(channel, message, options = {}) {
    if (typeof options === "function") unmodelled("A socket acknowledgement");
    only("socket.emit", options, "recipients");
    send({ kind: "emit", channel, message, ...options });
  },
};

const { id, title, version, flags = {}, socket: hasSocket = false } = manifest;
const languages = new Set(manifest.languages);
const game = namespace("game", {
  ready: false,
  paused: false,
  version: `${profile.generation}.${profile.build}`,
  "release.": { generation: profile.generation, build: profile.build },
  "world.": { id: "stand-in" },
  "system.": { id: system.id, version: system.version, primaryTokenAttribute: system.bar },
  modules: new Map([
    [
      id,
      strict("Module", {
        id,
        title,
        version,
        flags,
        languages,
        socket: hasSocket,
        active: true,
        api: undefined,
      }),
    ],
  ]),
  "documentTypes.": { Actor: ["base", ...system.actor_types], Item: ["base", ...system.item_types] },
  "socket.": socket,
  ...{ settings, time, i18n, keybindings },
  dice3d: world.diceSoNice ? dice3d : undefined,
  // These are filled in after the init hook.
  user: null,
  ...Object.fromEntries(
    ["users", "folders", "actors", "scenes", "combats", "journal", "messages"].map((key) => [key]),
  ),
});

Object.assign(globalThis, documents, {
  ...{ game, canvas, Hooks, Roll, fromUuid, fromUuidSync },
  ui: namespace("ui", { notifications, controls: sceneControls }),
  CONFIG: namespace("CONFIG", {
    statusEffects: statusEffects(),
    "specialStatusEffects.": { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    "time.": {
      roundTime: system.round_time,
      turnTime: profile.switches.turn_time_applies ? system.turn_time : 0,
    },
  }),
  CONST: namespace("CONST", {
    "DOCUMENT_OWNERSHIP_LEVELS.": OWNERSHIP,
    "USER_ROLES.": ROLES,
    "TOKEN_DISPOSITIONS.": { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    "TOKEN_DISPLAY_MODES.": { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  }),
  foundry: namespace("foundry", {
    "utils.": {
      ...{ randomID, getProperty, setProperty, escapeHTML, debounce },
      ...{ fromUuid, fromUuidSync },
    },
    "applications.": {
      instances,
      "api.": { ApplicationV2, HandlebarsApplicationMixin, DialogV2 },
      "handlebars.": { renderTemplate },
    },
    "documents.": documents,
    "dice.": { Roll },
    "canvas.": { "containers.": { PreciseText } },
    "helpers.": {
      Hooks,
      "media.": { "VideoHelper.": { hasVideoExtension: (src) => /\.(m4v|mp4|ogv|webm)(\?.*)?$/i.test(src) } },
      "interaction.": { "KeyboardManager.": { MODIFIER_KEYS } },
    },
  }),
});

for (const name of ABSENT.split(" "))
  Object.defineProperty(globalThis, name, { get: () => unmodelled(name) });
