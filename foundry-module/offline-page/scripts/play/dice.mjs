/** Strikes a blow. The core rolls all the dice, or the user types each one as it is asked for. */

import { Refusal } from "../../../shared/engine/errors.mjs";
import { same } from "../../../shared/tools.mjs";
import { element } from "../../../shared/views/element.mjs";
import { transcript } from "../../../shared/views/transcript.mjs";
import { rollName } from "../../../shared/views/wording.mjs";
import { announce, byId, draw, goTo } from "../base/dom.mjs";
import { engine, explain, reportFailure } from "../base/engine.mjs";
import { dismiss, notify } from "../base/notices.mjs";
import { afterBlow, logBlow, nextBlow, spareable } from "../state/aftermath.mjs";
import { newId, randomBits, word } from "../state/basics.mjs";
import { missingIn, ownRuleOf, rulesetOf, waivableIn } from "../state/state.mjs";

/** @import { BlowRequest, OddsData, SpareBlowRequest } from "../../../shared/protocol" */
/** @import { Reviewer } from "../base/reviewer.mjs" */
/** @import { Store } from "../base/store.mjs" */
/** @import { Blow, State } from "../state/state.mjs" */

/**
 * @typedef {object} Move
 * @property {(number | string)[]} rolls
 * @property {number} [seed] If given, the core rolls the remaining dice.
 * @property {string} [spares] The id of a logged blow, to begin sparing its victim.
 */

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 * @returns {(blow: Blow) => void} Begins to spare the victim of a logged blow.
 */
export function mountDice(store, reviewer) {
  /** @type {(() => Move)[]} Moves run one at a time, in order, so that a quick typist loses no die. */
  const queue = [];
  const rolled = () => store.state.pending?.rolls ?? [];

  /** @param {() => Move} move */
  async function play(move) {
    if (queue.push(move) > 1) return;
    dismiss("spare");
    if (document.body.dataset.engine !== "ready") byId("waiting").textContent = word("page.waiting");
    try {
      do {
        await advance(store, reviewer, queue[0]());
        queue.shift();
      } while (queue.length && store.state.pending);
    } catch (error) {
      const [failed] = queue;
      if (error instanceof Refusal && error.field?.startsWith("rolls")) {
        byId("die").value = failed().rolls.at(-1);
        refuseDie(explain(error));
      } else if (error instanceof Refusal && error.code === "too_late_to_spare") {
        notify("spare", explain(error), { problem: true });
      } else reportFailure(error, () => reviewer.current());
    } finally {
      queue.length = 0;
      byId("waiting").textContent = "";
    }
  }

  /** @type {Record<string, () => Move>} */
  const moves = {
    "roll-all": () => ({ rolls: [], seed: randomBits() }),
    "type-dice": () => ({ rolls: [] }),
    "roll-rest": () => ({ rolls: rolled(), seed: randomBits() }),
    "die-back": () => ({ rolls: rolled().slice(0, -1) }),
  };
  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", (/** @type {MouseEvent} */ { detail }) => {
      // A double click, or a click while the same move is waiting, counts once.
      if (detail < 2 && !queue.includes(move)) play(move);
    });
  }
  byId("enter-die").addEventListener("click", () => byId("dice").requestSubmit());
  byId("dice").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = byId("die").value.trim();
    byId("die").value = "";
    if (!typed) return refuseDie(word("page.die.blank"));
    play(() => ({ rolls: [...rolled(), typed] }));
  });
  byId("cancel-blow").addEventListener("click", () => cancel(store));
  store.watch(() => showPending(store.state));
  return ({ id, if_spared }) => {
    if (if_spared && !queue.length && !store.state.pending)
      play(() => ({ rolls: if_spared.rolls, spares: id }));
  };
}

/** @param {Store} store */
function cancel(store) {
  store.update(
    (state) => {
      state.pending = null;
    },
    () => byId("type-dice").focus(),
  );
}

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 * @param {Move} move
 */
async function advance(store, reviewer, { spares: chosen, ...dice }) {
  const before = store.state.pending;
  const spares = chosen ?? before?.spares ?? null;
  const request = requestFor(store.state, spares);
  if (!request) return cancel(store);

  // Normally the form is reviewed before a blow counts. A blow struck while the rules loaded goes first, to
  // show sooner. If the core plays it to the end, the form was valid, and no review is needed.
  const isFirst = !reviewer.hasReviewed && missingIn(store.state).length === 0;
  const id = spares ?? newId();
  const asked = engine.call({ ...request, ...dice, ...(!spares && { blow_id: id }) });
  if (isFirst) reviewer.letGoFirst(asked);
  const hasLanded = await asked.then(
    (reply) => "outcome" in reply && reply.outcome.result !== "ineligible",
    () => false,
  );
  if (!spares && !(isFirst && hasLanded) && !(await mayStrike(store, reviewer))) return;
  const reply = await asked;
  /** @param {State} state */
  const land = (state) => {
    // Drop the reply if the user or another tab changed the facts while the core was working.
    if (!same(requestFor(state, spares), request) || !same(state.pending, before)) return false;
    if ("outcome" in reply) logBlow(state, reply, id);
    else {
      const { rolls, need, steps } = reply;
      const rules = before?.rules ?? { ruleset: rulesetOf(state) };
      state.pending = { rolls, need, steps, rules, own_rule: ownRuleOf(state), spares };
    }
    return true;
  };
  store.update(land, (landed) => {
    if (!landed) return;
    byId("outcome" in reply ? "outcome" : "die")?.focus();
    // The input keeps its focus from die to die, so a screen reader would not read its new label.
    if (before && "need" in reply)
      announce(
        `${byId("so-far").querySelector("li:last-child")?.textContent} ${byId("die-label").textContent}`,
      );
  });
}

/**
 * Whether the core allows a blow on the form as it stands. If not, the focus goes to what is in the way.
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
async function mayStrike(store, reviewer) {
  const review = await reviewer.current();
  if (!review) return false;
  const obstacle =
    "odds" in review ? remedy(store.state, review.odds[rulesetOf(store.state)]) : review.faults[0].field;
  if (obstacle) goTo(obstacle);
  return "odds" in review && !obstacle;
}

/**
 * @param {State} state
 * @param {OddsData} odds
 * @returns {string | undefined} The id of the control that can fix a missing value or a broken condition. One
 *   that cannot be waived comes before the other conditions.
 */
function remedy(state, { missing, blocked_by: broken }) {
  if (missing) return missing[0];
  const final = broken.find((code) => !waivableIn(state).includes(code));
  if (final) return final === "thief_down" ? "pick-attacker" : "pick-victim";
  return broken.length ? `waive-${broken[0]}` : undefined;
}

/**
 * @param {State} state
 * @param {string | null} spares
 * @returns {BlowRequest | SpareBlowRequest | null} Without the dice. Null if the victim can no longer be spared.
 */
function requestFor(state, spares) {
  if (!spares) return { op: "blow", ...nextBlow(state) };
  const blow = spareable(state, spares);
  return blow?.if_spared
    ? { op: "spare_blow", scenario: blow.if_spared.scenario, ...afterBlow(state, blow) }
    : null;
}

/** @param {string} reason Empty to clear the message. */
function refuseDie(reason) {
  byId("die-error").textContent = reason;
  byId("die").setAttribute("aria-invalid", String(Boolean(reason)));
  if (!reason) return;
  byId("die").focus();
  byId("die").select();
}

/** @param {State} state */
function showPending(state) {
  const { pending } = state;
  byId("dice").hidden = !pending;
  byId("strike").hidden = Boolean(pending);
  draw("so-far", pending, () => {
    refuseDie("");
    if (!pending) {
      byId("die").value = "";
      return [];
    }
    const { dice, low, high, by } = pending.need;
    byId("die-label").textContent = word("page.die.title", { roll: rollName(pending.need, word), dice });
    byId("die-hint").textContent = word(`page.die.${by}`, { low, high });
    byId("die-back").hidden = pending.rolls.length === 0 || Boolean(pending.spares);
    const name = spareable(state, pending.spares)?.victim;
    const sparing = name
      ? [element("p", {}, element("strong", {}, word("page.spare.under_way", { name })))]
      : [];
    return [...sparing, transcript(pending.steps, word)];
  });
}
