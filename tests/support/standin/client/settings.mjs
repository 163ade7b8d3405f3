/** `game.settings`, and `game.time`, which is kept in a setting. */

import { Hooks } from "./hooks.mjs";
import { only, strict, unmodelled } from "./strict.mjs";
import { deepClone } from "./utils.mjs";
import { request, world } from "./wire.mjs";

const TIME = "core.time";
const registered = new Map();
const menus = new Map();

function configOf(namespace, key) {
  const config = registered.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

function read({ id, scope, type, default: initial }) {
  const local = localStorage.getItem(id);
  const stored = scope === "world" ? world.settings[id] : local === null ? undefined : JSON.parse(local);
  const value = deepClone(stored === undefined ? (initial ?? null) : stored);
  return value !== null && [String, Number, Boolean].includes(type) ? type(value) : value;
}

/** The game system registers its own settings: here, whichever the world was given. */
function registerForeign(id) {
  const [namespace, key] = id.split(/\.(.*)/);
  if (namespace !== world.manifest.id) settings.register(namespace, key, { scope: "world" });
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,

  register(namespace, key, data) {
    only("settings.register", data, "name hint scope config type default choices range onChange");
    const id = `${namespace}.${key}`;
    const config = { scope: "client", ...data, id, namespace, key };
    if (!["world", "client"].includes(config.scope)) unmodelled(`The setting scope "${config.scope}"`);
    registered.set(id, config);
  },

  registerMenu(namespace, key, data) {
    only("settings.registerMenu", data, "name label hint icon type restricted");
    menus.set(`${namespace}.${key}`, { ...data, namespace, key });
  },

  get: (namespace, key) => read(configOf(namespace, key)),

  async set(namespace, key, value) {
    const config = configOf(namespace, key);
    if (config.scope === "world") {
      if (!game.ready) throw new Error("A world setting cannot be set before the game is ready");
      const data = [{ key: config.id, value }];
      const operation = { action: "update", type: "Setting", parent: null, data, options: {} };
      if (JSON.stringify(value) !== JSON.stringify(world.settings[config.id])) {
        await request({ kind: "write", operation });
      }
    } else {
      localStorage.setItem(config.id, JSON.stringify(value));
      config.onChange?.(read(config));
    }
    return read(config);
  },
});

export const time = strict("game.time", {
  get worldTime() {
    return world.settings[TIME];
  },

  advance: (seconds) => settings.set("core", "time", time.worldTime + seconds),
});

export function receiveSetting({ data: [{ key, value }], userId }) {
  const before = world.settings[key];
  world.settings[key] = value;
  if (!registered.has(key)) registerForeign(key);
  if (key === TIME) Hooks.callAll("updateWorldTime", value, value - before, {}, userId);
  const config = registered.get(key);
  try {
    config?.onChange?.(read(config));
  } catch (error) {
    reportError(error);
  }
}

Object.keys(world.settings).forEach(registerForeign);
