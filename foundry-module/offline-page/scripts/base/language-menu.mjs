/** The menu of languages, and loading a translation of the user's own. */

import { sentence } from "../../../shared/views/faults.mjs";
import { download, textOf } from "../../../shared/views/files.mjs";
import { data, word } from "../state/basics.mjs";
import { LANGUAGE_KEY, languageFile, OWN, wordsIn } from "../state/language.mjs";
import { byId, languageChoice } from "./dom.mjs";
import { explainFault } from "./engine.mjs";
import { confirmed, notify } from "./notices.mjs";

/** @import { Words } from "../state/basics.mjs" */
/** @import { Store } from "./store.mjs" */

const MAX_MB = 1;

/** @param {Store} store */
export function mountLanguageMenu(store) {
  const [menu, picker] = [byId("language"), byId("words-file")];
  const own = languageChoice?.own ?? null;
  for (const [code, words] of Object.entries(data.languages))
    menu.add(new Option(words["page.language_name"], code));
  if (own) menu.add(new Option(word("page.languages.own"), OWN));
  const inUse = own && languageChoice?.code === OWN ? OWN : word("page.language");
  menu.value = inUse;

  menu.addEventListener("change", async () => {
    if (!(await switchTo(store, menu.value, own))) menu.value = inUse;
  });
  byId("save-words").addEventListener("click", () =>
    download(`${word("page.language")}.json`, languageFile(data.words)),
  );
  byId("load-words").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    picker.value = "";
    const words = await read(file);
    if (words) await switchTo(store, OWN, words);
  });
}

/**
 * @param {File} file
 * @returns {Promise<Words | null>} Null if it is refused, and the user has been told why.
 */
async function read(file) {
  const refuse = (/** @type {string} */ reason) => {
    notify("file", word("page.file.refused", { source: file.name, reason: sentence(reason) }), {
      problem: true,
    });
    return null;
  };
  if (file.size > MAX_MB * 1e6) return refuse(word("page.file.too_big", { limit: MAX_MB }));
  try {
    const words = wordsIn(await textOf(file));
    return Object.keys(words).length ? words : refuse(word("page.languages.empty"));
  } catch (error) {
    if (error instanceof SyntaxError) {
      const line = /\bline (\d+)/.exec(error.message)?.[1];
      return refuse(explainFault({ code: "not_json", values: line ? { line } : {} }));
    }
    return refuse(word(error instanceof TypeError ? "error.not_utf8" : "page.languages.bad_code"));
  }
}

/**
 * Store the choice and reload the page.
 * @param {Store} store
 * @param {string} code
 * @param {Words | null} own
 * @returns {Promise<boolean>} False if the page stays as it is.
 */
async function switchTo(store, code, own) {
  if (store.problem && !(await confirmed(word("page.languages.unsaved"), word("page.offline.reload"))))
    return false;
  try {
    localStorage.setItem(LANGUAGE_KEY, JSON.stringify({ version: 1, code, own }));
  } catch {
    notify("language", word("page.languages.not_kept"), { problem: true });
    return false;
  }
  location.reload();
  return true;
}
