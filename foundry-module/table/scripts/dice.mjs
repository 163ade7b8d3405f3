/** The striking of a blow: all the dice at once, or typed one by one as the core asks for them. */

import { Refusal } from "../../scripts/engine/errors.mjs";
import { transcript } from "../../scripts/view/transcript.mjs";
import { record } from "./aftermath.mjs";
import { engine, explain, reportFailure } from "./engine.mjs";
import { announce, byId, draw, randomBits, same, word } from "./page.mjs";
import { rulesetOf, scenarioOf } from "./table.mjs";

/** @import { Reviewer } from "./reviewer.mjs" */
/** @import { Store } from "./store.mjs" */
/** @import { Table } from "./table.mjs" */

/** @typedef {{rolls: (number | string)[], seed?: number}} Move With a seed, the core rolls the rest. */

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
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
  byId("dice").addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = byId("die").value.trim();
    byId("die").value = "";
    if (!typed) return refuseDie(word("table.die.blank"));
    // Percentile dice show 100 as 00.
    const hundred = () => typed === "00" && store.table.pending?.need.dice === "1d100";
    play(() => ({ rolls: [...rolled(), hundred() ? 100 : typed] }));
  });
  byId("cancel-blow").addEventListener("click", () => {
    store.update((table) => {
      table.pending = null;
    });
    byId("type-dice").focus();
  });
  store.watch(() => showPending(store.table.pending));
}

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 * @param {Move} move
 */
async function advance(store, reviewer, move) {
  const before = store.table.pending;
  const review = await reviewer.current();
  if (!review) return;
  if (!review.odds) return byId(review.faults[0].field)?.focus();
  const [broken] = review.odds[rulesetOf(store.table)].blocked_by;
  if (broken) return (byId(`waive-${broken}`) ?? byId("pick-victim")).focus();

  const reply = await engine.call({ op: "blow", scenario: review.scenario, ...move });
  const landed = store.update((table) => {
    // The form, or another tab, may have moved on while the core was answering.
    if (!same(scenarioOf(table), review.scenario) || !same(table.pending, before)) return false;
    if (reply.outcome) record(table, reply);
    else table.pending = { rolls: reply.rolls, need: reply.need, steps: reply.steps };
    return true;
  });
  if (!landed) return;
  byId(reply.outcome ? "outcome" : "die").focus();
  // The input keeps its focus from die to die, so a screen reader would not read its new label.
  if (before && reply.need)
    announce(
      `${byId("so-far").querySelector("li:last-child")?.textContent} ${byId("die-label").textContent}`,
    );
}

/** @param {string} reason Empty to take the refusal back. */
function refuseDie(reason) {
  byId("die-error").textContent = reason;
  byId("die").setAttribute("aria-invalid", String(Boolean(reason)));
  if (!reason) return;
  byId("die").focus();
  byId("die").select();
}

/** @param {Table["pending"]} pending */
function showPending(pending) {
  byId("dice").hidden = !pending;
  byId("strike").hidden = Boolean(pending);
  draw("so-far", pending, () => {
    refuseDie("");
    if (!pending) {
      byId("die").value = "";
      return [];
    }
    const { name, dice, low, high, by } = pending.need;
    byId("die-label").textContent = word("table.die", { roll: word(`roll.${name}`), dice });
    byId("die-hint").textContent = word(`table.die.${by}`, { low, high });
    byId("die-back").hidden = pending.rolls.length === 0;
    return [transcript(pending.steps, word)];
  });
}
