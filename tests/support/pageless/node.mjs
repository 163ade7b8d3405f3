/**
 * The Node process that holds the tabs. Each page load is a fresh set of globals with its own modules.
 *
 * It reads one event for one tab from each line, lets the tab run until it has nothing left to do, and answers
 * with a line that lists what the tab posted meanwhile. Nothing runs between two lines.
 */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import vm from "node:vm";

const ORIGIN = "http://foundry.test";
const MODULE = "/modules/mugging/";

/** The files that need a page. Each has a namesake in `replacements/`. */
const REPLACED =
  /^(?:\/standin\/client\/(activity|canvas|chat|notices)|\/modules\/.*\/(worker-engine|roll-window))\.mjs$/;

/** What Node has as a browser does. */
const SHARED = { URL, URLSearchParams, TextEncoder, Event, EventTarget, queueMicrotask };

const [moduleFolder] = process.argv.slice(2);
const files = new Map();
const compiled = new Map();
const tabs = new Map();
/** What one tab has worked out for the next. */
const cache = {};
let posted = [];

const post = (kind, ...values) => void posted.push([kind, ...values]);

/** A path is in the built module, or else in `tests/support`. */
function read(path) {
  if (!files.has(path)) {
    const inModule = path.startsWith(MODULE) && `${moduleFolder}/${path.slice(MODULE.length)}`;
    files.set(path, readFileSync(inModule || new URL(`..${path}`, import.meta.url), "utf8"));
  }
  return files.get(path);
}

function resolve(specifier, referrer) {
  const { pathname } = new URL(specifier, ORIGIN + referrer);
  const name = REPLACED.exec(pathname)?.findLast(Boolean);
  return name ? `/pageless/replacements/${name}.mjs` : pathname;
}

/** Gives the function that imports a file into this context. */
function importer(context) {
  const modules = new Map();
  let linking = Promise.resolve();

  function moduleFor(specifier, { identifier: referrer }) {
    const path = resolve(specifier, referrer);
    if (!modules.has(path)) {
      // Node loses its hook for `import()` in code that was compiled before.
      const source = read(path).replace(/\bimport\(/g, "import.meta.load(");
      const meta = { url: ORIGIN + path, load: (wanted) => load(wanted, module) };
      const module = new vm.SourceTextModule(source, {
        context,
        identifier: path,
        cachedData: compiled.get(path),
        initializeImportMeta: (target) => Object.assign(target, meta),
      });
      if (!compiled.has(path)) compiled.set(path, module.createCachedData());
      modules.set(path, module);
    }
    return modules.get(path);
  }

  async function load(specifier, referrer = { identifier: "/" }) {
    const module = moduleFor(specifier, referrer);
    // Node cannot link two overlapping sets of modules at once.
    linking = linking.then(() => module.status === "unlinked" && module.link(moduleFor));
    await linking;
    await module.evaluate();
    return module.namespace;
  }

  return load;
}

async function open(options) {
  // Globals are read much faster in this kind of context, which Node has from 20.18.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  const load = importer(Object.assign(context, SHARED, { host: { post, read, cache, ...options } }));
  const browser = await load("/pageless/browser.mjs");
  load("/pageless/boot.mjs").catch(report);
  return browser;
}

const report = (error) => post("problem", `Page error: ${error?.stack ?? error}`);
process.on("uncaughtException", report);
process.on("unhandledRejection", report);

for await (const line of createInterface({ input: process.stdin })) {
  const [tab, now, kind, ...values] = JSON.parse(line);
  try {
    if (kind === "open") tabs.set(tab, await open({ now, ...values[0] }));
    else tabs.get(tab).handle(now, kind, values);
  } catch (error) {
    report(error);
  }
  await setImmediate();
  if (kind === "pagehide") tabs.delete(tab);
  process.stdout.write(`${JSON.stringify(posted)}\n`);
  posted = [];
}
