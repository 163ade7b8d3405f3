/** What tabs say to each other on the module's socket. */

import type { LabelledNeed, Need } from "../../shared/protocol";

/** A GM's tab asks a player for a roll. */
export interface Ask {
  type: "ask";
  /** An idempotency key: asking twice with the same key gives the same roll. */
  key: string;
  mugging: string;
  /** How many rolls came before it. */
  turn: number;
  /** The id of the player who is asked. */
  user: string;
  /** Their character's name. */
  character: string;
  /** What players may know of the victim. `token` is a UUID, or empty if the token is secret. */
  victim: { name: string | null; token: string };
  need: Need | LabelledNeed;
  /** Who may see the dice; empty for everyone. */
  seenBy: string[];
}

/** The player's reply to an `Ask`. */
export interface RollReply {
  type: "roll";
  key: string;
  total: number;
  tab: string;
}

/** The player leaves all their dice in this mugging to the GM. */
export interface Pass {
  type: "pass";
  key: string;
}

/** The roll is saved. The tab that rolled it may now show its dice. */
export interface Over {
  type: "over";
  key: string;
  mugging: string;
  turn: number;
  tab: string | null;
}

/** A mugging that a GM's tab is at work on, with the roll that it is waiting for. */
export interface RunningJob {
  id: string;
  ask: Ask | null;
}

export type Message =
  | Ask
  | RollReply
  | Pass
  | Over
  /** A player's 3D dice have come to rest. */
  | { type: "landed"; key: string }
  /** A player's tab has loaded or reconnected, and may have missed an ask. */
  | { type: "here" }
  /** A GM has clicked the button "Roll for them" in a tab that is not running this mugging. */
  | { type: "rollFor"; mugging: string }
  /** A GM's tab says what it is doing. With `calling`, it asks the others to do the same. */
  | { type: "tab"; tab: string; opened: number; jobs: RunningJob[]; calling: boolean }
  /** A GM's tab is closing, or has stopped. */
  | { type: "leaving"; tab: string };
