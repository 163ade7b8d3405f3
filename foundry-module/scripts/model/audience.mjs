/**
 * Who gets each chat message, and who sees each 3D die. Each `to…` function gives user ids. An empty list means
 * everyone.
 */

import { ID } from "../foundry/module.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { playerIdsOf } from "../foundry/users.mjs";
import { thiefOf, victimPlayers } from "./parties.mjs";

/**
 * @import { Need } from "../../shared/protocol"
 * @import { Parties } from "./parties.mjs"
 */

/** @param {(string | null | undefined)[]} others */
function gmsAnd(...others) {
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  return [...new Set([...gms, ...others.flatMap((id) => id ?? [])])];
}

/** For requests, the GM's own rolls, and reminders. */
export const toGms = () => gmsAnd();

/** @param {{author: string | null}} request For the answer to a request that was denied or came to nothing. */
export const toAuthor = ({ author }) => gmsAnd(author);

/** @param {Parties} parties For what only the victim knows: that they have woken, or what they have lost. */
export const toVictim = (parties) => gmsAnd(...victimPlayers(parties));

/** @param {Parties} parties For a result, which goes to the audience that the GM chose. */
export function toAudience(parties) {
  if (parties.audience === "everyone") return [];
  if (parties.audience === "gm") return toGms();
  return gmsAnd(parties.author, ...playerIdsOf(tokenOf(parties.thief)?.actor), ...victimPlayers(parties));
}

/** @param {Parties} parties Whether the player who asked is not among those who get the result. */
export function isKeptFromAuthor({ audience, author }) {
  return audience === "gm" && game.users.get(author ?? "")?.isGM === false;
}

/**
 * For the line that lists the loot. A victim's players are left out: they are told on waking.
 * @param {Parties & {thiefActorUuid: string}} robbery
 */
export function toLooters(robbery) {
  if (robbery.audience === "gm") return toAuthor(robbery);
  if (!victimPlayers(robbery).length) return toAudience(robbery);
  return gmsAnd(robbery.author, ...playerIdsOf(thiefOf(robbery)));
}

/**
 * For a roll's 3D dice: those who may know its secrets. Of the GM's dice, players see at most the rounds.
 * @param {Parties} parties
 * @param {Need} need
 */
export function toWatchers(parties, need) {
  if (exposesNpcThief(parties, need)) return toGms();
  if (need.by === "gm" && !(need.name === "duration" && areRoundsPublic())) return toGms();
  if (!need.secrets?.includes("victim") || parties.audience === "gm") return toAudience(parties);
  return toVictim(parties);
}

/**
 * Whether being asked for a roll, or seeing its dice, would tell a player something about an NPC thief.
 * @param {Parties} parties
 * @param {Need} need
 */
export function exposesNpcThief(parties, { secrets = [] }) {
  return isThiefSecret(parties) && secrets.includes("attacker");
}

/** @param {{publicCast: {weapon: string | null}}} parties Whether the thief is an NPC, whose secrets no player may know. */
export function isThiefSecret({ publicCast }) {
  return publicCast.weapon === null;
}

/** Whether players are told how long a knockout lasts. */
export function areRoundsPublic() {
  return game.settings.get(ID, "showRounds");
}
