/** Who is down or has temporary damage, and for how many more rounds. */

import { button, element } from "../../../shared/views/element.mjs";
import { consult } from "../base/consult.mjs";
import { announce, byId, draw, goTo } from "../base/dom.mjs";
import {
  asTimePasses,
  countDown,
  DAMAGE,
  damageShown,
  sleepersAmong,
  spareable,
  wake,
} from "../state/aftermath.mjs";
import { word } from "../state/basics.mjs";
import { damageInWords, statusOf } from "../state/differences.mjs";
import { nameOf, select, selected } from "../state/state.mjs";

/** @import { Store } from "../base/store.mjs" */
/** @import { Blow, Character, State } from "../state/state.mjs" */

/** Wait for typing to stop before checking who is healed, so that a half-typed number wakes nobody. */
const TYPING_MS = 700;

/** @type {(victim: Character) => boolean} */
const isDown = ({ down, values }) => Boolean(down || values["victim.unconscious"]);

/** @type {(state: State) => boolean} Healing would change the facts for which a blow's dice are being rolled. */
const isTimeStopped = (state) =>
  Boolean(state.pending && !state.pending.spares && damageShown(selected(state, "victim")));

/**
 * @param {Store} store
 * @param {(blow: Blow) => void} spare
 */
export function mountDownList(store, spare) {
  /** @param {"round" | "turn"} passing */
  const passTime = (passing) =>
    consult(
      store,
      "count_down",
      (state) => (isTimeStopped(state) ? null : { ...asTimePasses(state), passing }),
      (state, reply) => ({ woken: countDown(state, reply), wasHealing: "temporary_damage" in reply }),
      ({ woken, wasHealing }) => {
        if (wasHealing && byId("down").hidden) say(word("page.damage.healed"));
        showWoken(woken);
      },
    );

  /** @param {string} [only] The id of one sleeper whose rounds are to end. Without it, the healed get up. */
  const wakeAtOnce = (only) =>
    consult(
      store,
      "count_down",
      ({ characters }) => ({
        sleepers: sleepersAmong(characters.filter(({ id }) => !only || id === only)),
        passing: /** @type {const} */ ("nothing"),
        to_the_end: Boolean(only),
      }),
      countDown,
      only ? showWoken : sayWhoGotUp,
    );

  /** @param {string} news The panel stays visible for this, even if nobody is listed. */
  function say(news) {
    byId("woke").textContent = news;
    byId("down").hidden = false;
  }

  /** @param {Character[]} woken */
  function sayWhoGotUp(woken) {
    if (woken.length) say(word("page.woke", { names: woken.map(nameOf).join(", ") }));
  }

  /** @param {Character[]} woken */
  function showWoken(woken) {
    sayWhoGotUp(woken);
    // The pressed button may be gone, so move the focus to the message.
    if (byId("woke").textContent) byId("woke").focus();
    else announce(byId("sleepers").textContent);
  }

  let [timer, lastSeen] = [0, ""];

  /** Whoever is down with no rounds left gets up once they are healed. */
  function watchForHealing() {
    const now = JSON.stringify(sleepersAmong(store.state.characters.filter(({ down }) => !down?.rounds)));
    if (now === lastSeen) return;
    lastSeen = now;
    clearTimeout(timer);
    if (now !== "{}") timer = window.setTimeout(() => wakeAtOnce(), TYPING_MS);
  }

  /** @param {Character} victim */
  const toSpare = ({ down }) => (store.state.pending ? undefined : spareable(store.state, down?.blow));

  /**
   * One who is unconscious with no record of a blow, as from a scenario file, has no rounds to count down.
   * @param {Character} victim
   */
  function wakeNow(victim) {
    if (victim.down) return wakeAtOnce(victim.id);
    store.update((state) => {
      const woken = state.characters.filter(({ id, down }) => id === victim.id && !down);
      woken.forEach(wake);
      return woken;
    }, showWoken);
  }

  /** @param {Character} victim Put in the form, at their temporary damage. */
  function correct({ id }) {
    store.update(
      (state) => {
        const victim = state.characters.find((each) => each.id === id);
        if (victim && state.victim !== id && !state.pending) select(state, victim);
      },
      () => goTo(DAMAGE),
    );
  }

  /** @param {Character} victim */
  function row(victim) {
    const { down } = victim;
    const name = nameOf(victim);
    const [blow, damage] = [toSpare(victim), damageInWords(victim)];
    const result = down?.result ?? (isDown(victim) ? "knocked_out" : "standing");
    const labelled = (/** @type {string} */ key) => ({ "aria-label": word(key, { name }) });
    return element(
      "li",
      { "data-result": result, "data-mugging-subject": `down ${victim.id}` },
      element(
        "div",
        {},
        element("strong", {}, name),
        isDown(victim) && ` ${statusOf(victim)} `,
        damage && element("small", {}, damage),
      ),
      Boolean(damage && !store.state.pending) &&
        button(word("page.damage.correct"), () => correct(victim), labelled("page.damage.correct_name")),
      Boolean(down ? down.rounds : isDown(victim)) &&
        button(word("page.wake.title"), () => wakeNow(victim), labelled("page.wake.name")),
      blow && button(word("page.spare.short"), () => spare(blow), labelled("page.spare.name")),
    );
  }

  for (const time of /** @type {const} */ (["round", "turn"]))
    byId(time).addEventListener("click", () => passTime(time));
  store.watch(watchForHealing);
  store.watch(() => {
    const { characters, pending } = store.state;
    const victims = characters.filter((each) => isDown(each) || damageShown(each));
    draw("sleepers", [victims, victims.map((victim) => toSpare(victim)?.id), !pending], () =>
      victims.map(row),
    );
    byId("down-title").textContent = word(victims.every(isDown) ? "page.fallen" : "page.fallen_or_hurt");
    byId("woke").textContent = "";
    byId("down").hidden = victims.length === 0;
    byId("time").hidden = !victims.some((each) => each.down?.rounds || damageShown(each));
    for (const time of ["round", "turn"]) byId(time).disabled = isTimeStopped(store.state);
  });
}
