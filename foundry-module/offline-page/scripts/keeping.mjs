/** Tells the user about storage problems, offline use and new versions of the page. */

import { button } from "../../shared/views/element.mjs";
import { download } from "../../shared/views/files.mjs";
import { dismiss, notify } from "./notices.mjs";
import { byId } from "./page.mjs";
import { word } from "./state/basics.mjs";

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

/** Have the browser keep the site for use offline. */
export async function keepOffline() {
  try {
    const { serviceWorker } = navigator;
    await serviceWorker.register("service-worker.js");
    await serviceWorker.ready;
    byId("offline").textContent = word("page.offline.ready");
  } catch {
    byId("offline").textContent = word("page.offline.unavailable");
  }
}

/** Offer a reload when a newer build takes over from the one that served this page. */
export function watchForUpdate() {
  let kept = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    // On a first visit, the build that takes over is the one on the screen.
    const newer = kept;
    kept = true;
    if (!newer) return;
    const reload = button(word("page.offline.reload"), () => location.reload());
    notify("update", word("page.offline.updated"), { actions: [reload] });
  });
}
