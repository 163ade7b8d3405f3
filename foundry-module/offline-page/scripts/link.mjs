/** A link that holds the scenario. It is in the fragment, so no server ever sees it. */

import { element } from "../../shared/views/element.mjs";
import { openScenario } from "./arrivals.mjs";
import { engine } from "./engine.mjs";
import { download, refuse } from "./files.mjs";
import { ask, button, dismiss, notify } from "./notices.mjs";
import { byId, word } from "./page.mjs";
import { characterFrom, holdsWork, nameOf, ROLES, scenarioOf, seated } from "./table.mjs";

/** @import { Reviewer } from "./reviewer.mjs" */
/** @import { Store } from "./store.mjs" */
/** @import { Table } from "./table.mjs" */

const VERSION = "1";

const address = () => location.href.split("#")[0];

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountLink(store, reviewer) {
  byId("share").addEventListener("click", async () => {
    const faults = (await reviewer.current())?.faults;
    if (faults?.length) byId(faults[0].field)?.focus();
    else share(store.table);
  });
  addEventListener("hashchange", () => follow(store));
  follow(store);
}

/**
 * Beside the scenario, a link says who its two characters are, and how long a sleeper has left.
 * @param {Table} table
 */
function fragmentOf(table) {
  const { attacker, victim } = table;
  const rounds = seated(table, "victim").down?.rounds;
  const scenario = JSON.stringify(scenarioOf(table));
  return new URLSearchParams({
    v: VERSION,
    attacker,
    victim,
    ...(rounds && { rounds: `${rounds}` }),
    scenario,
  });
}

/** @param {URLSearchParams} fragment What is absent or garbled is done without. */
function extrasOf(fragment) {
  const [attacker, victim] = ROLES.map((role) => fragment.get(role)?.match(/^\w+-\w+$/)?.[0]);
  const rounds = fragment.get("rounds")?.match(/^[1-9]\d{0,3}$/);
  return { ids: attacker === victim ? {} : { attacker, victim }, rounds: rounds ? Number(rounds[0]) : null };
}

/** @param {Table} table */
function share(table) {
  const scenario = scenarioOf(table);
  const value = `${address()}#${fragmentOf(table)}`;
  const link = element("input", { id: "link", readonly: "", value });
  const status = element("p", { class: "hint", role: "status" });
  const copy = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(value);
      status.textContent = word("table.share.copied");
    } catch {
      status.textContent = word("table.share.not_copied");
    }
  };
  const save = () => download("scenario.json", JSON.stringify(scenario, null, 2));
  ask(
    word("table.share.title"),
    { "": word("table.close") },
    element("div", { class: "field" }, element("label", { for: "link" }, word("table.share.label")), link),
    element("p", { class: "hint" }, location.protocol === "file:" ? word("table.share.local") : ""),
    element(
      "div",
      { class: "actions" },
      button(word("table.share.copy"), copy, { class: "primary", autofocus: "" }),
      button(word("table.share.file"), save),
    ),
    status,
  );
}

/** @param {Store} store */
async function follow(store) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const text = fragment.get("scenario");
  if (text === null) return;
  if (Number(fragment.get("v")) > Number(VERSION))
    return refuse(word("table.link"), word("table.file.newer"));
  /** @type {import("./page.mjs").Scenario} */
  let scenario;
  try {
    ({ scenario } = await engine.call({ op: "scenario", text }));
  } catch (error) {
    return refuse(word("table.link"), error);
  }
  // Once answered, the link leaves the address, so that a reload keeps what has happened since.
  const forget = () => {
    dismiss("link");
    history.replaceState(null, "", address());
  };
  const open = () =>
    openScenario(store, scenario, extrasOf(fragment)).then(
      (opened) => opened && forget(),
      (error) => refuse(word("table.link"), error),
    );
  if (!holdsWork(store.table)) return open();
  const names = Object.fromEntries(ROLES.map((role) => [role, nameOf(characterFrom(role, scenario))]));
  const actions = [
    button(word("table.link.open"), open, { class: "primary" }),
    button(word("table.dismiss"), forget, { class: "quiet" }),
  ];
  notify("link", word("table.link.offer", names), { lasting: true, actions });
}
