/** Keeps unsaved changes in the browser. A tab never overwrites or discards what another has typed. */

import { newRuleId } from "../own-rules.mjs";
import { FORMULA, newClause } from "./criteria.mjs";

/** @import { Draft } from "./types" */

const VERSION = 2;

export class Drafts {
  #prefix;

  /** @type {Map<string, Draft>} The drafts that the browser refused to store, by their storage key. */
  #unstored = new Map();

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = `${prefix}.`;
  }

  /** @returns {Draft[]} */
  all() {
    const stored = attempt(() => Object.keys(localStorage).sort()) ?? [];
    const slots = new Set([
      ...stored.filter((key) => key.startsWith(this.#prefix)),
      ...this.#unstored.keys(),
    ]);
    return [...slots].flatMap((slot) => this.#in(slot) ?? []);
  }

  /**
   * @param {string} slot
   * @returns {Draft | undefined}
   */
  #in(slot) {
    const stored = attempt(() => upgraded(JSON.parse(localStorage[slot])));
    return this.#unstored.get(slot) ?? (stored?.version === VERSION ? stored : undefined);
  }

  /**
   * @param {Draft} draft
   * @returns {string | undefined} Its storage key, unless another tab has since written there.
   */
  #slotOf({ slot, stamp }) {
    return slot && this.#in(slot)?.stamp === stamp ? slot : undefined;
  }

  /**
   * @param {Draft} draft
   * @returns {boolean} Whether it was stored, and so will survive a reload.
   */
  keep(draft) {
    const stamp = newRuleId();
    const slot = this.#slotOf(draft) ?? this.#prefix + stamp;
    this.#unstored.set(slot, Object.assign(draft, { slot, stamp }));
    attempt(() => {
      localStorage.setItem(slot, JSON.stringify({ ...draft, version: VERSION }));
      this.#unstored.delete(slot);
    });
    return !this.#unstored.has(slot);
  }

  /** @param {Draft} draft */
  discard(draft) {
    const slot = this.#slotOf(draft);
    if (!slot) return;
    this.#unstored.delete(slot);
    attempt(() => localStorage.removeItem(slot));
  }
}

/**
 * Version 1 held each true-or-false field as a formula, and the file beside the form.
 * @param {Draft & {version: number, file?: string | null}} stored
 */
function upgraded(stored) {
  if (stored.version !== 1) return stored;
  const { file, ...draft } = stored;
  if (file) draft.form.file = file;
  for (const part of [...draft.form.conditions, ...draft.form.steps]) {
    for (const key of ["broken_when", "passes_when", "fails_when"].filter((each) => part.values[each])) {
      part.criteria = {
        ...part.criteria,
        [key]: { joined_by: "and", clauses: [newClause(FORMULA, part.values[key])] },
      };
      delete part.values[key];
    }
  }
  return { ...draft, version: 2 };
}

/**
 * Run `use`, and give undefined if it throws. Storage may be blocked, full or damaged.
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
