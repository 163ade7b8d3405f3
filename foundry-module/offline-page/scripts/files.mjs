/** Files in and out: a scenario, an actor exported from Foundry, or a whole table. */

import { Refusal } from "../../shared/engine/errors.mjs";
import { element } from "../../shared/views/element.mjs";
import { readActor } from "./actor.mjs";
import { openScenario, openTable, setUp } from "./arrivals.mjs";
import { engine, explain } from "./engine.mjs";
import { deserialize, FORMAT, serialize } from "./format.mjs";
import { notify } from "./notices.mjs";
import { byId, word } from "./page.mjs";
import { seat } from "./table.mjs";

/** @import { Store } from "./store.mjs" */

const MAX_MEGABYTES = 16;
const IS_TABLE = new RegExp(`"format"\\s*:\\s*"${FORMAT}"`);

/** @param {Store} store */
export function mountFiles(store) {
  /** @param {FileList} files */
  const openAll = async (files) => {
    for (const file of [...files]) await open(store, file);
  };
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => {
    openAll(byId("file").files);
    byId("file").value = "";
  });
  byId("export").addEventListener("click", () => download(`${FORMAT}.json`, serialize(store.table)));

  const { dataset } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dataset.drop = word("table.drop");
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
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} source What was being opened.
 * @param {any} cause A message, or the error of a call to the engine.
 */
export function refuse(source, cause) {
  const reason = typeof cause === "string" ? cause : [cause.field, explain(cause)].filter(Boolean).join(": ");
  notify("file", word("table.file.refused", { source, reason }), { problem: true });
}

/**
 * @param {Store} store
 * @param {File} file
 */
async function open(store, file) {
  if (file.size > MAX_MEGABYTES * 1e6)
    return refuse(file.name, word("table.file.too_big", { limit: MAX_MEGABYTES }));
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch (error) {
    return refuse(file.name, word(error instanceof TypeError ? "error.not_utf8" : "table.file.unreadable"));
  }
  try {
    if (IS_TABLE.test(text)) return await importTable(store, file.name, text);
    await importScenario(store, text).catch((error) => {
      if (error instanceof Refusal && error.code === "is_an_actor") return importActor(store, text);
      throw error;
    });
  } catch (error) {
    refuse(file.name, error);
  }
}

/**
 * @param {Store} store
 * @param {string} name
 * @param {string} text
 */
async function importTable(store, name, text) {
  const found = deserialize(text);
  if (typeof found === "string") return refuse(name, word(`table.file.${found}`));
  await openTable(store, found);
}

/**
 * @param {Store} store
 * @param {string} text
 */
async function importScenario(store, text) {
  const { scenario } = await engine.call({ op: "scenario", text });
  await openScenario(store, scenario);
}

/**
 * @param {Store} store
 * @param {string} text
 */
async function importActor(store, text) {
  const actor = await readActor(text);
  if (actor) setUp(store, (table) => seat(table, actor.character), actor.remarks);
}
