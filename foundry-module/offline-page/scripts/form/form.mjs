/** The fields of the thief, the weapon, the victim and the rules. */

import { withRule } from "../../../shared/own-rules.mjs";
import { button, element } from "../../../shared/views/element.mjs";
import { consult } from "../base/consult.mjs";
import { byId, draw } from "../base/dom.mjs";
import { explainFault } from "../base/engine.mjs";
import { askedBy } from "../state/answers.mjs";
import { data, randomBits, word } from "../state/basics.mjs";
import {
  comparedRules,
  ownRuleOf,
  ROLES,
  selected,
  setAnswer,
  setValue,
  sourcesIn,
  valuesOf,
} from "../state/state.mjs";
import { ownerOf } from "../state/values.mjs";
import { FieldView } from "./field.mjs";
import { guessedValues, mountOwnValues } from "./own-values.mjs";

/** @import { Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { State } from "../state/state.mjs" */

/** @param {string} path */
const partOf = (path) => (path.startsWith("weapon.") ? "weapon" : ownerOf(path));

/**
 * @param {State} state
 * @param {string[]} paths
 */
export function fieldNames(state, paths) {
  const own = new Map(askedBy(comparedRules(state)).map((value) => [value.path, value]));
  const parts = [...Map.groupBy(paths, (path) => own.get(path)?.owner ?? partOf(path))].map(
    ([part, within]) => {
      const names = within.map((path) => own.get(path)?.label ?? word(`field.${path}`));
      return word("page.fields", { part: word(`page.${part}`), fields: names.join(", ") });
    },
  );
  return parts.join(" ");
}

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountForm(store, reviewer) {
  const views = new Map(
    data.fields.map((field) => {
      const { path, common } = field;
      const view = new FieldView(field, (value) => store.update((state) => setValue(state, path, value)));
      byId(common ? `${partOf(path)}-common` : `${ownerOf(path)}-more`).append(view.node);
      return [path, view];
    }),
  );

  store.watch(() => {
    const { state } = store;
    const values = valuesOf(state);
    const sources = sourcesIn(state);
    const inPlay = ownRuleOf(state);
    views.get("ruleset")?.showMoreChoices(inPlay ? withRule(state.own_rules, inPlay) : state.own_rules);
    for (const [path, view] of views) view.showValue(values[path], sources[path]);
    for (const owner of [...ROLES, "rules"]) countFolded(owner, values);
    // Lock the form during a blow, because the dice so far were rolled for these values.
    for (const fieldset of document.querySelectorAll("fieldset")) fieldset.disabled = Boolean(state.pending);
    const guesses = fieldNames(state, [
      ...Object.keys(sources),
      ...guessedValues(state).map(({ path }) => path),
    ]);
    draw("unchecked", guesses, () => unchecked(store, guesses));
  });

  mountOwnValues(store, reviewer);
  mountHitDice(store, reviewer);
  reviewer.watch((review) => {
    for (const [path, view] of views) {
      const fault = review.faults.find(({ field }) => field === path);
      view.showReview(
        fault ? explainFault(fault) : "",
        "implied" in review ? review.implied[path] : undefined,
      );
    }
  });
}

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
function mountHitDice(store, reviewer) {
  /** @type {string | null} */
  let typed = null;
  reviewer.watch((review) => {
    typed = "hit_dice" in review && review.hit_dice ? `${review.asked.scenario.victim.hp}` : null;
    byId("hit-dice").hidden = !typed;
  });
  byId("roll-hit-dice").addEventListener("click", () => {
    const [dice, seed, victim] = [typed, randomBits(), store.state.victim];
    consult(
      store,
      "roll_hit_dice",
      (state) =>
        dice && state.victim === victim && valuesOf(state)["victim.hp"] === dice ? { dice, seed } : null,
      (state, { hp }) => setValue(state, "victim.hp", `${hp}`),
      () => byId("victim.hp").focus(),
    );
  });
}

/**
 * Show how many of the folded fields differ from their defaults, since they still affect the blow.
 * @param {string} owner
 * @param {import("../state/values.mjs").Values} values
 */
function countFolded(owner, values) {
  const { length: count } = data.fields.filter(
    ({ path, common, default: standard }) =>
      !common && ownerOf(path) === owner && !["", `${standard}`].includes(`${values[path] ?? ""}`),
  );
  byId(`${owner}-fold`).querySelector(".count").textContent = count ? word("page.more.count", { count }) : "";
}

/**
 * @param {Store} store
 * @param {string} fields The names of those that hold guesses.
 */
function unchecked(store, fields) {
  if (!fields) return [];
  const accept = button(word("page.unchecked.accept"), () =>
    store.update(
      (state) => {
        for (const role of ROLES) selected(state, role).marks = {};
        for (const value of guessedValues(state))
          setAnswer(state, value, typeof value.default === "boolean" ? value.default : `${value.default}`);
      },
      () => byId("roll-all").focus(),
    ),
  );
  const text = word("page.unchecked.title", { fields });
  return [element("div", { class: "notice" }, element("p", {}, text), accept)];
}
