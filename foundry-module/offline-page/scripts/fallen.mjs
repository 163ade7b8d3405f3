/** Who is down, and for how many more rounds. */

import { element } from "../../shared/views/element.mjs";
import { consult } from "./consult.mjs";
import { button } from "./notices.mjs";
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
    const label = element("div", {}, element("strong", {}, name), ` ${status} `);
    const item = element(
      "li",
      { "data-result": result, "data-mugging-subject": `fallen ${victim.id}` },
      label,
    );
    const wakeNow = () => passTime(victim.id);
    if (rounds)
      item.append(button(word("page.wake"), wakeNow, { "aria-label": word("page.wake.name", { name }) }));
    const blow = toSpare(victim);
    if (blow) {
      const attributes = { "aria-label": word("page.spare.name", { name }) };
      item.append(button(word("page.spare.short"), () => spare(blow), attributes));
    }
    return item;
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
