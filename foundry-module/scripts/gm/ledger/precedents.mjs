/**
 * The searches that the GM has approved for the party, by the actor that the victims' tokens share. They are kept in
 * the robberies' records, which no player can write. The core says whether another victim's finds match one.
 */

import { sharedActor } from "../world/sheets.mjs";

/**
 * @import { Precedent } from "../../../shared/protocol"
 * @import { LedgerRecord } from "./record.mjs"
 */

/** How many of an actor's latest precedents count. */
const MOST = 20;

/**
 * @param {TokenDocument | null} thief
 * @param {TokenDocument | null} victim
 * @returns {string | null} The shared actor's UUID. An NPC thief has no precedents, nor has a player's character.
 */
export function precedentActor(thief, victim) {
  if (!thief?.actor?.hasPlayerOwner || !victim?.actor || victim.actor.hasPlayerOwner) return null;
  return String(sharedActor(victim.actor, victim).uuid);
}

/**
 * @param {LedgerRecord[]} records Oldest first.
 * @returns The precedents that count, with their actors and their records' ids, oldest first for each actor.
 */
export function precedentsIn(records) {
  const all = records.flatMap(({ id, kind, body }) =>
    kind === "robbery" && body.searched && body.approved && !body.isRoutine && body.ending !== "cancelled"
      ? { id, ...body.searched, approved: body.approved }
      : [],
  );
  return [...Map.groupBy(all, ({ actor }) => actor).values()].flatMap((each) => each.slice(-MOST));
}

/**
 * @param {LedgerRecord[]} records Oldest first.
 * @param {string | null} uuid From `precedentActor`.
 * @returns {Precedent[]}
 */
export function precedentsOf(records, uuid) {
  const theirs = precedentsIn(records).filter(({ actor }) => actor === uuid);
  return theirs.map(({ carried, approved }) => ({ carried, approved }));
}
