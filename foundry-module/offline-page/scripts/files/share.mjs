/** Shares the form as a link or a scenario file, and opens links. No server sees what follows a link's `#`. */

import { button, element } from "../../../shared/views/element.mjs";
import { download } from "../../../shared/views/files.mjs";
import { byId } from "../base/dom.mjs";
import { engine } from "../base/engine.mjs";
import { ask, dismiss, notify } from "../base/notices.mjs";
import { readScenario } from "../state/arrival.mjs";
import { word } from "../state/basics.mjs";
import { MAX_MEGABYTES } from "../state/format.mjs";
import { fragmentOf, readFragment } from "../state/link.mjs";
import { holdsWork, pairNames, scenarioOf } from "../state/state.mjs";
import { openPair } from "./arrivals.mjs";
import { refuse } from "./files.mjs";

/** @import { Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { State } from "../state/state.mjs" */

const REFUSALS = { damaged: "page.link.damaged", newer: "page.file.newer", too_big: "page.link.too_big" };

const address = () => location.href.split("#")[0];

/** @param {unknown} cause A message, or the error of a call to the engine. */
const refuseLink = (cause) => refuse(word("page.link.title"), cause);

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountSharing(store, reviewer) {
  byId("share").addEventListener("click", async () => {
    const faults = (await reviewer.current())?.faults;
    if (faults?.length) byId(faults[0].field ?? "")?.focus();
    else share(store.state);
  });
  addEventListener("hashchange", () => follow(store));
  follow(store);
}

/** @param {State} state */
async function share(state) {
  const scenario = scenarioOf(state);
  const value = `${address()}#${await fragmentOf(state)}`;
  const link = element("input", { id: "link", readonly: "", value });
  const status = element("p", { class: "hint", role: "status" });
  const copy = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(value);
      status.textContent = word("page.share.copied");
    } catch {
      status.textContent = word("page.share.not_copied");
    }
  };
  const save = () => download("scenario.json", JSON.stringify(scenario, null, 2));
  ask(
    word("page.share.title"),
    { "": word("page.close") },
    element("div", { class: "field" }, element("label", { for: "link" }, word("page.share.label")), link),
    element("p", { class: "hint" }, location.protocol === "file:" ? word("page.share.local") : ""),
    element(
      "div",
      { class: "actions" },
      button(word("page.share.copy"), copy, { class: "primary", autofocus: "" }),
      button(word("page.share.file"), save),
    ),
    element("p", { class: "hint" }, word("page.share.file_limits")),
    status,
  );
}

/**
 * Open the link in the address, if there is one. If the page holds work, offer to.
 * @param {Store} store
 */
async function follow(store) {
  const found = await readFragment(location.hash.slice(1));
  if (!found) return;
  if (typeof found === "string") return refuseLink(word(REFUSALS[found], { limit: MAX_MEGABYTES }));
  const arrival =
    "table" in found
      ? found
      : await readScenario(store.state, engine, found.scenario, found.extras).catch(refuseLink);
  if (!arrival) return;
  // Remove the link from the address once it is opened or dismissed, so that a reload does not reopen it.
  const forget = () => {
    dismiss("link");
    history.replaceState(null, "", address());
  };
  const open = () => openPair(store, arrival, "link").then((opened) => opened && forget(), refuseLink);
  if (!holdsWork(store.state)) return open();
  const actions = [
    button(word("page.link.open"), open, { class: "primary" }),
    button(word("page.dismiss"), forget, { class: "quiet" }),
  ];
  notify("link", word("page.link.offer", pairNames(arrival.table)), { lasting: true, actions });
}
