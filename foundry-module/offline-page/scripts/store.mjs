import { steadily } from "../../shared/views/steady.mjs";
import { deserialize, FORMAT, serialize } from "./format.mjs";
import { choicesSince, merge } from "./merge.mjs";
import { freshTable } from "./table.mjs";

/** @import { Table } from "./table.mjs" */

/**
 * The table, kept in the browser's storage and shared by every tab.
 *
 * Each change starts from what is stored at that moment, so no tab writes over another's work.
 * What cannot be read is never written over: the table then lives in memory alone.
 */
export class Store {
  table = freshTable();

  /** @type {"blocked" | "full" | "damaged" | "newer" | null} Why the table is not being saved. */
  problem = null;

  /** @type {string | null} What storage held when it was last read or written. */
  stored = null;

  #unsaved = false;

  /** @type {string | null} The last sound table that storage held. */
  #shared = null;

  /** @type {(() => void)[]} */
  #watchers = [];

  constructor() {
    this.#load();
    const refresh = () => {
      this.#load();
      this.#tell();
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
   * @param {(table: Table) => T} change
   * @param {(result: T) => unknown} [whenShown] For moving the focus, once the page shows the change.
   * @returns {T}
   */
  update(change, whenShown) {
    this.#load();
    const result = change(this.table);
    this.#unsaved = true;
    if (!this.problem || this.problem === "full") this.#save();
    this.#tell(() => whenShown?.(result));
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
      const before = deserialize(this.#shared ?? "");
      merge(
        this.table,
        found,
        choicesSince(typeof before === "string" ? freshTable() : before, this.table, found),
      );
    } else this.table = found;
    this.#shared = text;
  }

  #save() {
    const text = serialize(this.table);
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
  #tell(whenShown) {
    steadily(() => {
      for (const watcher of this.#watchers) watcher();
      whenShown?.();
    });
  }
}
