/** Who has temporary damage, whether or not they are out, and all that happens to it between blows. */

import { same } from "../../../../shared/tools.mjs";
import { report } from "../../../foundry/words.mjs";
import { actorOf } from "../../../model/parties.mjs";
import { amendDamage } from "../../world/actor-writes.mjs";
import { countToStore, isOver } from "../../world/clock.mjs";
import { damageFrom, damageOn, healingTimer, readDamage } from "../../world/temporary-damage.mjs";

/**
 * @import { Operations, StoredDamage, Tally } from "../../../../shared/protocol"
 * @import { Context } from "../../context.mjs"
 * @import { Chore } from "../../tab/chores.mjs"
 * @import { Damage } from "../../world/temporary-damage.mjs"
 */

export class Healing {
  /** @type {Map<string, string>} From the UUID of each actor that may have some, to its unlinked token's. */
  #known = new Map();

  /** @type {Record<string, Tally>} The core's latest reply, by the actor's UUID. */
  #tallies = {};

  /** @type {Record<string, StoredDamage> | null} What the core was last asked about. */
  #asked = null;

  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    context.engine.onReady(() => {
      this.#asked = null;
    });
  }

  /** @param {Actor} actor One that was found at start-up, or has just been written to. */
  visit(actor) {
    const uuid = String(actor.uuid);
    if (damageOn(actor)) this.#known.set(uuid, actor.token?.uuid ?? "");
    if (this.#known.has(uuid)) this.#context.changes.announce();
  }

  /** @returns {{id: string, actor: Actor, damage: Damage}[]} `id` is the actor's UUID. */
  list() {
    return [...this.#known].flatMap(([id, tokenUuid]) => {
      const actor = actorOf(tokenUuid, id);
      const damage = actor && damageOn(actor);
      if (!damage) this.#known.delete(id);
      return damage ? { id, actor, damage } : [];
    });
  }

  /** Each one's total, as last known. If that is out of date the core is asked, and its reply is announced. */
  tallies() {
    const { engine, clock, changes } = this.#context;
    const now = clock.now();
    const victims = Object.fromEntries(
      this.list().map(({ id, actor }) => [id, readDamage(actor, now) ?? {}]),
    );
    if (!Object.keys(victims).length) [this.#tallies, this.#asked] = [{}, null];
    else if (!same(victims, this.#asked)) {
      this.#asked = victims;
      engine.call({ op: "temporary_damage", victims }).then((reply) => {
        if (this.#asked === victims) this.#tallies = reply.victims;
        changes.announce();
      }, report);
    }
    return this.#tallies;
  }

  /** @returns {Chore[]} Storing that damage has healed, or a count that could not be worked out again later. */
  chores() {
    const { world, ledger, clock } = this.#context;
    return this.list().flatMap(({ id, actor, damage }) => {
      const now = clock.now();
      const count = countToStore(damage.timer, now);
      const changes = isOver(healingTimer(damage), now)
        ? { healed: damage.id }
        : count && { timer: { count } };
      return changes && ledger.isFree([id]) ? [[id, () => amendDamage(world, actor, changes)]] : [];
    });
  }

  /** @param {number} rounds They pass for everyone. The world's clock is left alone. */
  pass(rounds) {
    const writes = this.list().map(({ actor, damage: { skipped = 0, timer } }) =>
      amendDamage(this.#context.world, actor, { skipped: skipped + rounds * timer.roundSeconds }),
    );
    return Promise.all(writes);
  }
}

/**
 * Store the GM's correction of someone's total.
 * @param {Context} context
 * @param {Actor} actor
 * @param {number} total
 * @param {Operations["temporary_damage"]["request"]["ruleset"]} [ruleset] Its rate is that of any points added.
 */
export async function correctDamage(context, actor, total, ruleset) {
  const { engine, world, ledger, clock } = context;
  const before = readDamage(actor, clock.now());
  const { victims } = await engine.call({
    op: "temporary_damage",
    victims: { victim: { ...before, total } },
    ruleset,
  });
  ledger.assertFree([String(actor.uuid)]);
  const now = clock.now();
  if (!same(readDamage(actor, now), before)) await correctDamage(context, actor, total, ruleset);
  else await amendDamage(world, actor, damageFrom(actor, victims.victim, now));
}
