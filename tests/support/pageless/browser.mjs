/** The little of a browser that a tab needs. Its time, timers and socket are all in the hands of `tab.py`. */

const { post, read, search, storage } = host;
let { now, seed } = host;

/** What waits for an event from Python, by id. */
const callbacks = new Map();
const windowEvents = new EventTarget();
const socketEvents = new EventTarget();
let lastId = 0;

/** Post something, and have `callback` called with the answer. Gives the id under which it waits. */
export function ask(kind, value, callback) {
  callbacks.set(++lastId, callback);
  post(kind, lastId, value);
  return lastId;
}

/** Objects must be made here, as those of Node's own context are not plain to the stand-in. */
function clone(value) {
  if (Array.isArray(value)) return Array.from(value, clone);
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, clone(inner)]));
}

/** The same ids in every run, so that a failure can be repeated. */
function randomByte() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed >>> 24;
}

Object.assign(globalThis, {
  setTimeout: (callback, ms = 0, ...values) => ask("timer", ms, () => callback(...values)),
  clearTimeout: (id) => void callbacks.delete(id),
  performance: { now: () => now },
  location: new URL(`http://foundry.test/game?${search}`),
  addEventListener: (...values) => windowEvents.addEventListener(...values),
  reportError: (error) => post("problem", `Page error: ${error?.stack ?? error}`),
  structuredClone: clone,
  crypto: { getRandomValues: (bytes) => bytes.map(randomByte) },
  console: {
    warn(...values) {
      // The module may have caught the use of something that only a page has.
      const kind = values.some((each) => each instanceof ReferenceError) ? "problem" : "warning";
      post(kind, values.map((each) => each?.stack ?? each).join(" "));
    },
    error: (...values) => post("problem", `Console error: ${values.join(" ")}`),
  },
  localStorage: {
    getItem: (key) => storage[key] ?? null,
    setItem(key, value) {
      storage[key] = value;
      post("store", key, value);
    },
  },
  async fetch(url) {
    const text = read(new URL(url, location).pathname);
    return { ok: true, text: async () => text, json: async () => JSON.parse(text) };
  },
  WebSocket: class {
    addEventListener = (...values) => socketEvents.addEventListener(...values);
    send = (text) => post("frame", text);
  },
});
Date.now = () => now;

// Foundry's browsers have these, and Node 20 does not.
Promise.withResolvers ??= () => {
  const result = {};
  result.promise = new Promise((resolve, reject) => Object.assign(result, { resolve, reject }));
  return result;
};
Map.groupBy ??= (items, keyOf) =>
  [...items].reduce((map, item) => map.set(keyOf(item), [...(map.get(keyOf(item)) ?? []), item]), new Map());

async function evaluate(script, packed) {
  // biome-ignore lint/security/noGlobalEval: the script is the test's own
  const result = globalThis.eval(`(${script}\n)`);
  const unpack = (each) => (each.uuid ? fromUuidSync(each.uuid) : clone(each.value));
  return typeof result === "function" ? result(...packed.map(unpack)) : result;
}

const HANDLERS = {
  frame: (data) => socketEvents.dispatchEvent(Object.assign(new Event("message"), { data })),
  pagehide: () => windowEvents.dispatchEvent(new Event("pagehide")),

  answer(id, value) {
    const callback = callbacks.get(id);
    callbacks.delete(id);
    callback?.(value);
  },

  eval: (script, packed) =>
    evaluate(script, packed).then(
      (value) => post("result", value ?? null, null),
      (error) => post("result", null, error?.stack ?? String(error)),
    ),
};

export function handle(time, kind, values) {
  now = time;
  HANDLERS[kind](...values);
}
