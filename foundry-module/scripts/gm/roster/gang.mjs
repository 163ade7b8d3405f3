/** The thieves of a roster: the players' characters, and any token that the GM adds. */

import { weaponsOf } from "../../foundry/documents.mjs";
import { readSheet } from "../world/sheets.mjs";
import { guessesAbout } from "./settling.mjs";
import { someoneAt } from "./town.mjs";

/** @typedef {{ticked: boolean, weapon: string | null}} Member */

export class Gang {
  /** @type {Map<string, Member>} By the UUID of an actor, or of an unlinked token. */
  #members = new Map();

  /** Take in any new character of a player's. One who is no thief begins unticked. */
  async meetCharacters() {
    for (const { uuid } of game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner))
      if (!this.#members.has(uuid)) await this.#meet(uuid, false);
  }

  /** @param {TokenDocument[]} tokens */
  async add(tokens) {
    for (const { actor, actorLink, uuid } of tokens)
      if (actor) await this.#meet(String(actorLink ? actor.uuid : uuid), true);
  }

  /**
   * @param {string} uuid
   * @param {boolean} isWanted
   */
  async #meet(uuid, isWanted) {
    // A sheet that cannot be read is reported in its rows, if the GM ticks it.
    const read = await guessesAbout({ uuid, role: "attacker" }).catch(() => null);
    const weapon = this.#members.get(uuid)?.weapon ?? read?.weapon ?? null;
    this.#members.set(uuid, { ticked: isWanted || Boolean(read?.is_thief), weapon });
  }

  /**
   * @param {string} uuid
   * @param {Partial<Member>} changes
   */
  change(uuid, changes) {
    Object.assign(this.#members.get(uuid) ?? {}, changes);
  }

  /** Those who still exist. */
  get members() {
    return [...this.#members].flatMap(([uuid, member]) => {
      const someone = someoneAt(uuid);
      return someone ? { uuid, ...member, ...someone } : [];
    });
  }

  get ticked() {
    return this.members.filter(({ ticked }) => ticked);
  }

  get entrants() {
    return this.ticked.map(({ uuid, name, actor, token, weapon }) => {
      return { id: uuid, name, entry: { sheet: readSheet(actor, token), weapon } };
    });
  }

  get view() {
    return this.members.map(({ uuid, name, actor, ticked, weapon }) => {
      const weapons = weaponsOf(actor);
      return {
        uuid,
        name,
        ticked,
        weapons: weapons.map(({ id, name }) => ({ id, name, selected: id === weapon })),
      };
    });
  }
}
