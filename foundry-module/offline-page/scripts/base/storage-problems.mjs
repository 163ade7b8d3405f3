/** Tells the user why the table is not being saved, and offers what can be done about it. */

import { button } from "../../../shared/views/element.mjs";
import { download } from "../../../shared/views/files.mjs";
import { word } from "../state/basics.mjs";
import { dismiss, notify } from "./notices.mjs";

/** @import { Store } from "./store.mjs" */

/** @param {Store} store */
export function reportStorage(store) {
  /** @type {Store["problem"]} */
  let reported = null;
  const rescue = button(word("page.storage.download"), () =>
    download("mugging-saved.txt", store.stored ?? ""),
  );
  const aside = button(word("page.storage.aside"), () => {
    if (!store.setAside()) notify("file", word("page.storage.no_room"), { problem: true });
  });
  const remedies = { blocked: [], full: [], newer: [rescue], damaged: [rescue, aside] };
  store.watch(() => {
    const { problem } = store;
    if (problem === reported) return;
    reported = problem;
    if (!problem) return dismiss("storage");
    notify("storage", word(`page.storage.${problem}`), {
      problem: true,
      lasting: true,
      actions: remedies[problem],
    });
  });
}
