/** The latest blow, in full, and the ones before it. */

import { same } from "../../../shared/tools.mjs";
import { button, element } from "../../../shared/views/element.mjs";
import { steadily } from "../../../shared/views/steady.mjs";
import { finish, transcript } from "../../../shared/views/transcript.mjs";
import { resultName } from "../../../shared/views/wording.mjs";
import { consult } from "../base/consult.mjs";
import { announce, byId, draw } from "../base/dom.mjs";
import { confirmed } from "../base/notices.mjs";
import { spareable, toUndo, undo } from "../state/aftermath.mjs";
import { counted, word } from "../state/basics.mjs";
import { weaponLabel } from "../state/weapons.mjs";

/** @import { Store } from "../base/store.mjs" */
/** @import { Blow } from "../state/state.mjs" */

const AT_FIRST = 5;
const AT_A_TIME = 50;

/**
 * @param {Store} store
 * @param {(blow: Blow) => void} spare
 */
export function mountLog(store, spare) {
  let shown = AT_FIRST;
  const show = () => {
    const { log, pending } = store.state;
    const latest = pending ? undefined : log.at(-1);
    const earlier = log.filter((blow) => blow !== latest).reverse();
    const listed = earlier.slice(0, shown);
    const canSpare = Boolean(spareable(store.state, latest?.id));
    draw("latest", [latest, canSpare], () =>
      latest ? [outcome(store, latest, canSpare ? spare : null)] : [],
    );
    draw(
      "blows",
      listed.map(({ id, time }) => [id, time]),
      () => listed.map(earlierBlow),
    );
    byId("log").hidden = earlier.length === 0;
    byId("clear-log").disabled = Boolean(pending);
    byId("older").hidden = earlier.length <= shown;
    byId("older").textContent = word("page.log.older", { count: earlier.length - shown });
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
    if (!(await confirmed(word("page.log.question"), word("page.log.clear")))) return;
    store.update(
      (state) => {
        state.log = [];
      },
      () => byId("roll-all").focus(),
    );
  });
}

/** @param {Blow} blow */
const headline = ({ outcome }) => resultName(outcome.result, outcome.steps, { word, counted });

/** @param {Blow} blow */
const pairing = ({ attacker, victim }) => word("page.pair", { attacker, victim });

/** @param {Blow} blow */
function summary({
  weapon,
  ruleset,
  own_rule,
  outcome: { damage, hp_after: hp, temporary_damage: total = 0 },
}) {
  const rules = own_rule ?? word(`ruleset.${ruleset}`);
  const values = { weapon: weaponLabel(weapon), ruleset: rules, damage, hp: finish(`${hp}`), total };
  return word(total ? "page.outcome_with_temporary" : "page.outcome", values);
}

/**
 * @param {Store} store
 * @param {Blow} blow
 */
function undoBlow(store, blow) {
  consult(
    store,
    "undo_blow",
    (state) =>
      !state.pending && state.log.some((logged) => same(logged, blow)) ? toUndo(state, blow) : null,
    (state, reply) => undo(state, blow, reply),
    () => {
      announce(word("page.undone", { victim: blow.victim }));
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
    spare && button(word("page.spare.title"), () => spare(blow), { id: "spare", class: "primary" }),
    // Ignore the second click of a double click: it would undo the blow before this one too.
    button(word("page.undo"), ({ detail }) => detail < 2 && undoBlow(store, blow), { id: "undo" }),
  );
}

/** @param {Blow} blow */
function earlierBlow(blow) {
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
