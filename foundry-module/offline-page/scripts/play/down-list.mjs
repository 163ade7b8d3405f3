/** Who is down, and for how many more rounds. */

import { button, element } from "../../../shared/views/element.mjs";
import { consult } from "../base/consult.mjs";
import { announce, byId, draw } from "../base/dom.mjs";
import { countDown, sleepersAmong, spareable, wake } from "../state/aftermath.mjs";
import { word } from "../state/basics.mjs";
import { statusOf } from "../state/differences.mjs";
import { nameOf } from "../state/state.mjs";

/** @import { Store } from "../base/store.mjs" */
/** @import { Blow, Character } from "../state/state.mjs" */

/** Wait for typing to stop before checking who is healed, so that a half-typed number wakes nobody. */
const TYPING_MS = 700;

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

  /**
   * The panel stays visible for this message, even if nobody else is down.
   * @param {Character[]} woken
   */
  function sayWhoGotUp(woken) {
    if (!woken.length) return;
    byId("woke").textContent = word("page.woke", { names: woken.map(nameOf).join(", ") });
    byId("down").hidden = false;
  }

  /** @param {Character[]} woken */
  function showWoken(woken) {
    sayWhoGotUp(woken);
    // The pressed button may be gone, so move the focus to the message.
    if (woken.length) byId("woke").focus();
    else announce(byId("sleepers").textContent);
  }

  let [timer, lastSeen] = [0, ""];

  /** Whoever is down with no rounds left gets up once they are healed. */
  function watchForHealing() {
    const now = JSON.stringify(sleepersAmong(store.state.characters.filter(({ down }) => !down?.rounds)));
    if (now === lastSeen) return;
    lastSeen = now;
    clearTimeout(timer);
    if (now !== "{}") timer = window.setTimeout(() => passTime("nothing"), TYPING_MS);
  }

  /** @param {Character} victim */
  const toSpare = ({ down }) => (store.state.pending ? undefined : spareable(store.state, down?.blow));

  /**
   * One who is unconscious with no record of a blow, as from a scenario file, has no rounds to count down.
   * @param {Character} victim
   */
  function wakeNow(victim) {
    if (victim.down) return passTime("round", victim.id);
    store.update((state) => {
      const woken = state.characters.filter(({ id, down }) => id === victim.id && !down);
      woken.forEach(wake);
      return woken;
    }, showWoken);
  }

  /** @param {Character} victim */
  function row(victim) {
    const { down } = victim;
    const name = nameOf(victim);
    const blow = toSpare(victim);
    const labelled = (/** @type {string} */ key) => ({ "aria-label": word(key, { name }) });
    return element(
      "li",
      { "data-result": down?.result ?? "knocked_out", "data-mugging-subject": `down ${victim.id}` },
      element("div", {}, element("strong", {}, name), ` ${statusOf(victim)} `),
      Boolean(!down || down.rounds) &&
        button(word("page.wake.title"), () => wakeNow(victim), labelled("page.wake.name")),
      blow && button(word("page.spare.short"), () => spare(blow), labelled("page.spare.name")),
    );
  }

  for (const time of /** @type {const} */ (["round", "turn"]))
    byId(time).addEventListener("click", () => passTime(time));
  store.watch(watchForHealing);
  store.watch(() => {
    const victims = store.state.characters.filter(({ down, values }) => down || values["victim.unconscious"]);
    draw("sleepers", [victims, victims.map((victim) => toSpare(victim)?.id)], () => victims.map(row));
    byId("woke").textContent = "";
    byId("down").hidden = victims.length === 0;
    byId("time").hidden = !victims.some(({ down }) => down?.rounds);
  });
}
