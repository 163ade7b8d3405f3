/** The latest blow, in full, and the ones before it. */

import { element } from "../../scripts/view/element.mjs";
import { transcript } from "../../scripts/view/transcript.mjs";
import { undo } from "./aftermath.mjs";
import { button, confirmed } from "./notices.mjs";
import { announce, byId, draw, word } from "./page.mjs";

/** @import { Store } from "./store.mjs" */
/** @import { Blow } from "./table.mjs" */

const AT_FIRST = 5;
const AT_A_TIME = 50;

/** @param {Store} store */
export function mountLog(store) {
  let shown = AT_FIRST;
  const show = () => {
    const { log, pending } = store.table;
    const latest = pending ? undefined : log.at(-1);
    const earlier = log.filter((blow) => blow !== latest).reverse();
    const listed = earlier.slice(0, shown);
    draw("latest", latest?.id, () => (latest ? [outcome(store, latest)] : []));
    draw(
      "blows",
      listed.map(({ id }) => id),
      () => listed.map(entry),
    );
    byId("log").hidden = earlier.length === 0;
    byId("clear-log").disabled = Boolean(pending);
    byId("older").hidden = earlier.length <= shown;
    byId("older").textContent = word("table.log.older", { count: earlier.length - shown });
  };
  store.watch(show);
  byId("older").addEventListener("click", () => {
    const first = shown;
    shown += AT_A_TIME;
    show();
    byId("blows").querySelectorAll("summary")[first].focus();
  });
  byId("clear-log").addEventListener("click", async () => {
    if (!(await confirmed(word("table.log.question"), word("table.log.clear")))) return;
    store.update((table) => {
      table.log = [];
    });
    byId("roll-all").focus();
  });
}

/** @param {Blow} blow */
function headline({ outcome: { result, rounds } }) {
  const text = word(`result.${result}`);
  return rounds ? word("table.outcome.rounds", { result: text, rounds }) : text;
}

/** @param {Blow} blow */
const pairing = ({ attacker, victim }) => word("table.pair", { attacker, victim });

/** @param {Blow} blow */
function summary({ weapon, ruleset, outcome: { damage, hp_after: hp } }) {
  return word("table.outcome", { weapon, ruleset: word(`ruleset.${ruleset}`), damage, hp });
}

/**
 * @param {Store} store
 * @param {Blow} blow
 */
function outcome(store, blow) {
  const takeBack = (/** @type {MouseEvent} */ { detail }) => {
    // A double click would take back the blow before this one too.
    if (detail > 1) return;
    store.update((table) => table.pending || undo(table, blow.id));
    announce(word("table.undone", { victim: blow.victim }));
    byId("roll-all").focus();
  };
  return element(
    "article",
    { class: "outcome", "data-result": blow.outcome.result, "aria-labelledby": "outcome" },
    element("h3", { id: "outcome", tabindex: "-1", "aria-describedby": "outcome-summary" }, headline(blow)),
    element("p", { id: "outcome-summary" }, element("strong", {}, pairing(blow)), " ", summary(blow)),
    transcript(blow.outcome.steps, word),
    button(word("table.undo"), takeBack, { id: "undo" }),
  );
}

/** @param {Blow} blow */
function entry(blow) {
  const title = element(
    "summary",
    {},
    element("strong", {}, headline(blow)),
    " ",
    element("span", {}, pairing(blow)),
  );
  const body = [element("p", { class: "hint" }, summary(blow)), transcript(blow.outcome.steps, word)];
  return element("li", { "data-result": blow.outcome.result }, element("details", {}, title, ...body));
}
