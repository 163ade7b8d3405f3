/** Knows what a page is still waiting for, so that a test can wait until it is done. */

import { request } from "./wire.mjs";

const tasks = new Set();
/** The module's live Workers and websockets, each with how many answers it owes. */
const peers = new Map();

/** Count a promise as work. A `background` one is waited for only along with the engines. */
export function track(label, promise, { background = false } = {}) {
  const task = { label, background };
  const done = () => tasks.delete(task);
  tasks.add(task);
  promise.then(done, done);
  return promise;
}

function watch(peer, startedBy) {
  const state = { starting: true, owed: 0 };
  peers.set(peer, state);
  peer.addEventListener(startedBy, () => {
    state.starting = false;
  });
  peer.addEventListener("message", () => {
    state.owed = Math.max(0, state.owed - 1);
  });
  for (const end of ["error", "close"]) peer.addEventListener(end, () => peers.delete(peer));
}

/** Text is taken to be a request. Anything else, such as a file for a Worker, needs no answer. */
function sent(peer, message) {
  if (typeof message === "string" && peers.has(peer)) peers.get(peer).owed += 1;
}

/** A page cannot see an `import()`, so `files.py` passes each of the module's through this. */
globalThis.trackImport = (load) => (path) => track(`the script ${path}`, load(path));

const nativeFetch = fetch;
globalThis.fetch = async (url, options) => track(`${url}`, nativeFetch(url, options), { background: true });

// `fetch` is done once the headers have come, and the body may take much longer.
for (const read of ["arrayBuffer", "json", "text"]) {
  const native = Response.prototype[read];
  Response.prototype[read] = function () {
    return track("the body of a download", native.call(this), { background: true });
  };
}

globalThis.Worker = class Worker extends globalThis.Worker {
  constructor(...args) {
    super(...args);
    watch(this, "message");
  }

  postMessage(message, ...rest) {
    super.postMessage(message, ...rest);
    sent(this, message);
  }

  terminate() {
    super.terminate();
    peers.delete(this);
  }
};

globalThis.WebSocket = class WebSocket extends globalThis.WebSocket {
  constructor(...args) {
    super(...args);
    watch(this, "open");
  }

  send(message) {
    super.send(message);
    sent(this, message);
  }
};

/** What the page is busy with, once it has handled all that the server sent and the server has its answers. */
export async function busy(engines) {
  await request({ kind: "ping" });
  await new Promise((resolve) => setTimeout(resolve));
  const labels = [...tasks].filter((task) => engines || !task.background).map((task) => task.label);
  for (const [peer, { starting, owed }] of engines ? peers : []) {
    if (starting || owed)
      labels.push(`a ${peer.constructor.name} that ${starting ? "is starting" : "owes an answer"}`);
  }
  await request({ kind: "ping" });
  return labels;
}
