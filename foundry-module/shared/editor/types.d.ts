import type { WorkerEngine } from "../engine/worker-engine.mjs";
import type { OwnRule } from "../own-rules.mjs";
import type { Operations, RuleForm } from "../protocol";
import type { Word } from "../views/transcript.mjs";

/** What the editor needs from Foundry or from the offline page. */
export interface Host {
  engine(): Pick<WorkerEngine, "call">;
  word: Word;
  has(key: string): boolean;
  /** The text to show for a failed call to the engine, or a failed write. */
  explain(error: unknown): string;
  /** The prefix of its drafts' keys in the browser's storage. */
  draftsKey: string;
  rules(): OwnRule[];
  /** The id of the rule set in use. */
  chosen(): string;
  /** The names of the attackers who use this rule set whichever is `chosen`. */
  usersOf?(id: string): string[];
  /** Gives false if the rule set will last only until the page is left. */
  store(rule: OwnRule): boolean | Promise<boolean>;
  remove(id: string): unknown;
  choose(id: string): unknown;
}

/** A rule set as it is being edited. */
export interface Draft {
  /** Its key in the browser's storage. `stamp` changes at each write, which shows if another tab has written there. */
  slot?: string;
  stamp?: string;
  /** The id that it is saved under. */
  id: string;
  form: RuleForm;
  /** The id of the rule set that it is compared with. */
  source: string;
  /** The saved file that the editing began from, or null for a new rule set. */
  base: string | null;
}

/** The core's reply about a draft, with its mistakes translated. */
export type Tried = Omit<Operations["try_rules"]["reply"], "ok" | "mistakes"> & {
  mistakes: { field: string; text: string }[];
};

/** What every view of the editor draws with. */
export interface Tools {
  layout: Operations["editor"]["reply"];
  /** Translates a key under `editor.`. */
  say: Word;
  /** Translates any key. */
  word: Word;
}

/** How a field tells the editor of a change. The editor makes the change by calling `change`. */
export interface Changes {
  /** For a change that the field already shows. */
  type(field: string, change: () => void): void;
  /** For a change after which the form is redrawn, with the focus at `field`. */
  reshape(field: string, change: () => void): void;
}

/** What the form's fields are drawn with. */
export interface Editing {
  tools: Tools;
  changes: Changes;
  form: RuleForm;
}

/** One line of a menu, translated. `data` holds attributes for its element. */
export interface Line {
  value: string;
  label: string;
  data?: Record<string, string>;
}
