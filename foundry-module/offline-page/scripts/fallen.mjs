/** Who is down, and for how many more rounds. */

import { button, element } from "../../shared/views/element.mjs";
import { consult } from "./consult.mjs";
import { announce, byId, counted, draw } from "./page.mjs";
import { countDown, sleepersAmong, spareable } from "./state/aftermath.mjs";
import { word } from "./state/basics.mjs";
import { nameOf } from "./state/state.mjs";

/** @import { Store } from "./store.mjs" */
/** @import { Blow, Character, Down } from "./state/state.mjs" */

/** @param {Down} down */
export const statusOf = ({ result, rounds }) =>
  rounds ? counted("page.rounds_left", rounds) : word(`result.${result}`);

/**
 * @param {Store} store
 * @param {(blow: Blow) => void} spare
 */
export function mountFallen(store, spare) {
  /** @param {string} [only] The id of one sleeper to wake now. Without it, a round passes for everyone. */
  const passTime = (only) =>
    consult(
      store,
      "count_down",
      ({ characters }) => ({
        sleepers: sleepersAmong(characters.filter(({ id }) => !only || id === only)),
        to_the_end: Boolean(only),
      }),
      countDown,
      showWoken,
    );

  /** @param {Character[]} woken */
  function showWoken(woken) {
    const names = woken.map(nameOf).join(", ");
    byId("woke").textContent = names && word("page.woke", { names });
    if (!names) return announce(byId("sleepers").textContent);
    // The panel stays to say who woke, and takes the focus from a button that has gone.
    byId("fallen").hidden = false;
    byId("woke").focus();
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
      Boolean(rounds) && button(word("page.wake"), () => passTime(victim.id), labelled("page.wake.name")),
      blow && button(word("page.spare.short"), () => spare(blow), labelled("page.spare.name")),
    );
  }

  byId("round").addEventListener("click", () => passTime());
  store.watch(() => {
    const fallen = store.state.characters.filter(({ down }) => down);
    draw("sleepers", [fallen, fallen.map((victim) => toSpare(victim)?.id)], () => fallen.map(row));
    byId("woke").textContent = "";
    byId("fallen").hidden = fallen.length === 0;
    byId("round").hidden = !fallen.some(({ down }) => down?.rounds);
  });
}
