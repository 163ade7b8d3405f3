/** Every thief at the table against every victim. */

import { newestRules } from "../../../shared/own-rules.mjs";
import { Roster } from "../../../shared/roster/roster.mjs";
import { RosterTable } from "../../../shared/roster/table.mjs";
import { byId } from "../base/dom.mjs";
import { engine, explain } from "../base/engine.mjs";
import { confirmed } from "../base/notices.mjs";
import { setUp } from "../form/set-up.mjs";
import { answersAbout, askedBy, withoutPrefix } from "../state/answers.mjs";
import { word } from "../state/basics.mjs";
import { chosenRuleset, nameOf, ROLES, remove, select } from "../state/state.mjs";
import { nest } from "../state/values.mjs";
import { weaponLabel } from "../state/weapons.mjs";

/**
 * @import { RosterRequest } from "../../../shared/protocol"
 * @import { Pair } from "../../../shared/roster/roster.mjs"
 * @import { Store } from "../base/store.mjs"
 */

/** The roster is updated only after this long with no change, so that it delays no keystroke or blow. */
const PAUSE_MS = 300;

/** @param {Store} store */
export function mountRoster(store) {
  /** @type {Roster} */
  const roster = new Roster(
    (request) => engine.call(/** @type {RosterRequest} */ ({ op: "roster", ...request })),
    () => table.refresh(),
  );
  const ruleset = () => chosenRuleset(store.state);
  const inUse = () => [...new Set([ruleset(), ...store.state.log.toReversed().map((blow) => blow.ruleset)])];
  const table = new RosterTable(roster, {
    word,
    explain,
    ruleset,
    inUse,
    open: (pair) => open(store, pair),
    retry: update,
  });
  byId("roster-table").append(table.node);

  function update() {
    const { characters, rules, own_rules, answers } = store.state;
    const others = newestRules(own_rules, ...inUse());
    const asked = askedBy(own_rules.filter(({ id }) => others.some((other) => other.id === id)));
    const [thieves, victims] = ROLES.map((role) =>
      characters
        .filter((each) => each.role === role)
        .map((each) => ({
          id: each.id,
          name: nameOf(each),
          detail: weaponLabel(`${each.values["weapon.name"] ?? ""}`),
          input: {
            values: { ...each.values, ...answersAbout(role, asked, each.answers) },
            sources: each.marks,
          },
        })),
    );
    const isWanted = thieves.length * victims.length > 1;
    byId("roster-table").hidden = !isWanted;
    byId("clear-attacker").hidden = thieves.length < 2;
    byId("clear-victim").hidden = victims.length < 2;
    // Pass copies, because the state changes in place while the roster is being worked out.
    roster.update(
      { options: nest(rules).options, others, values: withoutPrefix(answersAbout("rules", asked, answers)) },
      structuredClone(thieves),
      isWanted ? structuredClone(victims) : [],
    );
  }

  let timer = 0;
  store.watch(() => {
    clearTimeout(timer);
    timer = window.setTimeout(update, PAUSE_MS);
  });
  byId("add-actors").addEventListener("click", () => byId("file").click());
  for (const role of ROLES) {
    byId(`clear-${role}`).addEventListener("click", async () => {
      if (!(await confirmed(word(`page.roster.question.${role}`), word("page.remove.title")))) return;
      setUp(store, (state) => {
        for (const { id } of state.characters.filter((each) => each.role === role)) remove(state, id);
      });
    });
  }
}

/**
 * Put a row's thief and victim in the form, where their guesses can be corrected.
 * @param {Store} store
 * @param {Pair} pair
 */
function open(store, { thief, victim }) {
  const isDone = setUp(store, (state) => {
    for (const each of state.characters.filter(({ id }) => id === thief.id || id === victim.id))
      select(state, each);
  });
  if (isDone) byId("pick-victim").focus();
}
