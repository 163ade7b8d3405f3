/** Who a mugging, a waking or a robbery is about. */

import { tokenOf } from "../foundry/tokens.mjs";
import { playerIdsOf } from "../foundry/users.mjs";
import { publicFace, trueFace } from "./faces.mjs";

/**
 * @import { Cast } from "./cards"
 *
 * @typedef {"everyone" | "participants" | "gm"} Audience Who is told the result.
 *
 * @typedef {object} Parties
 * @property {string | null} author The id of the user who asked for it.
 * @property {string} thief A token's UUID.
 * @property {string} victim A token's UUID.
 * @property {string} victimActorUuid
 * @property {Cast} cast As the GM sees them.
 * @property {Cast} publicCast As players see them.
 * @property {Audience} audience
 */

/**
 * @param {{thief: string, victim: string, author?: string | null, audience?: Audience}} request
 * @returns {Parties} With the two tokens as they look now, and no weapon.
 */
export function partiesOf({ thief, victim, author = null, audience = "gm" }) {
  const [thiefToken, victimToken] = [tokenOf(thief), tokenOf(victim)];
  return {
    author,
    thief,
    victim,
    victimActorUuid: String(victimToken?.actor?.uuid),
    cast: { thief: trueFace(thiefToken), victim: trueFace(victimToken), weapon: null },
    publicCast: { thief: publicFace(thiefToken), victim: publicFace(victimToken), weapon: null },
    audience,
  };
}

/**
 * @param {string} tokenUuid
 * @param {string} actorUuid
 * @returns {Actor | null} A linked actor is found even if the token is deleted.
 */
export function actorOf(tokenUuid, actorUuid) {
  const actor = tokenOf(tokenUuid)?.actor;
  return actor?.uuid === actorUuid ? actor : (game.actors.get(actorUuid.replace(/^Actor\./, "")) ?? null);
}

/** @param {Parties} parties */
export const victimOf = ({ victim, victimActorUuid }) => actorOf(victim, victimActorUuid);

/** @param {{thief: string, thiefActorUuid: string}} robbery */
export const thiefOf = ({ thief, thiefActorUuid }) => actorOf(thief, thiefActorUuid);

/**
 * @param {Parties} parties
 * @returns {string[]} The ids of the players who own the victim.
 */
export const victimPlayers = (parties) => playerIdsOf(victimOf(parties));
