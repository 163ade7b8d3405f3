/** Files in and out: a scenario, a rule file, an actor exported from Foundry, or the page's own export. */

import { Refusal } from "../../shared/engine/errors.mjs";
import { download, textOf } from "../../shared/views/files.mjs";
import { readActor } from "./actor.mjs";
import { openScenario, openState, setUp } from "./arrivals.mjs";
import { explain, readScenario } from "./engine.mjs";
import { notify } from "./notices.mjs";
import { byId } from "./page.mjs";
import { word } from "./state/basics.mjs";
import { deserialize, FORMAT, serialize } from "./state/format.mjs";
import { select } from "./state/state.mjs";

/** @import { Store } from "./store.mjs" */

const MAX_MEGABYTES = 16;
const IS_EXPORT = new RegExp(`"format"\\s*:\\s*"${FORMAT}"`);

/**
 * @param {Store} store
 * @param {(file: File) => Promise<void>} openRules
 */
export function mountFiles(store, openRules) {
  /** @param {FileList} files */
  const openAll = async (files) => {
    for (const file of [...files]) await open(store, file, openRules);
  };
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => {
    openAll(byId("file").files);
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
    openAll(event.dataTransfer.files);
  });
}

/**
 * @param {string} source What was being opened.
 * @param {unknown} cause A message, or the error of a call to the engine.
 */
export function refuse(source, cause) {
  const field = cause instanceof Refusal && cause.field ? `${cause.field}: ` : "";
  const reason = typeof cause === "string" ? cause : field + explain(cause);
  notify("file", word("page.file.refused", { source, reason }), { problem: true });
}

/**
 * @param {Store} store
 * @param {File} file
 * @param {(file: File) => Promise<void>} openRules
 */
async function open(store, file, openRules) {
  if (file.size > MAX_MEGABYTES * 1e6)
    return refuse(file.name, word("page.file.too_big", { limit: MAX_MEGABYTES }));
  let text;
  try {
    text = await textOf(file);
  } catch (error) {
    return refuse(file.name, word(error instanceof TypeError ? "error.not_utf8" : "page.file.unreadable"));
  }
  try {
    if (!IS_EXPORT.test(text)) return await openDocument(store, text);
    const found = deserialize(text);
    if (typeof found === "string") refuse(file.name, word(`page.file.${found}`));
    else await openState(store, found);
  } catch (error) {
    if (error instanceof Refusal && error.code === "is_a_rule_file") await openRules(file);
    else refuse(file.name, error);
  }
}

/**
 * Open a scenario or, if the core says that it is one, an actor.
 * @param {Store} store
 * @param {string} text
 */
async function openDocument(store, text) {
  try {
    await openScenario(store, await readScenario(text));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "is_an_actor")) throw error;
    const actor = await readActor(text);
    if (actor) setUp(store, (state) => select(state, actor.character), actor.remarks);
  }
}
