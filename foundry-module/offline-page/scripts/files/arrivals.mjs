/** Opens an export, a link or a scenario: asks about what differs, stores the result, and reports it. */

import { same } from "../../../shared/tools.mjs";
import { engine } from "../base/engine.mjs";
import { notify } from "../base/notices.mjs";
import { busy, setUp } from "../form/set-up.mjs";
import { compare, setUpPair } from "../state/arrival.mjs";
import { word } from "../state/basics.mjs";
import { fieldDifferences } from "../state/differences.mjs";
import { merge, RULES } from "../state/merge.mjs";
import { holdsWork } from "../state/state.mjs";
import { askWhichToKeep } from "./which-to-keep.mjs";

/** @import { Store } from "../base/store.mjs" */
/** @import { Arrival } from "../state/arrival.mjs" */
/** @import { State } from "../state/state.mjs" */
/** @import { Values } from "../state/values.mjs" */

/** @type {(ours: Values, theirs: Values) => Promise<string[]>} The fields whose meanings differ, however typed. */
const differingFields = async (ours, theirs) =>
  same(ours, theirs) ? [] : (await engine.call({ op: "differences", ours, theirs })).fields;

/**
 * @param {Store} store
 * @param {State} table
 */
export async function openExport(store, table) {
  if (busy(store)) return;
  const { state } = store;
  const { arriving, theirIds, questions } = await compare(
    state,
    { carrier: "export", table },
    differingFields,
  );
  const { rules } = arriving;
  const paths = holdsWork(state) ? await differingFields(state.rules, rules) : [];
  const unplayed = state.log.length === 0;
  // If the user has chosen no option and struck no blow, take the file's options without asking.
  const unchosen = unplayed && paths.length > 0 && (await differingFields(state.rules, {})).length === 0;
  if (!unchosen) {
    const [ours, theirs] = [state.rules, rules].map((values) => ({ values, marks: {} }));
    questions.push({
      key: RULES,
      title: word("page.more.rules"),
      differences: fieldDifferences(ours, theirs, paths, [...state.own_rules, ...arriving.own_rules]),
      choices: ["keep", "replace"],
      suggested: unplayed ? "replace" : "keep",
    });
  }
  const choices = await askWhichToKeep(questions, "file");
  if (!choices) return;
  if (unchosen) choices.set(RULES, "replace");

  const merged = store.update((state) => (state.pending ? null : merge(state, arriving, choices, theirIds)));
  if (!merged) return notify("file", word("page.busy"), { problem: true });
  const { characters, blows, replaced, lostBlow } = merged;
  const report = [
    word("page.file.imported", { characters, blows }),
    replaced.length > 0 && word("page.file.replaced", { names: replaced.join(", ") }),
    choices.get(RULES) === "replace" && word("page.file.rules"),
    lostBlow && word("page.file.pending"),
  ];
  notify("file", report.filter(Boolean).join(" "));
}

/**
 * @param {Store} store
 * @param {Arrival} arrival A thief and a victim.
 * @param {"file" | "link"} source
 * @returns {Promise<boolean>} Whether they were set up.
 */
export async function openPair(store, arrival, source) {
  if (busy(store)) return false;
  const compared = await compare(store.state, arrival, differingFields);
  const choices = await askWhichToKeep(compared.questions, source);
  return choices !== null && setUp(store, (state) => setUpPair(state, compared, choices));
}
