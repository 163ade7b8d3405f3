/** Shows the next blow's conditions and odds under the chosen rule set, and anything that prevents it. */

import { element } from "../../../shared/views/element.mjs";
import { oddsBar, percent } from "../../../shared/views/odds.mjs";
import { wordingOf } from "../../../shared/views/wording.mjs";
import { byId, draw } from "../base/dom.mjs";
import { fieldNames } from "../form/form.mjs";
import { word } from "../state/basics.mjs";
import { rulesetOf, waivableIn } from "../state/state.mjs";

/** @import { OddsData } from "../../../shared/protocol" */
/** @import { Review, Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountNextBlow(store, reviewer) {
  let pair = "";
  store.watch(() => {
    const now = `${store.state.attacker} ${store.state.victim}`;
    if (pair !== now) for (const id of ["conditions", "chances", "obstacle"]) draw(id, null, () => []);
    pair = now;
  });
  reviewer.watch((review) => {
    const odds = "odds" in review ? review.odds[rulesetOf(store.state)] : undefined;
    // While a field is half typed the last conditions stay, so that the buttons below do not jump.
    if (odds) {
      draw("conditions", [odds.conditions, odds.wording], () => [conditions(store, odds)]);
      draw("chances", odds, () => chances(odds, waivableIn(store.state)));
    }
    byId("chances").style.visibility = odds ? "" : "hidden";
    const text = obstacle(store, review, odds);
    draw("obstacle", text, () => [text]);
    byId("glance").textContent = glance(odds);
  });
}

/**
 * @param {Store} store
 * @param {Review} review
 * @param {OddsData | undefined} odds
 */
function obstacle({ state }, { faults }, odds) {
  if (!odds)
    return word("page.obstacle.faults", {
      fields: fieldNames(
        state,
        faults.map(({ field }) => field ?? ""),
      ),
    });
  if (odds.missing) return word("page.obstacle.missing", { fields: fieldNames(state, odds.missing) });
  if (odds.blocked_by.includes("already_down")) return word("page.obstacle.down");
  if (odds.blocked_by.includes("thief_down")) return word("page.obstacle.thief_down");
  return odds.blocked_by.length ? word("page.obstacle.broken") : "";
}

/** @param {OddsData | undefined} odds */
function glance(odds) {
  if (odds?.blocked_by.length) return word("result.ineligible");
  return odds?.chances
    ? word("page.glance", { chance: percent(odds.chances.knocked_out) })
    : word("page.odds.title");
}

/**
 * @param {OddsData} odds
 * @param {string[]} waivable
 */
function chances({ chances, blocked_by, too_costly }, waivable) {
  if (too_costly) return [element("p", { class: "hint" }, word("notice.too_costly"))];
  if (!chances || blocked_by.some((code) => !waivable.includes(code))) return [];
  const caveat = blocked_by.length ? [element("p", { class: "hint" }, word("page.if_waived"))] : [];
  return [...caveat, oddsBar(chances, word)];
}

/**
 * @param {Store} store
 * @param {OddsData} odds
 */
function conditions(store, odds) {
  const ownWord = wordingOf(odds, word);
  const items = Object.entries(odds.conditions).map(([code, status]) => {
    const text = ownWord(status === "met" ? `condition.${code}` : `step.${status}.${code}`);
    const canWaive = status !== "met" && waivableIn(store.state).includes(code);
    const box = canWaive && waiver(store, code, ownWord(`condition.${code}`), status === "waived");
    return element("li", { "data-condition": code, "data-state": status }, text, box);
  });
  return element("ul", { class: "conditions", "aria-label": word("page.conditions") }, ...items);
}

/**
 * @param {Store} store
 * @param {string} code
 * @param {string} condition In words.
 * @param {boolean} waived
 */
function waiver(store, code, condition, waived) {
  const name = word("page.waive.condition", { condition });
  const box = element("input", { type: "checkbox", id: `waive-${code}`, "aria-label": name });
  box.checked = waived;
  box.addEventListener("change", () =>
    store.update((state) => {
      const others = state.waive.filter((other) => other !== code);
      state.waive = /** @type {typeof others} */ (box.checked ? [...others, code] : others);
    }),
  );
  return element(
    "label",
    { class: "check", "data-mugging-subject": `waive ${code}` },
    box,
    word("page.waive.title"),
  );
}
