/** The thieves of a roster: the players' characters, and any token that the GM adds. */

import { rememberedRuleSet } from "../../model/rule-sets.mjs";
import { weaponsOf } from "../../model/weapons.mjs";
import { readSheet } from "../world/sheets.mjs";
import { guessesAbout } from "./guesses.mjs";
import { someoneAt } from "./victims.mjs";

/**
 * @typedef {object} Choice
 * @property {boolean | null} ticked Whether they are in the roster. If null, they are while a rule set is remembered
 * for them.
 * @property {string | null} weapon
 */

export class Thieves {
  /** @type {Map<string, Choice>} By the UUID of an actor, or of an unlinked token. */
  #choices = new Map();

  /** Add the players' characters that are not yet listed. Those of a thief's class begin ticked. */
  async addCharacters() {
    for (const { uuid } of game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner))
      if (!this.#choices.has(uuid)) await this.#addOne(uuid, false);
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
    this.#choices.set(uuid, { ticked: isTicked || read?.is_thief || null, weapon });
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
      if (!someone) return [];
      const rules = rememberedRuleSet(someone.token?.actorId ?? someone.actor.id)?.name;
      return { uuid, ...choice, ...someone, rules, ticked: choice.ticked ?? Boolean(rules) };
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
    return this.all.map(({ uuid, name, actor, ticked, rules, weapon }) => {
      const weapons = weaponsOf(actor);
      return {
        uuid,
        name,
        ticked,
        rules,
        weapons: weapons.map(({ id, name }) => ({ id, name, selected: id === weapon })),
      };
    });
  }
}
