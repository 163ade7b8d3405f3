/**
 * Compares what an export, a link or a scenario file brings with what the page has.
 *
 * Each of the three is first read into a `State`. A link's or a scenario's has just a thief and a victim.
 */

import { newestRules, newRuleId } from "../../../shared/own-rules.mjs";
import { answersAbout, askedBy, withRuleIds } from "./answers.mjs";
import { characterDifferences } from "./differences.mjs";
import { withOurIds } from "./identity.mjs";
import { admit } from "./merge.mjs";
import { adoptAll, withOurRuleIds } from "./own-rules.mjs";
import {
  characterFrom,
  chosenRuleset,
  counterpart,
  freshState,
  keptIn,
  nameOf,
  ROLES,
  select,
  selected,
} from "./state.mjs";
import { flatten } from "./values.mjs";
import { copyOf, held, isWeaponField, wield } from "./weapons.mjs";

/** @import { ChannelEngine } from "../../../shared/engine/channel-engine.mjs" */
/** @import { OwnRule } from "../../../shared/own-rules.mjs" */
/** @import { ScenarioInput } from "../../../shared/protocol" */
/** @import { Role } from "./basics.mjs" */
/** @import { Difference } from "./differences.mjs" */
/** @import { Choice, Choices } from "./merge.mjs" */
/** @import { Character, State } from "./state.mjs" */
/** @import { Values } from "./values.mjs" */

/**
 * @typedef {{carrier: "export" | "link" | "scenario", table: State}} Arrival
 * @typedef {{ids: Partial<Record<Role, string>>, rounds: number | null}} Extras What links of versions 1 and 2
 *   have beside their scenario.
 *
 * @typedef {object} Question
 * @property {string} key Its key in `Choices`.
 * @property {string} title
 * @property {Difference[]} differences If there are none, it is not asked.
 * @property {Choice[]} choices
 * @property {Choice} suggested
 *
 * @typedef {object} Compared
 * @property {State} arriving With our ids for the characters and the rule sets that we already have.
 * @property {Map<string, string>} theirIds The ids that those replaced.
 * @property {Question[]} questions One for each character whom we already have.
 * @property {boolean} changesWeapon Whether one of them holds another weapon than ours does.
 */

/**
 * @param {ScenarioInput} scenario
 * @param {{own_rules: OwnRule[], answers: Values}} own Its rule file and those of ours that it gives values
 *   for, with those values.
 * @param {Extras} [extras]
 * @returns {Arrival}
 */
function scenarioArrival(scenario, { own_rules, answers }, { ids, rounds } = { ids: {}, rounds: null }) {
  const table = freshState();
  const asked = askedBy(own_rules);
  for (const role of ROLES) {
    const character = { ...characterFrom(role, scenario), answers: answersAbout(role, asked, answers) };
    select(table, {
      ...character,
      ...(ids[role] ? { id: ids[role] } : { scenario_name: nameOf(character) }),
    });
  }
  const { hp, unconscious } = scenario.victim;
  const hp_after = typeof hp === "number" ? hp : null;
  if (rounds && unconscious)
    selected(table, "victim").down = { blow: "", result: "knocked_out", rounds, hp_after };
  const blow = { waive: scenario.waive ?? [], answers: answersAbout("rules", asked, answers) };
  return { carrier: "scenario", table: { ...table, rules: flatten(scenario, "rules"), own_rules, ...blow } };
}

/**
 * Have the core read a scenario, and any rule file in it. Rejects if the core refuses it.
 * @param {State} state If the scenario has no rule file, its `values` are for the rule sets here that ask for them.
 * @param {Pick<ChannelEngine, "call">} engine
 * @param {string} text
 * @param {Extras} [extras]
 */
export async function readScenario(state, engine, text, extras) {
  const reply = await engine.call({ op: "scenario", text });
  const scenario = /** @type {ScenarioInput} */ (/** @type {unknown} */ (reply.scenario));
  if (typeof scenario.ruleset !== "object") {
    const asking = scenario.values ? state.own_rules.filter(({ values }) => values?.length) : [];
    const others = newestRules(asking, chosenRuleset(state));
    const { answers } = others.length ? await engine.call({ op: "scenario", text, others }) : reply;
    const own_rules = asking.filter((rule) => askedBy([rule]).some(({ path }) => path in answers));
    return scenarioArrival(scenario, { own_rules, answers }, extras);
  }
  const [id, file] = [newRuleId(), scenario.ruleset.text];
  const { rules } = await engine.call({ op: "check_rules", text: file, stored: true });
  const { name = "", description = "", conditions = [], values = [] } = rules ?? {};
  const own_rules = [{ id, text: file, name, description, conditions, values, source: "" }];
  const chosen = /** @type {ScenarioInput} */ ({ ...scenario, ruleset: id });
  return scenarioArrival(chosen, { own_rules, answers: withRuleIds(reply.answers, () => id) }, extras);
}

/**
 * @param {State} state It is not changed.
 * @param {Arrival} arrival
 * @param {(ours: Values, theirs: Values) => Promise<string[]>} differingFields Asks the core.
 * @returns {Promise<Compared>}
 */
export async function compare(state, { carrier, table }, differingFields) {
  const { arriving, theirIds } = withOurIds(state, withOurRuleIds(state, table), carrier !== "export");
  // Answers can disagree only about a rule set that both sides have.
  const ownValues = askedBy(
    state.own_rules.filter(({ id }) => arriving.own_rules.some((rule) => rule.id === id)),
  );
  const formOf = (/** @type {Character} */ { role, values, answers }) => {
    return { ...values, ...answersAbout(role, ownValues, answers) };
  };
  /** @type {Compared} */
  const compared = { arriving, theirIds, questions: [], changesWeapon: false };
  for (const theirs of keptIn(arriving)) {
    const ours = counterpart(state, theirs);
    if (!ours || ours.preset) continue;
    const paths = await differingFields(formOf(ours), formOf(theirs));
    if (carrier === "scenario") complete(theirs, ours, paths);
    compared.changesWeapon ||= paths.some(isWeaponField);
    // Only an export asks about the weapon in hand. Otherwise the thief just changes weapons.
    const asked = paths.filter((path) => carrier === "export" || !isWeaponField(path));
    compared.questions.push({
      key: theirs.id,
      title: nameOf(theirs),
      differences: characterDifferences(ours, theirs, asked, ownValues),
      choices: ["keep", "replace", "both"],
      suggested: "keep",
    });
  }
  return compared;
}

/**
 * A scenario holds only values. Take the rest of the record from our version, where it still applies.
 * @param {Character} theirs
 * @param {Character} ours
 * @param {string[]} paths The fields whose values differ.
 */
function complete(theirs, ours, paths) {
  const weapon = paths.some(isWeaponField) ? copyOf(held(theirs), ours) : held(ours);
  const sources = Object.entries(ours.marks).filter(
    ([path]) => !isWeaponField(path) && !paths.includes(path),
  );
  theirs.marks = { ...Object.fromEntries(sources), ...weapon?.marks };
  theirs.undone = ours.undone;
  theirs.damage = ours.damage;
  if (!paths.includes("victim.hp")) theirs.temp_hp = ours.temp_hp;
  const isStillDown = theirs.values["victim.unconscious"] && (ours.down?.rounds || paths.length === 0);
  const down = isStillDown ? ours.down : null;
  theirs.down = theirs.down ? { ...theirs.down, blow: down?.blow ?? "" } : down;
}

/**
 * Put the thief and the victim of a link or a scenario in the form, with its rule options and what holds for its blow.
 * @param {State} state
 * @param {Compared} compared
 * @param {Choices} choices
 */
export function setUpPair(state, { arriving, theirIds, changesWeapon }, choices) {
  const other = adoptAll(state, arriving);
  for (const character of admit(state, other, choices, theirIds).values()) select(state, character);
  const [thief, weapon] = [selected(state, "attacker"), held(selected(arriving, "attacker"))];
  if (changesWeapon) wield(thief, copyOf(weapon, thief) ?? weapon);
  Object.assign(state, { rules: other.rules, waive: other.waive, answers: other.answers });
}
