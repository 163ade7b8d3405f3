/** Adds a scenario or an export to what the page has, without duplicating a character. */

import { newRuleId } from "../../../shared/own-rules.mjs";
import { engine } from "../base/engine.mjs";
import { notify } from "../base/notices.mjs";
import { busy, setUp } from "../form/set-up.mjs";
import { word } from "../state/basics.mjs";
import { admit, counterpart, keptIn, merge, RULES } from "../state/merge.mjs";
import { adopt, adoptAll } from "../state/own-rules.mjs";
import { characterFrom, holdsWork, nameOf, ROLES, select, selected } from "../state/state.mjs";
import { flatten } from "../state/values.mjs";
import { held, isWeaponField, wield } from "../state/weapons.mjs";
import { askWhichToKeep, downDifferences, valueDifferences } from "./differences.mjs";

/** @import { Difference, Question } from "./differences.mjs" */
/** @import { ScenarioInput } from "../../../shared/protocol" */
/** @import { Role } from "../state/basics.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { Character, State } from "../state/state.mjs" */

/** @typedef {{theirs: Character, ours?: Character, differences: Difference[]}} Match */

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
 * @param {State} other
 */
export async function openState(store, other) {
  if (busy(store)) return;
  const { state } = store;
  /** @type {Question[]} */
  const questions = [];
  for (const theirs of keptIn(other)) {
    const ours = counterpart(state, theirs);
    if (!ours || ours.preset) continue;
    const differences = await valueDifferences(ours.values, theirs.values);
    questions.push(aboutCharacter(theirs, [...differences, ...downDifferences(ours.down, theirs.down)]));
  }
  const { rules, own_rules } = adoptAll({ ...state }, other);
  const differences = holdsWork(state) ? await valueDifferences(state.rules, rules, own_rules) : [];
  const unplayed = state.log.length === 0;
  // If the user has chosen no option and struck no blow, take the file's options without asking.
  const unchosen =
    unplayed && differences.length > 0 && (await valueDifferences(state.rules, {})).length === 0;
  if (!unchosen) {
    const title = word("page.more.rules");
    const suggested = unplayed ? "replace" : "keep";
    questions.push({ key: RULES, title, differences, choices: ["keep", "replace"], suggested });
  }
  const choices = await askWhichToKeep(questions, "file");
  if (!choices) return;
  if (unchosen) choices.set(RULES, "replace");

  const merged = store.update((state) => (state.pending ? null : merge(state, other, choices)));
  if (!merged) return notify("file", word("page.busy"), { problem: true });
  const { characters, blows, replaced, lostBlow } = merged;
  const report = [
    word("page.file.imported", { characters, blows }),
    replaced.length > 0 && word("page.file.replaced", { names: replaced.join(", ") }),
    choices.get(RULES) === "replace" && word("page.file.rules"),
    lostBlow && word("page.file.pending"),
  ];
  notify("file", report.filter(Boolean).join(" "));
}

/**
 * @param {Store} store
 * @param {ScenarioInput} scenario
 * @param {{ids: Partial<Record<Role, string>>, rounds: number | null}} [link] What a link adds to a scenario.
 * @returns {Promise<boolean>} Whether it was set up.
 */
export async function openScenario(store, scenario, link) {
  if (busy(store)) return false;
  /** @type {Match[]} */
  const matches = [];
  const hp_after = typeof scenario.victim.hp === "number" ? scenario.victim.hp : null;
  for (const role of ROLES) {
    const theirs = characterFrom(role, scenario);
    theirs.id = link?.ids[role] ?? theirs.id;
    if (link?.rounds && theirs.values["victim.unconscious"])
      theirs.down = { blow: "", result: "knocked_out", rounds: link.rounds, hp_after };
    matches.push(await recognise(store.state, theirs));
  }
  // A different weapon is not worth a question: the thief just changes weapons.
  const questions = matches.map(({ theirs, differences }) =>
    aboutCharacter(
      theirs,
      differences.filter(({ path }) => !isWeaponField(path)),
    ),
  );
  const choices = await askWhichToKeep(questions, link ? "link" : "file");
  if (!choices) return false;
  const own = typeof scenario.ruleset === "object" && (await readOwnRule(scenario.ruleset.text));
  return setUp(store, (state) => {
    for (const { theirs, ours, differences } of matches) {
      const character = admit(state, theirs, ours && counterpart(state, ours), choices.get(theirs.id));
      if (differences.some(({ path }) => isWeaponField(path))) wield(character, held(theirs));
      select(state, character);
    }
    state.rules = flatten({ ...scenario, ...(own && { ruleset: adopt(state, own) }) }, "rules");
    state.waive = scenario.waive ?? [];
  });
}

/**
 * @param {string} text A rule file that came in a scenario, and so has no mistake.
 * @returns {Promise<import("../../../shared/own-rules.mjs").OwnRule>}
 */
async function readOwnRule(text) {
  const { rules } = await engine.call({ op: "check_rules", text });
  const { name = "", description = "", conditions = [] } = rules ?? {};
  return { id: newRuleId(), text, name, description, conditions, source: "" };
}

/**
 * Find our version of a scenario's character: by id, or else the most similar one with the same name.
 * @param {State} state
 * @param {Character} theirs
 * @returns {Promise<Match>}
 */
async function recognise(state, theirs) {
  const known = counterpart(state, theirs);
  if (known) return known.preset ? { theirs, ours: known, differences: [] } : compare(known, theirs);
  const namesakes = [...new Set([selected(state, theirs.role), ...state.characters])].filter(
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
  // A scenario says only that its victim is unconscious. Keep our record of the blow and the rounds.
  const stillDown = theirs.values["victim.unconscious"] && (ours.down?.rounds || differences.length === 0);
  const inherited = stillDown ? ours.down : null;
  const down = theirs.down ? { ...theirs.down, blow: inherited?.blow ?? "" } : inherited;
  return {
    theirs: { ...theirs, down },
    ours,
    differences: [...differences, ...downDifferences(ours.down, down)],
  };
}
