/** Who is down, and for how many more rounds. */

import { button, element } from "../../../shared/views/element.mjs";
import { consult } from "../base/consult.mjs";
import { announce, byId, counted, draw } from "../base/dom.mjs";
import { countDown, sleepersAmong, spareable } from "../state/aftermath.mjs";
import { word } from "../state/basics.mjs";
import { nameOf } from "../state/state.mjs";

/** @import { Store } from "../base/store.mjs" */
/** @import { Blow, Character, Down } from "../state/state.mjs" */

/** Hit points count as typed after this pause, so that nobody gets up at the 3 on the way to −3. */
const TYPING_MS = 700;

/** @param {Down} down */
export const statusOf = ({ result, rounds }) =>
  rounds ? counted("page.rounds_left", rounds) : word(`result.${result}`);

/**
 * @param {Store} store
 * @param {(blow: Blow) => void} spare
 */
export function mountDownList(store, spare) {
  /**
   * @param {"nothing" | "round" | "turn"} passing
   * @param {string} [only] The id of one sleeper to wake now.
   */
  const passTime = (passing, only) =>
    consult(
      store,
      "count_down",
      ({ characters }) => ({
        sleepers: sleepersAmong(characters.filter(({ id }) => !only || id === only)),
        passing,
        to_the_end: Boolean(only),
      }),
      countDown,
      passing === "nothing" ? sayWhoGotUp : showWoken,
    );

  /** @param {Character[]} woken The panel stays to say so. */
  function sayWhoGotUp(woken) {
    if (!woken.length) return;
    byId("woke").textContent = word("page.woke", { names: woken.map(nameOf).join(", ") });
    byId("fallen").hidden = false;
  }

  /** @param {Character[]} woken */
  function showWoken(woken) {
    sayWhoGotUp(woken);
    // The focus is taken from a button that has gone.
    if (woken.length) byId("woke").focus();
    else announce(byId("sleepers").textContent);
  }

  let [healing, overdue] = [0, ""];

  /** Whoever is down with no rounds left gets up once they are healed. */
  function watchForHealing() {
    const now = JSON.stringify(sleepersAmong(store.state.characters.filter(({ down }) => !down?.rounds)));
    if (now === overdue) return;
    overdue = now;
    clearTimeout(healing);
    if (now !== "{}") healing = window.setTimeout(() => passTime("nothing"), TYPING_MS);
  }

  /** @param {Character} victim */
  const toSpare = ({ down }) => (store.state.pending ? undefined : spareable(store.state, down?.blow));

  /** @param {Character} victim */
  function row(victim) {
    const { result = "", rounds } = victim.down ?? {};
    const name = nameOf(victim);
    const status = victim.down && statusOf(victim.down);
    const blow = toSpare(victim);
    const labelled = (/** @type {string} */ key) => ({ "aria-label": word(key, { name }) });
    return element(
      "li",
      { "data-result": result, "data-mugging-subject": `fallen ${victim.id}` },
      element("div", {}, element("strong", {}, name), ` ${status} `),
      Boolean(rounds) &&
        button(word("page.wake.title"), () => passTime("round", victim.id), labelled("page.wake.name")),
      blow && button(word("page.spare.short"), () => spare(blow), labelled("page.spare.name")),
    );
  }

  for (const time of /** @type {const} */ (["round", "turn"]))
    byId(time).addEventListener("click", () => passTime(time));
  store.watch(watchForHealing);
  store.watch(() => {
    const fallen = store.state.characters.filter(({ down }) => down);
    draw("sleepers", [fallen, fallen.map((victim) => toSpare(victim)?.id)], () => fallen.map(row));
    byId("woke").textContent = "";
    byId("fallen").hidden = fallen.length === 0;
    byId("time").hidden = !fallen.some(({ down }) => down?.rounds);
  });
}
