/** The thieves of a roster: the players' characters, and any token that the GM adds. */

import { rememberedRuleSet } from "../../model/rule-sets.mjs";
import { weaponsOf } from "../../model/weapons.mjs";
import { readSheet } from "../world/sheets.mjs";
import { guessesAbout } from "./guesses.mjs";
import { someoneAt } from "./victims.mjs";

/** @typedef {{ticked: boolean, weapon: string | null}} Choice Whether a thief is in the roster, and with which weapon. */

export class Thieves {
  /** @type {Map<string, Choice>} By the UUID of an actor, or of an unlinked token. */
  #choices = new Map();

  /**
   * Add the players' characters that are not yet listed. Those of a thief's class begin ticked, and so does anyone
   * for whom a rule set is remembered.
   */
  async addCharacters() {
    for (const { id, uuid } of game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner))
      if (!this.#choices.has(uuid)) await this.#addOne(uuid, Boolean(rememberedRuleSet(id)));
  }

  /** @param {TokenDocument[]} tokens */
  async add(tokens) {
    for (const { actor, actorLink, uuid } of tokens)
      if (actor) await this.#addOne(String(actorLink ? actor.uuid : uuid), true);
  }

  /**
   * @param {string} uuid
   * @param {boolean} isTicked Whether to tick them whatever their class.
   */
  async #addOne(uuid, isTicked) {
    // Ignore a sheet that cannot be read. If the GM ticks that thief, their rows show the error.
    const read = await guessesAbout({ uuids: [uuid], role: "attacker" }).catch(() => null);
    const weapon = this.#choices.get(uuid)?.weapon ?? read?.weapon ?? null;
    this.#choices.set(uuid, { ticked: isTicked || Boolean(read?.is_thief), weapon });
  }

  /**
   * @param {string} uuid
   * @param {Partial<Choice>} changes
   */
  change(uuid, changes) {
    Object.assign(this.#choices.get(uuid) ?? {}, changes);
  }

  /** The listed thieves whose token or actor still exists. */
  get all() {
    return [...this.#choices].flatMap(([uuid, choice]) => {
      const someone = someoneAt(uuid);
      return someone ? { uuid, ...choice, ...someone } : [];
    });
  }

  get ticked() {
    return this.all.filter(({ ticked }) => ticked);
  }

  get people() {
    return this.ticked.map(({ uuid, name, actor, token, weapon }) => {
      return { id: uuid, name, input: { sheet: readSheet(actor, token), weapon } };
    });
  }

  get view() {
    return this.all.map(({ uuid, name, actor, token, ticked, weapon }) => {
      const weapons = weaponsOf(actor);
      return {
        uuid,
        name,
        ticked,
        rules: rememberedRuleSet(token?.actorId ?? actor.id)?.name,
        weapons: weapons.map(({ id, name }) => ({ id, name, selected: id === weapon })),
      };
    });
  }
}
