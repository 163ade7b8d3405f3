/** Files in and out: a scenario, a rule file, an actor exported from Foundry, or the page's own export. */

import { Refusal } from "../../../shared/engine/errors.mjs";
import { explainInFile, sentence } from "../../../shared/views/faults.mjs";
import { download, textOf } from "../../../shared/views/files.mjs";
import { byId } from "../base/dom.mjs";
import { engine, explain } from "../base/engine.mjs";
import { dismiss, notify } from "../base/notices.mjs";
import { readScenario } from "../state/arrival.mjs";
import { has, word } from "../state/basics.mjs";
import { deserialize, FORMAT, MAX_MEGABYTES, serialize } from "../state/format.mjs";
import { Actors } from "./actors.mjs";
import { openExport, openPair } from "./arrivals.mjs";

/** @import { Store } from "../base/store.mjs" */

const IS_EXPORT = new RegExp(`"format"\\s*:\\s*"${FORMAT}"`);

/**
 * @param {Store} store
 * @param {(file: File) => Promise<void>} openRules
 */
export function mountFiles(store, openRules) {
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => {
    openAll(store, [...byId("file").files], openRules);
    byId("file").value = "";
  });
  byId("export").addEventListener("click", () => download(`${FORMAT}.json`, serialize(store.state)));

  const { dataset } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dataset.drop = word("page.drop");
  });
  addEventListener("dragleave", () => delete dataset.drop);
  addEventListener("drop", (event) => {
    delete dataset.drop;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openAll(store, [...event.dataTransfer.files], openRules);
  });
}

/**
 * @param {string} source What was being opened.
 * @param {unknown} cause A message, or the error of a call to the engine.
 */
function refusal(source, cause) {
  return word("page.file.refused", {
    source,
    reason: typeof cause === "string" ? sentence(cause) : explain(cause),
  });
}

/** @type {(source: string, cause: unknown) => void} */
export const refuse = (source, cause) => notify("file", refusal(source, cause), { problem: true });

/**
 * Open each file in turn. One that is refused is reported by name, and does not stop the others.
 * @param {Store} store
 * @param {File[]} files
 * @param {(file: File) => Promise<void>} openRules
 */
async function openAll(store, files, openRules) {
  const [actors, count] = [new Actors(), files.length];
  const refusals = [];
  dismiss("refused");
  for (const [index, file] of files.entries()) {
    if (count > 1)
      notify("reading", word("page.actors.reading", { number: index + 1, count }), { lasting: true });
    const cause = await open(store, file, actors, openRules).catch((error) => error);
    if (cause) refusals.push(refusal(file.name, cause));
  }
  dismiss("reading");
  const isRoster = Number(await actors.addTo(store)) > 1;
  if (refusals.length) notify(count > 1 ? "refused" : "file", refusals.join("\n"), { problem: true });
  else if (isRoster) showRoster();
}

/** Scroll to the roster. It is made tall first, because its rows have not arrived yet. */
function showRoster() {
  byId("roster").style.minHeight = "70vh";
  byId("roster-title").focus();
  byId("roster").scrollIntoView();
}

/**
 * @param {Store} store
 * @param {File} file
 * @param {Actors} actors Collects the file, if it is an actor.
 * @param {(file: File) => Promise<void>} openRules
 * @returns {Promise<string | undefined>} Why it cannot be opened. It rejects if the engine fails, or refuses an actor.
 */
async function open(store, file, actors, openRules) {
  if (file.size > MAX_MEGABYTES * 1e6) return word("page.file.too_big", { limit: MAX_MEGABYTES });
  let text;
  try {
    text = await textOf(file);
  } catch (error) {
    return word(error instanceof TypeError ? "error.not_utf8" : "page.file.unreadable");
  }
  if (IS_EXPORT.test(text)) {
    const found = deserialize(text);
    if (typeof found === "string") return word(`page.file.${found}`);
    return void (await openExport(store, found));
  }
  try {
    await openPair(store, await readScenario(store.state, engine, text), "file");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "is_an_actor") await actors.read(text, store.state);
    else if (error.code === "is_a_rule_file") await openRules(file);
    else return explainInFile(error, { word, has });
  }
}
