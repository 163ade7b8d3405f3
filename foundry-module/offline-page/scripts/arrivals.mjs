/** Brings a scenario or a whole table to this one, without doubling anyone who is already here. */

import { askWhichToKeep, downDifferences, valueDifferences } from "./differences.mjs";
import { admit, counterpart, keptAt, merge, RULES } from "./merge.mjs";
import { notify } from "./notices.mjs";
import { word } from "./page.mjs";
import { pair } from "./pickers.mjs";
import { characterFrom, holdsWork, nameOf, ROLES, seat, seated } from "./table.mjs";
import { flatten } from "./values.mjs";
import { held, isWeapons, wield } from "./weapons.mjs";

/** @import { Difference, Question } from "./differences.mjs" */
/** @import { Role, Scenario } from "./page.mjs" */
/** @import { Store } from "./store.mjs" */
/** @import { Character, Table } from "./table.mjs" */

/** @typedef {{theirs: Character, ours?: Character, differences: Difference[]}} Match */

/**
 * @param {Store} store
 * @returns {boolean} Whether a blow is half rolled, which the user is then told.
 */
function busy(store) {
  if (store.table.pending) notify("file", word("table.busy"), { problem: true });
  return Boolean(store.table.pending);
}

/**
 * Change who is in the form, unless a blow on them is half rolled.
 * @param {Store} store
 * @param {(table: Table) => void} change
 * @param {string[]} [remarks] What else to tell the user.
 * @returns {boolean} Whether it was done.
 */
export function setUp(store, change, remarks = []) {
  store.update((table) => table.pending ?? change(table));
  if (busy(store)) return false;
  notify("file", [word("table.set_up", pair(store.table)), ...remarks].join(" "));
  return true;
}

/**
 * @param {Character} theirs
 * @param {Difference[]} differences
 * @returns {Question}
 */
function aboutCharacter(theirs, differences) {
  const title = nameOf(theirs);
  return { key: theirs.id, title, differences, choices: ["keep", "replace", "both"], suggested: "keep" };
}

/**
 * @param {Store} store
 * @param {Table} other
 */
export async function openTable(store, other) {
  if (busy(store)) return;
  const { table } = store;
  /** @type {Question[]} */
  const questions = [];
  for (const theirs of keptAt(other)) {
    const ours = counterpart(table, theirs);
    if (!ours || ours.preset) continue;
    const differences = await valueDifferences(ours.values, theirs.values);
    questions.push(aboutCharacter(theirs, [...differences, ...downDifferences(ours.down, theirs.down)]));
  }
  const differences = holdsWork(table) ? await valueDifferences(table.rules, other.rules) : [];
  const unplayed = table.log.length === 0;
  // Options that were never chosen, and never played under, are not worth a question.
  const unchosen =
    unplayed && differences.length > 0 && (await valueDifferences(table.rules, {})).length === 0;
  if (!unchosen) {
    const title = word("table.more.rules");
    const suggested = unplayed ? "replace" : "keep";
    questions.push({ key: RULES, title, differences, choices: ["keep", "replace"], suggested });
  }
  const choices = await askWhichToKeep(questions, "file");
  if (!choices) return;
  if (unchosen) choices.set(RULES, "replace");

  const merged = store.update((table) => (table.pending ? null : merge(table, other, choices)));
  if (!merged) return notify("file", word("table.busy"), { problem: true });
  const { characters, blows, replaced, lostBlow } = merged;
  const report = [
    word("table.file.imported", { characters, blows }),
    replaced.length > 0 && word("table.file.replaced", { names: replaced.join(", ") }),
    choices.get(RULES) === "replace" && word("table.file.rules"),
    lostBlow && word("table.file.pending"),
  ];
  notify("file", report.filter(Boolean).join(" "));
}

/**
 * @param {Store} store
 * @param {Scenario} scenario
 * @param {{ids: Partial<Record<Role, string>>, rounds: number | null}} [link] What a link adds to a scenario.
 * @returns {Promise<boolean>} Whether it was set up.
 */
export async function openScenario(store, scenario, link) {
  if (busy(store)) return false;
  /** @type {Match[]} */
  const matches = [];
  for (const role of ROLES) {
    const theirs = characterFrom(role, scenario);
    theirs.id = link?.ids[role] ?? theirs.id;
    if (link?.rounds && theirs.values["victim.unconscious"])
      theirs.down = { blow: "", result: "knocked_out", rounds: link.rounds };
    matches.push(await recognise(store.table, theirs));
  }
  // The weapon belongs to the scenario: a thief who holds another just changes weapons.
  const questions = matches.map(({ theirs, differences }) =>
    aboutCharacter(
      theirs,
      differences.filter(({ path }) => !isWeapons(path)),
    ),
  );
  const choices = await askWhichToKeep(questions, link ? "link" : "file");
  if (!choices) return false;
  return setUp(store, (table) => {
    for (const { theirs, ours, differences } of matches) {
      const character = admit(table, theirs, ours && counterpart(table, ours), choices.get(theirs.id));
      if (differences.some(({ path }) => isWeapons(path))) wield(character, held(theirs));
      seat(table, character);
    }
    table.rules = flatten(scenario, "rules");
    table.waive = scenario.waive ?? [];
  });
}

/**
 * Find a scenario's character at the table: by id, or else as the likest of those who have their name.
 * @param {Table} table
 * @param {Character} theirs
 * @returns {Promise<Match>}
 */
async function recognise(table, theirs) {
  const known = counterpart(table, theirs);
  if (known) return known.preset ? { theirs, ours: known, differences: [] } : compare(known, theirs);
  const namesakes = [...new Set([seated(table, theirs.role), ...table.characters])].filter(
    (ours) => !ours.preset && ours.role === theirs.role && nameOf(ours) === nameOf(theirs),
  );
  const matches = await Promise.all(namesakes.map((ours) => compare(ours, theirs)));
  matches.sort((one, next) => one.differences.length - next.differences.length);
  return matches[0] ?? { theirs, differences: [] };
}

/**
 * @param {Character} ours
 * @param {Character} theirs
 * @returns {Promise<Match>}
 */
async function compare(ours, theirs) {
  const differences = await valueDifferences(ours.values, theirs.values);
  // A scenario says only that its victim is unconscious. For how long, and from which blow, the table knows.
  const stillDown = theirs.values["victim.unconscious"] && (ours.down?.rounds || differences.length === 0);
  const inherited = stillDown ? ours.down : null;
  const down = theirs.down ? { ...theirs.down, blow: inherited?.blow ?? "" } : inherited;
  return {
    theirs: { ...theirs, down },
    ours,
    differences: [...differences, ...downDifferences(ours.down, down)],
  };
}
