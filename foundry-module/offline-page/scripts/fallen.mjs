/** Who is down, and for how many more rounds. */

import { element } from "../../shared/views/element.mjs";
import { passRound, spareable, wake } from "./aftermath.mjs";
import { button } from "./notices.mjs";
import { announce, byId, counted, draw, word } from "./page.mjs";
import { nameOf } from "./table.mjs";

/** @import { Store } from "./store.mjs" */
/** @import { Blow, Character, Table } from "./table.mjs" */

/** @param {NonNullable<Character["down"]>} down */
export const statusOf = ({ result, rounds }) =>
  rounds ? counted("table.rounds_left", rounds) : word(`result.${result}`);

/**
 * @param {Store} store
 * @param {(blow: Blow) => void} spare
 */
export function mountFallen(store, spare) {
  /** @param {(table: Table) => Character[]} change Gives those whom it woke. */
  const rouse = (change) => store.update(change, showWoken);

  /** @param {Character[]} woken */
  function showWoken(woken) {
    const names = woken.map(nameOf).join(", ");
    byId("woke").textContent = names && word("table.woke", { names });
    if (!names) return announce(byId("sleepers").textContent);
    // The panel stays to say who woke, and takes the focus from a button that has gone.
    byId("fallen").hidden = false;
    byId("woke").focus();
  }

  /** @param {Character} victim */
  const toSpare = ({ down }) => (store.table.pending ? undefined : spareable(store.table, down?.blow));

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
    const wakeNow = () =>
      rouse(({ characters }) => {
        const waking = characters.filter(({ id }) => id === victim.id);
        waking.forEach(wake);
        return waking;
      });
    if (rounds)
      item.append(button(word("table.wake"), wakeNow, { "aria-label": word("table.wake.name", { name }) }));
    const blow = toSpare(victim);
    if (blow) {
      const attributes = { "aria-label": word("table.spare.name", { name }) };
      item.append(button(word("table.spare.short"), () => spare(blow), attributes));
    }
    return item;
  }

  byId("round").addEventListener("click", () => rouse(passRound));
  store.watch(() => {
    const fallen = store.table.characters.filter(({ down }) => down);
    draw("sleepers", [fallen, fallen.map((victim) => toSpare(victim)?.id)], () => fallen.map(row));
    byId("woke").textContent = "";
    byId("fallen").hidden = fallen.length === 0;
    byId("round").hidden = !fallen.some(({ down }) => down?.rounds);
  });
}
