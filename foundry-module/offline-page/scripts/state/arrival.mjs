/**
 * Compares what an export, a link or a scenario file brings with what the page has.
 *
 * Each of the three is first read into a `State`. A link's or a scenario's has just a thief and a victim.
 */

import { characterDifferences } from "./differences.mjs";
import { withOurIds } from "./identity.mjs";
import { admit } from "./merge.mjs";
import { adoptAll } from "./own-rules.mjs";
import { characterFrom, counterpart, freshState, keptIn, nameOf, ROLES, select, selected } from "./state.mjs";
import { flatten } from "./values.mjs";
import { copyOf, held, isWeaponField, wield } from "./weapons.mjs";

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
 * @property {State} arriving With our ids for the characters whom we already have.
 * @property {Map<string, string>} theirIds The ids that those replaced.
 * @property {Question[]} questions One for each character whom we already have.
 * @property {boolean} changesWeapon Whether one of them holds another weapon than ours does.
 */

/**
 * @param {ScenarioInput} scenario
 * @param {OwnRule | null} own Its rule set, unless that is a built-in one.
 * @param {Extras} [extras]
 * @returns {Arrival}
 */
export function scenarioArrival(scenario, own, { ids, rounds } = { ids: {}, rounds: null }) {
  const table = freshState();
  for (const role of ROLES) {
    const character = characterFrom(role, scenario);
    select(table, {
      ...character,
      ...(ids[role] ? { id: ids[role] } : { scenario_name: nameOf(character) }),
    });
  }
  const { hp, unconscious } = scenario.victim;
  const hp_after = typeof hp === "number" ? hp : null;
  if (rounds && unconscious)
    selected(table, "victim").down = { blow: "", result: "knocked_out", rounds, hp_after };
  const rules = flatten({ ...scenario, ...(own && { ruleset: own.id }) }, "rules");
  const own_rules = own ? [own] : [];
  return { carrier: "scenario", table: { ...table, rules, own_rules, waive: scenario.waive ?? [] } };
}

/**
 * @param {State} state It is not changed.
 * @param {Arrival} arrival
 * @param {(ours: Values, theirs: Values) => Promise<string[]>} differingFields Asks the core.
 * @returns {Promise<Compared>}
 */
export async function compare(state, { carrier, table }, differingFields) {
  const { arriving, theirIds } = withOurIds(state, table, carrier !== "export");
  /** @type {Compared} */
  const compared = { arriving, theirIds, questions: [], changesWeapon: false };
  for (const theirs of keptIn(arriving)) {
    const ours = counterpart(state, theirs);
    if (!ours || ours.preset) continue;
    const paths = await differingFields(ours.values, theirs.values);
    if (carrier === "scenario") complete(theirs, ours, paths);
    compared.changesWeapon ||= paths.some(isWeaponField);
    // Only an export asks about the weapon in hand. Otherwise the thief just changes weapons.
    const asked = paths.filter((path) => carrier === "export" || !isWeaponField(path));
    compared.questions.push({
      key: theirs.id,
      title: nameOf(theirs),
      differences: characterDifferences(ours, theirs, asked),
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
  if (!paths.includes("victim.hp")) theirs.temp_hp = ours.temp_hp;
  const isStillDown = theirs.values["victim.unconscious"] && (ours.down?.rounds || paths.length === 0);
  const down = isStillDown ? ours.down : null;
  theirs.down = theirs.down ? { ...theirs.down, blow: down?.blow ?? "" } : down;
}

/**
 * Put the thief and the victim of a link or a scenario in the form, with its rule options and waivers.
 * @param {State} state
 * @param {Compared} compared
 * @param {Choices} choices
 */
export function setUpPair(state, { arriving, theirIds, changesWeapon }, choices) {
  for (const character of admit(state, arriving, choices, theirIds).values()) select(state, character);
  const [thief, weapon] = [selected(state, "attacker"), held(selected(arriving, "attacker"))];
  if (changesWeapon) wield(thief, copyOf(weapon, thief) ?? weapon);
  state.rules = adoptAll(state, arriving).rules;
  state.waive = arriving.waive;
}
