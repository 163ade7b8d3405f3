/**
 * The Worker's script. It starts from a data: URL, so it cannot import or fetch the engine's files.
 * WorkerEngine posts it each file as `{name, bytes}`, and then the requests as text.
 *
 * It posts `{"ok": true}` once the core has started, then one reply for each request, all as
 * text, and `{failure}` if it cannot go on.
 */

const STDLIB = "python_stdlib.zip";
const EXTENSION = "/lib/pydantic_core.so";
const REST = "/lib/python_rest.zip";
const CORE = "/lib/core.zip";

/** @type {Map<string, PromiseWithResolvers<ArrayBuffer>>} */
const inbox = new Map();

/** @type {(text: string) => string} */
let handle;

/** @param {string} name */
function arrivalOf(name) {
  const arrival = inbox.get(name) ?? Promise.withResolvers();
  inbox.set(name, arrival);
  return arrival;
}

/** @param {string} name */
async function file(name) {
  return new Uint8Array(await arrivalOf(name).promise);
}

/** @param {string} name */
async function importFile(name) {
  const parts = [await file(name), `\n//# sourceURL=${name}`];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  // A Python traceback names its cause on the last line.
  const text = error instanceof Error ? error.message : String(error);
  postMessage({ failure: text.trim().split("\n").at(-1) });
}

async function start() {
  // Pyodide's own loader needs the right MIME type for its wasm, and hangs if compiling fails.
  const wasm = file("pyodide.asm.wasm").then((bytes) => WebAssembly.compile(bytes));
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    try {
      const module = await wasm;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      fail(error);
      throw error;
    }
  };
  globalThis.fetch = async (url) => new Response(String(url).endsWith(STDLIB) ? await file(STDLIB) : null);

  const [{ loadPyodide }, { default: createPyodideModule }, lock] = await Promise.all([
    importFile("pyodide.mjs"),
    importFile("pyodide.asm.mjs"),
    file("pyodide-lock.json"),
  ]);
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    lockFileContents: new TextDecoder().decode(lock),
    createPyodideModule,
    env: { PYTHONPATH: CORE },
    fsInit: async (/** @type {any} */ fs) => {
      fs.mkdirTree("/lib");
      fs.writeFile(CORE, await file("core.zip"), { canOwn: true });
    },
  });
  pyodide.FS.writeFile(EXTENSION, await file("pydantic_core.wasm"), { canOwn: true });
  pyodide.FS.writeFile(REST, await file("python_rest.zip"), { canOwn: true });
  pyodide.pyimport("sys").path.append(REST);
  handle = pyodide.pyimport("sitecustomize").start(EXTENSION);
  inbox.clear();
  postMessage('{"ok": true}');
}

addEventListener("message", ({ data }) => {
  try {
    if (typeof data === "string") postMessage(handle(data));
    else arrivalOf(data.name).resolve(data.bytes);
  } catch (error) {
    fail(error);
  }
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});
start().catch(fail);

// Stack traces would otherwise name this file by its whole data: URL.
//# sourceURL=worker.mjs
