/** Work that nobody clicks for. Every GM's tab works out what is due, and one of them does it. */

import { isStale } from "../../foundry/connection.mjs";
import { report } from "../../foundry/words.mjs";
import { changed } from "../changes.mjs";
import { isLeader, rollCall } from "../tabs.mjs";
import { stalled } from "./runner.mjs";

/** @typedef {[key: string, work: () => Promise<unknown>]} Chore */

/** The keys of the chores that are under way. One that fails goes into `stalled`. */
const underWay = new Set();

/** @param {Chore[]} chores */
export function doChores(chores) {
  const due = chores.filter(([key]) => !underWay.has(key) && !stalled.has(key));
  if (due.length && !isLeader()) return void rollCall();
  for (const [key, work] of due) {
    underWay.add(key);
    work()
      .catch((error) => {
        stalled.add(key);
        if (!isStale()) report(error);
      })
      .finally(() => {
        underWay.delete(key);
        changed();
      });
  }
}
