/** A chore is work that nobody clicks for. Every GM's tab works out which are due, and the leader does them. */

import { report } from "../../foundry/words.mjs";

/**
 * @import { Connection } from "../../foundry/connection.mjs"
 * @import { ChangeFeed } from "./changes.mjs"
 * @import { Tabs } from "./tabs.mjs"
 * @typedef {[key: string, task: () => Promise<unknown>]} Chore
 */

export class Chores {
  /** @type {Set<string>} The chores and the jobs that failed. They are skipped until there is a reason to retry. */
  stalled = new Set();

  /** @type {Set<string>} */
  #underWay = new Set();

  #connection;
  #tabs;
  #changes;

  /**
   * @param {Connection} connection
   * @param {Tabs} tabs
   * @param {ChangeFeed} changes
   */
  constructor(connection, tabs, changes) {
    this.#connection = connection;
    this.#tabs = tabs;
    this.#changes = changes;
  }

  /** @param {Chore[]} chores */
  run(chores) {
    const due = chores.filter(([key]) => !this.#underWay.has(key) && !this.stalled.has(key));
    // If the leader has gone, the roll call ends in a change, and this tab then gets here again.
    if (due.length && !this.#tabs.isLeader) return void this.#tabs.rollCall();
    for (const [key, task] of due) {
      this.#underWay.add(key);
      task()
        .catch((error) => {
          this.stalled.add(key);
          if (!this.#connection.isStale) report(error);
        })
        .finally(() => {
          this.#underWay.delete(key);
          this.#changes.announce();
        });
    }
  }
}
