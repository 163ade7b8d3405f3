/** What a result card stores in its flag. It holds every secret, and is drawn differently for each user. */

import type { Step } from "../../shared/protocol";
import type { Face } from "./faces.mjs";

export interface Cast {
  thief: Face;
  victim: Face;
  /** Null where players are not told it, which is when the thief is an NPC. */
  weapon: string | null;
}

export interface Card {
  /** The rules' result, such as `knocked_out`, or why no blow was struck. */
  ending: string;
  /** As the GM sees them. */
  cast: Cast;
  /** As players see them. */
  publicCast: Cast;
  /** Their UUIDs. A card from 0.1.0 has none. */
  tokens?: { thief: string; victim: string };
  /** The users who may see the victim's own rolls. */
  victimPlayers: string[];
  /** The GM's reason for a denial. */
  reason: string;
  /** The rule set. Only a GM's own has a `name`. */
  rules?: { id: string; name?: string };
  steps: Step[];
  rounds: number | null;
  /** As stored on the sheet, or null if no blow was struck. */
  hp: { before: number; after: number } | null;
  undone: boolean;
  /** Whether the victim can be spared instead. */
  canSpare?: boolean;
  /** Whether the victim was spared instead, which is why it is undone. */
  spared?: boolean;
}
