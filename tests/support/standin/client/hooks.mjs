/** `Hooks`. Listening for one that the stand-in never fires is refused. */

import { track } from "./activity.mjs";
import { strict, unmodelled } from "./strict.mjs";
import { world } from "./wire.mjs";

const DOCUMENT_EVENTS = ["preCreate", "create", "preUpdate", "update", "preDelete", "delete"];
const FIRED = new Set([
  ...["init", "i18nInit", "setup", "ready", "canvasReady", "userConnected", "updateWorldTime"],
  ...["renderTokenHUD", "getSceneControlButtons", "renderChatMessageHTML", "controlToken", "targetToken"],
  "drawToken",
  ...Object.keys(world.schemas).flatMap((type) => DOCUMENT_EVENTS.map((event) => event + type)),
]);

const listeners = new Map();
let lastId = 0;

function run(hook, listener, args) {
  if (listener.once) Hooks.off(hook, listener.id);
  try {
    const result = listener.fn(...args);
    // Foundry does not wait for a listener, but a test must know when the module has started.
    if (hook === "ready" && result instanceof Promise) track("a ready hook", result).catch(reportError);
    return result;
  } catch (error) {
    reportError(error);
  }
}

export const Hooks = strict("Hooks", {
  on(hook, fn, { once = false } = {}) {
    if (!FIRED.has(hook) && !hook.startsWith(`${world.manifest.id}.`)) unmodelled(`The hook "${hook}"`);
    listeners.set(hook, [...(listeners.get(hook) ?? []), { id: ++lastId, fn, once }]);
    return lastId;
  },

  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),

  off(hook, which) {
    const kept = (listeners.get(hook) ?? []).filter(({ id, fn }) => id !== which && fn !== which);
    listeners.set(hook, kept);
  },

  call: (hook, ...args) =>
    (listeners.get(hook) ?? []).every((listener) => run(hook, listener, args) !== false),

  callAll(hook, ...args) {
    for (const listener of listeners.get(hook) ?? []) run(hook, listener, args);
    return true;
  },
});
