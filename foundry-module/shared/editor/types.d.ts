import type { WorkerEngine } from "../engine/worker-engine.mjs";
import type { OwnRule } from "../own-rules.mjs";
import type { Operations, RuleForm } from "../protocol";
import type { Word } from "../views/transcript.mjs";

/** What the editor needs from Foundry or from the offline page. */
export interface Host {
  engine(): Pick<WorkerEngine, "call">;
  word: Word;
  /** Words a failed call to the engine, or a failed write. */
  explain(error: unknown): string;
  /** How the keys of its drafts begin in the browser's storage. */
  draftsKey: string;
  rules(): OwnRule[];
  /** The id of the rule set in use. */
  chosen(): string;
  /** Gives false if the rule set will last only until the page is left. */
  store(rule: OwnRule): boolean | Promise<boolean>;
  remove(id: string): unknown;
  choose(id: string): unknown;
}

/** A rule set as it is being edited. */
export interface Draft {
  /** Where it is kept until it is saved, and a random stamp from when it was last kept there. */
  slot?: string;
  stamp?: string;
  /** The id that it is saved under. */
  id: string;
  form: RuleForm;
  /** The id of the rule set that it is compared with. */
  source: string;
  /** The saved file that the editing began from, or null for a new rule set. */
  base: string | null;
  /** The file that the form was read from, until the form is changed. It is saved just as it was. */
  file: string | null;
}

/** What the core makes of a draft, with its mistakes in words. */
export type Tried = Omit<Operations["try_rules"]["reply"], "ok" | "mistakes"> & {
  mistakes: { field: string; text: string }[];
};

/** What every view of the editor draws with. */
export interface Tools {
  layout: Operations["editor"]["reply"];
  /** Words one of the editor's own messages. */
  say: Word;
  /** Words a key of the catalogue. */
  word: Word;
}

/** How a field tells the editor of a change. Each makes the change by calling its argument. */
export interface Changes {
  /** For a change that the field already shows. */
  type(field: string, change: () => void): void;
  /** For one after which the form is drawn again, with the focus at `field`. */
  reshape(field: string, change: () => void): void;
}
