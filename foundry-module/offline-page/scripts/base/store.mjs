/** Saves the page's state in the browser. */

import { steadily } from "../../../shared/views/steady.mjs";
import { deserialize, FORMAT, serialize } from "../state/format.mjs";
import { choicesSince, merge } from "../state/merge.mjs";
import { freshState } from "../state/state.mjs";

/** @import { State } from "../state/state.mjs" */

/**
 * The state, kept in the browser's storage and shared by every tab.
 *
 * Each change starts from what is stored at that moment, so no tab writes over another's work.
 * Stored data that cannot be read is never overwritten. Changes are then kept only in memory.
 */
export class Store {
  state = freshState();

  /** @type {"blocked" | "full" | "damaged" | "newer" | null} Why the state is not being saved. */
  problem = null;

  /** @type {string | null} What storage held when it was last read or written. */
  stored = null;

  #unsaved = false;

  /** @type {string | null} The last valid state that storage held. */
  #shared = null;

  /** @type {(() => void)[]} */
  #watchers = [];

  constructor() {
    this.#load();
    const refresh = () => {
      this.#load();
      this.#notify();
    };
    addEventListener("storage", refresh);
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  }

  /** @param {() => void} watcher Called now, and after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * @template T
   * @param {(state: State) => T} change
   * @param {(result: T) => unknown} [whenShown] For moving the focus, once the page shows the change.
   * @returns {T}
   */
  update(change, whenShown) {
    this.#load();
    const result = change(this.state);
    this.#unsaved = true;
    if (!this.problem || this.problem === "full") this.#save();
    this.#notify(() => whenShown?.(result));
    return result;
  }

  /** Move data that cannot be read to a key of its own, and go back to saving. */
  setAside() {
    try {
      localStorage.setItem(`${FORMAT}.damaged.${Date.now()}`, this.stored ?? "");
    } catch {
      return false;
    }
    localStorage.removeItem(FORMAT);
    this.update(() => {});
    return true;
  }

  #load() {
    let text;
    try {
      text = localStorage.getItem(FORMAT);
    } catch {
      this.problem = "blocked";
      return;
    }
    if (text === this.stored) return;
    this.stored = text;
    const found = text === null ? null : deserialize(text);
    this.problem = typeof found === "string" ? found : null;
    if (typeof found === "string" || !found) return;
    if (this.#unsaved) {
      const shared = deserialize(this.#shared ?? "");
      const before = typeof shared === "string" ? freshState() : shared;
      merge(this.state, found, choicesSince(before, this.state, found));
    } else this.state = found;
    this.#shared = text;
  }

  #save() {
    const text = serialize(this.state);
    try {
      localStorage.setItem(FORMAT, text);
    } catch (error) {
      this.problem = /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "blocked";
      return;
    }
    this.stored = text;
    this.#shared = text;
    this.problem = null;
    this.#unsaved = false;
  }

  /** @param {() => unknown} [whenShown] */
  #notify(whenShown) {
    steadily(() => {
      for (const watcher of this.#watchers) watcher();
      whenShown?.();
    });
  }
}
