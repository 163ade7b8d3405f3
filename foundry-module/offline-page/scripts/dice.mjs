/** The striking of a blow: all the dice at once, or typed one by one as the core asks for them. */

import { Refusal } from "../../shared/engine/errors.mjs";
import { element } from "../../shared/views/element.mjs";
import { transcript } from "../../shared/views/transcript.mjs";
import { record, spare, spareable, typedHp } from "./aftermath.mjs";
import { engine, explain, reportFailure } from "./engine.mjs";
import { announce, byId, data, draw, randomBits, same, word } from "./page.mjs";
import { rulesetOf, scenarioOf } from "./table.mjs";

/** @import { Reviewer } from "./reviewer.mjs" */
/** @import { Store } from "./store.mjs" */
/** @import { Blow, Table } from "./table.mjs" */

/**
 * @typedef {object} Move
 * @property {(number | string)[]} rolls
 * @property {number} [seed] With one, the core rolls the rest.
 * @property {string} [spares] The id of a logged blow, to begin sparing its victim.
 */

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 * @returns {(blow: Blow) => void} Begins to spare the victim of a logged blow.
 */
export function mountDice(store, reviewer) {
  /** @type {(() => Move)[]} Moves wait their turn, so that a quick typist loses no die. */
  const queue = [];
  const rolled = () => store.table.pending?.rolls ?? [];

  /** @param {() => Move} move */
  async function play(move) {
    if (queue.push(move) > 1) return;
    if (document.body.dataset.engine !== "ready") byId("waiting").textContent = word("table.waiting");
    try {
      do {
        await advance(store, reviewer, queue[0]());
        queue.shift();
      } while (queue.length && store.table.pending);
    } catch (error) {
      const [failed] = queue;
      if (error instanceof Refusal && error.field?.startsWith("rolls")) {
        byId("die").value = failed().rolls.at(-1);
        refuseDie(explain(error));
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
      // Impatient clicks are one move.
      if (detail < 2 && !queue.includes(move)) play(move);
    });
  }
  byId("enter-die").addEventListener("click", () => byId("dice").requestSubmit());
  byId("dice").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = byId("die").value.trim();
    byId("die").value = "";
    if (!typed) return refuseDie(word("table.die.blank"));
    // Percentile dice show 100 as 00.
    const hundred = () => typed === "00" && store.table.pending?.need.dice === "1d100";
    play(() => ({ rolls: [...rolled(), hundred() ? 100 : typed] }));
  });
  byId("cancel-blow").addEventListener("click", () => cancel(store));
  store.watch(() => showPending(store.table));
  return ({ id, if_spared }) => {
    if (if_spared && !queue.length && !store.table.pending)
      play(() => ({ rolls: if_spared.rolls, spares: id }));
  };
}

/** @param {Store} store */
function cancel(store) {
  store.update(
    (table) => {
      table.pending = null;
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
  const before = store.table.pending;
  const spares = chosen ?? before?.spares ?? null;
  if (!spares && !(await mayStrike(store, reviewer))) return;
  const request = requestFor(store.table, spares);
  if (!request) return cancel(store);

  const reply = await engine.call({ ...request, ...dice });
  /** @param {Table} table */
  const land = (table) => {
    // The form, or another tab, may have moved on while the core was answering.
    if (!same(requestFor(table, spares), request) || !same(table.pending, before)) return false;
    const { outcome, rolls, need, steps } = reply;
    const earlier = spareable(table, spares);
    if (!outcome) table.pending = { rolls, need, steps, rules: before?.rules ?? {}, spares };
    else if (earlier) spare(table, earlier, reply);
    else record(table, reply);
    return true;
  };
  store.update(land, (landed) => {
    if (!landed) return;
    byId(reply.outcome ? "outcome" : "die")?.focus();
    // The input keeps its focus from die to die, so a screen reader would not read its new label.
    if (before && reply.need)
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
  const obstacle = review.odds
    ? remedy(review.odds[rulesetOf(store.table)].blocked_by)
    : review.faults[0].field;
  if (obstacle) byId(obstacle)?.focus();
  return Boolean(review.odds) && !obstacle;
}

/**
 * @param {string[]} broken
 * @returns {string | undefined} The id of the control to turn to. What cannot be waived comes first.
 */
function remedy(broken) {
  const final = broken.find((code) => !data.waivable.includes(code));
  if (final) return final === "thief_down" ? "pick-attacker" : "pick-victim";
  return broken.length ? `waive-${broken[0]}` : undefined;
}

/**
 * @param {Table} table
 * @param {string | null} spares
 * @returns The core's request without its dice, or nothing if that victim can no longer be spared.
 */
function requestFor(table, spares) {
  if (!spares) return { op: "blow", scenario: structuredClone(scenarioOf(table)) };
  const blow = spareable(table, spares);
  return blow && { op: "spare_blow", scenario: blow.if_spared?.scenario, hp: typedHp(table, blow) };
}

/** @param {string} reason Empty to take the refusal back. */
function refuseDie(reason) {
  byId("die-error").textContent = reason;
  byId("die").setAttribute("aria-invalid", String(Boolean(reason)));
  if (!reason) return;
  byId("die").focus();
  byId("die").select();
}

/** @param {Table} table */
function showPending(table) {
  const { pending } = table;
  byId("dice").hidden = !pending;
  byId("strike").hidden = Boolean(pending);
  draw("so-far", pending, () => {
    refuseDie("");
    if (!pending) {
      byId("die").value = "";
      return [];
    }
    const { name: roll, dice, low, high, by } = pending.need;
    byId("die-label").textContent = word("table.die", { roll: word(`roll.${roll}`), dice });
    byId("die-hint").textContent = word(`table.die.${by}`, { low, high });
    byId("die-back").hidden = pending.rolls.length === 0 || Boolean(pending.spares);
    const name = spareable(table, pending.spares)?.victim;
    const sparing = name
      ? [element("p", {}, element("strong", {}, word("table.spare.under_way", { name })))]
      : [];
    return [...sparing, transcript(pending.steps, word)];
  });
}
