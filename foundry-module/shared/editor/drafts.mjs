/** Keeps unsaved changes in the browser. Each draft has its own key, so that tabs do not overwrite each other. */

/** @import { Draft } from "./types" */

const VERSION = 1;

export class Drafts {
  #prefix;

  /** @type {Map<string, Draft>} Those that the browser would not store. They last until the page is left. */
  #unstored = new Map();

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = `${prefix}.`;
  }

  /** @returns {Draft[]} */
  all() {
    const stored = attempt(() => Object.keys(localStorage).sort()) ?? [];
    const drafts = stored
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => attempt(() => JSON.parse(localStorage[key])))
      .filter((draft) => draft?.version === VERSION && !this.#unstored.has(draft.id));
    return [...drafts, ...this.#unstored.values()];
  }

  /**
   * @param {Draft} draft
   * @returns {boolean} Whether it will outlast the page.
   */
  keep(draft) {
    this.#unstored.set(draft.id, draft);
    attempt(() => {
      localStorage.setItem(this.#prefix + draft.id, JSON.stringify({ ...draft, version: VERSION }));
      this.#unstored.delete(draft.id);
    });
    return !this.#unstored.has(draft.id);
  }

  /** @param {string} id */
  discard(id) {
    this.#unstored.delete(id);
    attempt(() => localStorage.removeItem(this.#prefix + id));
  }
}

/**
 * Storage may be blocked, full or damaged.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
