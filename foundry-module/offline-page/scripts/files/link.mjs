/** A link that holds the scenario. It is in the fragment, so no server ever sees it. */

import { button, element } from "../../../shared/views/element.mjs";
import { download } from "../../../shared/views/files.mjs";
import { byId } from "../base/dom.mjs";
import { readScenario } from "../base/engine.mjs";
import { ask, dismiss, notify } from "../base/notices.mjs";
import { word } from "../state/basics.mjs";
import { characterFrom, holdsWork, nameOf, ownRuleOf, ROLES, scenarioOf, selected } from "../state/state.mjs";
import { openScenario } from "./arrivals.mjs";
import { refuse } from "./files.mjs";

/** @import { Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { State } from "../state/state.mjs" */

/** Version 2 may hold a rule file. A link without one is still written as version 1, for older pages. */
const VERSION = "2";

const address = () => location.href.split("#")[0];

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountLink(store, reviewer) {
  byId("share").addEventListener("click", async () => {
    const faults = (await reviewer.current())?.faults;
    if (faults?.length) byId(faults[0].field ?? "")?.focus();
    else share(store.state);
  });
  addEventListener("hashchange", () => follow(store));
  follow(store);
}

/**
 * Beside the scenario, a link says who its two characters are, and how long a sleeper has left.
 * @param {State} state
 */
function fragmentOf(state) {
  const { attacker, victim } = state;
  const rounds = selected(state, "victim").down?.rounds;
  const scenario = JSON.stringify(scenarioOf(state));
  return new URLSearchParams({
    v: ownRuleOf(state) ? VERSION : "1",
    attacker,
    victim,
    ...(rounds && { rounds: `${rounds}` }),
    scenario,
  });
}

/** @param {URLSearchParams} fragment Its ids and rounds are ignored if they are absent or garbled. */
function extrasOf(fragment) {
  const [attacker, victim] = ROLES.map((role) => fragment.get(role)?.match(/^\w+-\w+$/)?.[0]);
  const rounds = fragment.get("rounds")?.match(/^[1-9]\d{0,8}$/);
  return { ids: attacker === victim ? {} : { attacker, victim }, rounds: rounds ? Number(rounds[0]) : null };
}

/** @param {State} state */
function share(state) {
  const scenario = scenarioOf(state);
  const value = `${address()}#${fragmentOf(state)}`;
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
    status,
  );
}

/** @param {Store} store */
async function follow(store) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const text = fragment.get("scenario");
  if (text === null) return;
  if (Number(fragment.get("v")) > Number(VERSION))
    return refuse(word("page.link.title"), word("page.file.newer"));
  /** @type {import("../../../shared/protocol").ScenarioInput} */
  let scenario;
  try {
    scenario = await readScenario(text);
  } catch (error) {
    return refuse(word("page.link.title"), error);
  }
  // Remove the link from the address once it is opened or dismissed, so that a reload does not reopen it.
  const forget = () => {
    dismiss("link");
    history.replaceState(null, "", address());
  };
  const open = () =>
    openScenario(store, scenario, extrasOf(fragment)).then(
      (opened) => opened && forget(),
      (error) => refuse(word("page.link.title"), error),
    );
  if (!holdsWork(store.state)) return open();
  const names = Object.fromEntries(ROLES.map((role) => [role, nameOf(characterFrom(role, scenario))]));
  const actions = [
    button(word("page.link.open"), open, { class: "primary" }),
    button(word("page.dismiss"), forget, { class: "quiet" }),
  ];
  notify("link", word("page.link.offer", names), { lasting: true, actions });
}
