/**
 * Who bears our knockout, our dead status, our bonds or temporary damage. They are found once at start-up, and then
 * followed by hooks.
 */

import { inTurn } from "../../../../shared/tools.mjs";
import { flag } from "../../../foundry/flags.mjs";
import { tokenOf } from "../../../foundry/tokens.mjs";
import { trueFace } from "../../../model/faces.mjs";
import { actorOf } from "../../../model/parties.mjs";
import { onWrite } from "../../tab/changes.mjs";
import { endsOnWaking, isBonds, isDeath, isKnockout, muggingOf } from "../../world/effects.mjs";
import { hasOwnDamage } from "../../world/temporary-damage.mjs";
import { Healing } from "./healing.mjs";
import { HealthCache } from "./health.mjs";
import { knockoutOn } from "./knockout.mjs";

/**
 * @import { Context } from "../../context.mjs"
 *
 * @typedef {object} Sleeper
 * @property {string} id The UUID of `effect`.
 * @property {Actor} actor
 * @property {ActiveEffect} effect Their knockout. Failing that, our dying status, our dead status or our bonds.
 * @property {string} mugging The id of the blow or sparing that it came from.
 * @property {import("./knockout.mjs").Knockout | null} knockout
 */

/** @param {ActiveEffect} effect */
const isListedDeath = (effect) => isDeath(effect) && !effect.disabled && !flag(effect, "unlisted");

export class Sleepers {
  health;
  healing;

  /** Runs the GM's actions on sleepers one at a time. */
  serially = inTurn();

  /** @type {Map<string, string>} From the UUID of each actor that may bear an effect of ours, to its unlinked token's. */
  #bearers = new Map();
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.healing = new Healing(context);
    const visitScene = (/** @type {Scene} */ scene) => scene.tokens.forEach(this.#visitToken);
    game.actors.forEach(this.#visitActor);
    game.scenes.forEach(visitScene);
    Hooks.on("createScene", visitScene);
    onWrite(["Token"], this.#visitToken);
    onWrite(["Actor"], this.#visitActor);
    onWrite(["ActiveEffect"], ({ parent }) => parent?.documentName === "Actor" && this.#visitActor(parent));
    for (const hook of /** @type {const} */ (["deleteToken", "deleteScene"]))
      Hooks.on(hook, context.changes.announce);
    this.health = new HealthCache(context);
  }

  /** @returns {Sleeper[]} */
  list() {
    return [...this.#bearers].flatMap(([actorUuid, tokenUuid]) => {
      const actor = actorOf(tokenUuid, actorUuid);
      const own = actor?.effects.filter((effect) => isTheirOwn(effect, actor)) ?? [];
      const knockouts = own.filter(isKnockout);
      const other = own.find(endsOnWaking) ?? own.find(isListedDeath) ?? own.find(isBonds);
      const listed = knockouts.length || !other ? knockouts : [other];
      if (!listed.length) this.#bearers.delete(actorUuid);
      return listed.map((effect) => asSleeper(this.#context, effect));
    });
  }

  /**
   * @param {string} id A mugging's id.
   * @returns {Sleeper | undefined} Its victim, if they are still listed. One who was carried to another
   * scene is found too, unless there are several copies.
   */
  felledBy(id) {
    const found = this.list().filter(({ mugging }) => mugging === id);
    const struck = this.#context.ledger.blow(id)?.body.victimActorUuid;
    return found.length === 1 ? found[0] : found.find(({ actor }) => actor.uuid === struck);
  }

  /**
   * Wait for earlier actions, read the sleeper again, and act if they are still listed.
   * @param {string} id
   * @param {(sleeper: Sleeper) => Promise<unknown>} action
   */
  actOn(id, action) {
    return this.serially(async () => {
      this.#context.world.assertFresh();
      const sleeper = this.list().find((each) => each.id === id);
      if (sleeper) await action(sleeper);
    });
  }

  /** @param {TokenDocument} token */
  #visitToken = (token) => {
    if (token.actorLink) return;
    // What it stores is enough to tell, and reading `actor` would have Foundry build one for every token.
    const own = /** @type {{flags: object}[]} */ (token._source.delta?.effects ?? []);
    if ((own.some(muggingOf) || hasOwnDamage(token)) && token.actor) this.#visitActor(token.actor);
  };

  /** @param {Actor} actor */
  #visitActor = (actor) => {
    const uuid = String(actor.uuid);
    if (actor.effects.some((effect) => Boolean(muggingOf(effect))))
      this.#bearers.set(uuid, actor.token?.uuid ?? "");
    if (this.#bearers.has(uuid)) this.#context.changes.announce();
    this.healing.visit(actor);
  };
}

/**
 * @param {Context} context
 * @param {ActiveEffect} effect
 * @returns {Sleeper}
 */
export function asSleeper(context, effect) {
  return {
    id: String(effect.uuid),
    actor: /** @type {Actor} */ (effect.parent),
    effect,
    mugging: String(muggingOf(effect)),
    knockout: endsOnWaking(effect) ? knockoutOn(context, effect) : null,
  };
}

/**
 * Whether to list this actor for this effect. Not if a token only inherits it from its actor in the sidebar,
 * and not for the temporary actors of Check my set-up.
 * @param {ActiveEffect} effect
 * @param {Actor} actor
 */
export function isTheirOwn(effect, actor) {
  const shared = actor.token?.baseActor?.effects.get(String(effect.id));
  return !flag(actor, "scratch") && !(shared && muggingOf(shared) === muggingOf(effect));
}

/** @type {(token: TokenDocument | null, actor: Actor) => boolean} */
export const isLinkedTo = (token, actor) => Boolean(token?.actorLink) && token?.actorId === actor.id;

/**
 * @param {Sleeper} sleeper
 * @returns {TokenDocument | null} For a linked actor, the token that was struck, or else any of theirs.
 */
export function tokenFor({ actor, knockout }) {
  const isTheirs = (/** @type {TokenDocument | null} */ token) => isLinkedTo(token, actor);
  const struck = tokenOf(knockout?.victim ?? "");
  if (actor.token || isTheirs(struck)) return actor.token ?? struck;
  return game.scenes.contents.flatMap((scene) => scene.tokens.contents).find(isTheirs) ?? null;
}

/**
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 * @returns {import("../../../model/faces.mjs").Face}
 */
export function faceOfActor(actor, token) {
  return token ? trueFace(token) : { name: actor.name, img: actor.img ?? null };
}

/** @param {Sleeper} sleeper */
export const faceFor = (sleeper) => faceOfActor(sleeper.actor, tokenFor(sleeper));
