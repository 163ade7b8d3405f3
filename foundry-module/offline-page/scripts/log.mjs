/** The latest blow, in full, and the ones before it. */

import { element } from "../../shared/views/element.mjs";
import { steadily } from "../../shared/views/steady.mjs";
import { transcript } from "../../shared/views/transcript.mjs";
import { spareable, typedHp, undo } from "./aftermath.mjs";
import { engine, reportFailure } from "./engine.mjs";
import { button, confirmed } from "./notices.mjs";
import { announce, byId, draw, same, word } from "./page.mjs";

/** @import { Store } from "./store.mjs" */
/** @import { Blow } from "./table.mjs" */

const AT_FIRST = 5;
const AT_A_TIME = 50;

/**
 * @param {Store} store
 * @param {(blow: Blow) => void} spare
 */
export function mountLog(store, spare) {
  let shown = AT_FIRST;
  const show = () => {
    const { log, pending } = store.table;
    const latest = pending ? undefined : log.at(-1);
    const earlier = log.filter((blow) => blow !== latest).reverse();
    const listed = earlier.slice(0, shown);
    const canSpare = Boolean(spareable(store.table, latest?.id));
    draw("latest", [latest, canSpare], () =>
      latest ? [outcome(store, latest, canSpare ? spare : null)] : [],
    );
    draw(
      "blows",
      listed.map(({ id, time }) => [id, time]),
      () => listed.map(entry),
    );
    byId("log").hidden = earlier.length === 0;
    byId("clear-log").disabled = Boolean(pending);
    byId("older").hidden = earlier.length <= shown;
    byId("older").textContent = word("table.log.older", { count: earlier.length - shown });
  };
  store.watch(show);
  byId("older").addEventListener("click", () =>
    steadily(() => {
      const first = shown;
      shown += AT_A_TIME;
      show();
      byId("blows").querySelectorAll("summary")[first]?.focus();
    }),
  );
  byId("clear-log").addEventListener("click", async () => {
    if (!(await confirmed(word("table.log.question"), word("table.log.clear")))) return;
    store.update(
      (table) => {
        table.log = [];
      },
      () => byId("roll-all").focus(),
    );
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
 * @returns {Promise<void>}
 */
async function takeBack(store, blow) {
  const { damage, hp_after } = blow.outcome;
  const typed = typedHp(store.table, blow);
  /** @type {number} */
  let hp;
  try {
    ({ hp } = await engine.call({ op: "undo_blow", hp: typed, damage, hp_after }));
  } catch (error) {
    return reportFailure(error, () => takeBack(store, blow));
  }
  // The form, or another tab, may have moved on while the core was answering.
  if (typedHp(store.table, blow) !== typed) return takeBack(store, blow);
  store.update(
    (table) => {
      const stands = !table.pending && table.log.some((entry) => same(entry, blow));
      if (stands) undo(table, blow, hp);
      return stands;
    },
    (undone) => {
      if (!undone) return;
      announce(word("table.undone", { victim: blow.victim }));
      byId("roll-all").focus();
    },
  );
}

/**
 * @param {Store} store
 * @param {Blow} blow
 * @param {((blow: Blow) => void) | null} spare Null if its victim cannot be spared.
 */
function outcome(store, blow, spare) {
  const { result } = blow.outcome;
  const subject = `blow ${blow.id} ${result}`;
  return element(
    "article",
    {
      class: "outcome",
      "data-result": result,
      "data-mugging-subject": subject,
      "aria-labelledby": "outcome",
    },
    element("h3", { id: "outcome", tabindex: "-1", "aria-describedby": "outcome-summary" }, headline(blow)),
    element("p", { id: "outcome-summary" }, element("strong", {}, pairing(blow)), " ", summary(blow)),
    transcript(blow.outcome.steps, word),
    ...(spare ? [button(word("table.spare"), () => spare(blow), { id: "spare", class: "primary" })] : []),
    // The second half of a double click was meant for the blow that has just been undone.
    button(word("table.undo"), ({ detail }) => detail < 2 && takeBack(store, blow), { id: "undo" }),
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
