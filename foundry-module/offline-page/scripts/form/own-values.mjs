/** The fields for rule sets' own values. Those of the rule set in play are in view, and the others' fold away. */

import { element } from "../../../shared/views/element.mjs";
import { draw } from "../base/dom.mjs";
import { explainFault } from "../base/engine.mjs";
import { askedBy } from "../state/answers.mjs";
import { word } from "../state/basics.mjs";
import { answersIn, comparedRules, ROLES, rulesetOf, setAnswer } from "../state/state.mjs";
import { FieldView } from "./field.mjs";

/** @import { Review, Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { OwnValue } from "../state/answers.mjs" */
/** @import { State } from "../state/state.mjs" */

/** Far more than any number needs, and fewer than the core refuses outright. */
const MOST_CHARACTERS = 40;

/**
 * @param {State} state
 * @returns {OwnValue[]} What the rule set in play asks about the thief or the victim, and takes its default for.
 */
export function guessedValues(state) {
  const inPlay = comparedRules(state).filter(({ id }) => id === rulesetOf(state));
  const answers = answersIn(state, inPlay);
  return askedBy(inPlay).filter(
    (each) => each.owner !== "rules" && each.default !== null && !(each.path in answers),
  );
}

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountOwnValues(store, reviewer) {
  /** @type {Map<string, FieldView>} The latest that was drawn for each key. */
  const views = new Map();

  /** @param {OwnValue[]} values All of one rule set. */
  function group(values) {
    const fields = values.map((value) => {
      const view = new FieldView(fieldOf(value), (typed) =>
        store.update((state) => setAnswer(state, value, typed)),
      );
      view.node.querySelector("input")?.setAttribute("maxlength", `${MOST_CHARACTERS}`);
      views.set(value.path, view);
      return view.node;
    });
    const { name } = values[0].rule;
    return element(
      "div",
      { class: "own-values", role: "group", "aria-label": name },
      element("h3", {}, name),
      element("div", { class: "fields" }, ...fields),
    );
  }

  store.watch(() => {
    const { state } = store;
    const rules = comparedRules(state);
    const [asked, answers, guessed] = [askedBy(rules), answersIn(state, rules), guessedValues(state)];
    const placed = Map.groupBy(
      asked,
      ({ owner, rule }) => `${owner}-${rule.id === rulesetOf(state) ? "own" : "others"}`,
    );
    for (const id of [...ROLES, "rules"].flatMap((owner) => [`${owner}-own`, `${owner}-others`])) {
      const values = placed.get(id) ?? [];
      const shown = values.map((value) => [fieldOf(value), value.rule.name]);
      draw(id, shown, () => [...Map.groupBy(values, ({ rule }) => rule).values()].map(group));
    }
    for (const { path } of asked)
      views
        .get(path)
        ?.showValue(answers[path], guessed.some((each) => each.path === path) ? "assumed" : undefined);
  });

  reviewer.watch((review) => {
    const rules = comparedRules(store.state);
    const answers = answersIn(store.state, rules);
    for (const value of askedBy(rules))
      views.get(value.path)?.showReview(errorIn(review, value, value.path in answers), undefined);
  });
}

/** @param {OwnValue} value */
function fieldOf({ path, label, min, max, default: standard }) {
  return {
    path,
    label: min === null || max === null ? label : word("page.value.label", { label, min, max }),
    default: standard,
    choices: null,
    digitsOnly: (min ?? 0) >= 0,
    common: true,
  };
}

/**
 * @param {Review} review
 * @param {OwnValue} value
 * @param {boolean} isAnswered A blank is a mistake only for the rule set in play.
 */
function errorIn(review, { path, rule }, isAnswered) {
  const fault = review.faults.find(({ field }) => field === path);
  if (fault) return explainFault(isAnswered ? fault : { ...fault, code: "missing" });
  const isUnfit = isAnswered && "odds" in review && review.odds[rule.id]?.missing?.includes(path);
  return isUnfit ? word("page.value.unfit") : "";
}
