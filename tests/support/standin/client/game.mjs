/** Fills `game` with the server's documents, and handles what the server sends afterwards. */

import { Collection } from "./collection.mjs";
import { collections, types } from "./document.mjs";
import { isKnown, receiveEvent } from "./events.mjs";
import { socketListeners } from "./globals.mjs";
import { Hooks } from "./hooks.mjs";
import { Users } from "./people.mjs";
import { query, setConnected, world } from "./wire.mjs";

const NAMES = {
  User: "users",
  Folder: "folders",
  Actor: "actors",
  Scene: "scenes",
  Combat: "combats",
  JournalEntry: "journal",
  ChatMessage: "messages",
};

export function loadDocuments() {
  for (const [type, sources] of Object.entries(world.collections)) {
    collections[type] = type === "User" ? new Users() : new Collection();
    collections[type]._map = new Map(sources.map((source) => [source._id, new types[type](source)]));
    game[NAMES[type]] = collections[type];
  }
  for (const id of world.online) game.users.get(id).active = true;
  game.user = game.users.get(query.get("user"));
}

function raise(channel, ...args) {
  for (const each of [...socketListeners]) if (each.channel === channel) each.listener(...args);
}

let hasMissedEvents = false;

export const handlers = {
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
