/**
 * The GMs' other tabs: which job each is running, and which one is the leader, who does the chores.
 *
 * This only keeps tabs out of each other's way. If it is wrong, the ledger's claims still let just one act.
 */

import { same } from "../../../shared/tools.mjs";
import { receive, send } from "../../foundry/connection.mjs";

/**
 * @import { Connection } from "../../foundry/connection.mjs"
 * @import { RunningJob } from "../../foundry/socket"
 * @import { ChangeFeed } from "./changes.mjs"
 * @typedef {{tab: string, user: string, opened: number, jobs: RunningJob[]}} Peer
 */

/** A tab that has not answered a roll call in this time counts as gone, until it speaks again. */
const ANSWER_MS = 2000;

export class Tabs {
  #opened = Date.now();

  /** @type {Map<string, Peer>} */
  #peers = new Map();

  /** @type {RunningJob[]} */
  #jobs = [];

  /** @type {Promise<void> | null} */
  #rollCall = null;

  #connection;
  #changes;

  /**
   * @param {Connection} connection
   * @param {ChangeFeed} changes
   */
  constructor(connection, changes) {
    this.#connection = connection;
    this.#changes = changes;
    receive((message, sender) => {
      if (!sender.isGM || connection.isStale) return;
      if (message.type === "leaving") this.#forget(({ tab }) => tab === message.tab);
      if (message.type !== "tab") return;
      if (!same(this.#peers.get(message.tab)?.jobs, message.jobs)) changes.announce();
      this.#peers.set(message.tab, { ...message, user: sender.id });
      if (message.calling) this.#speak({ calling: false });
    });
    Hooks.on("userConnected", ({ id }, connected) => {
      if (!connected) this.#forget(({ user }) => user === id);
    });
    // A tab that has reconnected is stale, and does no more work.
    game.socket.on("connect", () => this.leave());
    changes.listen(() => [...this.#peers.values()].some((peer) => peer.jobs.length) && this.rollCall());
    this.#speak({ calling: true });
  }

  /** Tell the other tabs not to wait for this one. */
  leave() {
    send({ type: "leaving", tab: this.#connection.tab });
  }

  /** @param {RunningJob[]} jobs The jobs that this tab is running. */
  shareJobs(jobs) {
    const hasChanged = !same(jobs, this.#jobs);
    this.#jobs = jobs;
    if (hasChanged && this.#peers.size) this.#speak({ calling: false });
  }

  /**
   * @param {string} id A record's id.
   * @returns {RunningJob | undefined} What another tab is doing about it.
   */
  jobElsewhere(id) {
    return [...this.#peers.values()].flatMap((peer) => peer.jobs).find((each) => each.id === id);
  }

  /** The leader is the active GM's oldest tab, or failing that another GM's. */
  get isLeader() {
    const { tab, isStale } = this.#connection;
    const rank = (/** @type {string} */ user) => Number(user !== game.users.activeGM?.id);
    const isAhead = (/** @type {Peer} */ peer) =>
      (rank(peer.user) - rank(game.user.id) || peer.opened - this.#opened || peer.tab.localeCompare(tab)) < 0;
    return !isStale && ![...this.#peers.values()].some(isAhead);
  }

  /** Find out which tabs are still there. A change is announced when that is known. */
  rollCall() {
    this.#rollCall ??= new Promise((done) => {
      // A tab that answers gets a new object in `#peers`, so those that are still in this set were silent.
      const before = new Set(this.#peers.values());
      this.#speak({ calling: true });
      setTimeout(() => {
        this.#rollCall = null;
        this.#forget((peer) => before.has(peer));
        done();
      }, ANSWER_MS);
    });
    return this.#rollCall;
  }

  /** @param {{calling: boolean}} options */
  #speak({ calling }) {
    const { tab, isStale } = this.#connection;
    if (!isStale) send({ type: "tab", tab, opened: this.#opened, jobs: this.#jobs, calling });
  }

  /** @param {(peer: Peer) => boolean} isGone */
  #forget(isGone) {
    for (const peer of this.#peers.values()) if (isGone(peer)) this.#peers.delete(peer.tab);
    this.#changes.announce();
  }
}
