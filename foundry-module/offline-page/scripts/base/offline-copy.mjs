/** Has the browser keep the site for use offline, and offers a reload when there is a new version. */

import { button } from "../../../shared/views/element.mjs";
import { word } from "../state/basics.mjs";
import { byId } from "./dom.mjs";
import { notify } from "./notices.mjs";

/** Install the service worker, and say in the footer whether that worked. */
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
