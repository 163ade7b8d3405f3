/** Scenes, token documents and combats. */

import { Actor } from "./actors.mjs";
import { draw, tokenObject } from "./canvas.mjs";
import { collections, Document, OWNERSHIP } from "./document.mjs";
import { gridOf, hexesOf, sizeOf } from "./grids.mjs";
import { only, strict } from "./strict.mjs";
import { getProperty } from "./utils.mjs";
import { world } from "./wire.mjs";

export class Scene extends Document {
  static documentName = "Scene";

  get grid() {
    return gridOf(this._source.grid);
  }

  async view(options) {
    only("Scene.view", options, world.profile.generation >= 14 ? "level" : "");
    draw(this, options?.level);
    return this;
  }
}

export class TokenDocument extends Document {
  static documentName = "Token";

  #synthetic = null;
  _rollsErased = false;

  _load(source) {
    const isFresh =
      world.profile.switches.first_write_replaces_actor && !Object.keys(source.delta ?? {}).length;
    super._load(isFresh ? { ...source, delta: null } : source);
  }

  _beforeDeltaWrite() {
    this._rollsErased = world.profile.switches.update_erases_rolled;
    if (this._source.delta === null) this.#synthetic = null;
  }

  get baseActor() {
    return collections.Actor.get(this.actorId) ?? null;
  }

  get actor() {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    this.#synthetic ??= new Actor(base._under(this._source.delta ?? {}), { parent: this });
    base._dependents.add(this);
    return this.#synthetic;
  }

  get delta() {
    return strict("TokenDocument.delta", {});
  }

  /** Follow a change in the delta or the base actor. */
  _refreshActor() {
    this._rollsErased = world.profile.switches.update_erases_rolled;
    if (this.baseActor) this.#synthetic?._load(this.baseActor._under(this._source.delta ?? {}));
  }

  get object() {
    return tokenObject(this);
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  getCenterPoint() {
    const { width, height } = sizeOf(this);
    return { x: this.x + width / 2, y: this.y + height / 2, elevation: this.elevation };
  }

  getOccupiedGridSpaceOffsets() {
    return hexesOf(this);
  }

  getBarAttribute(bar) {
    const { attribute } = this[bar];
    const data = attribute && this.actor ? getProperty(this.actor.system, attribute) : null;
    if (typeof data === "number") return { type: "value", attribute, value: data, editable: true };
    if (!data || typeof data !== "object" || !("value" in data && "max" in data)) return null;
    return { type: "bar", attribute, value: Number(data.value), max: Number(data.max), editable: true };
  }
}

export class Combat extends Document {
  static documentName = "Combat";

  get scene() {
    return collections.Scene.get(this._source.scene) ?? null;
  }

  get started() {
    return this.round > 0;
  }

  get turns() {
    return this.combatants.contents;
  }

  /** Go on by this many turns, or back. World time moves for each round and for each turn. */
  async #step(turns) {
    const each = this.turns.length;
    const place = Math.max(0, this.round * each + this.turn + turns);
    const [round, turn] = [Math.floor(place / each), place % each];
    const delta = (round - this.round) * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
    await this.update({ round, turn }, { direction: Math.sign(turns), worldTime: { delta } });
    return this;
  }

  nextTurn() {
    return this.#step(1);
  }

  nextRound() {
    return this.#step(this.turns.length - this.turn);
  }

  previousRound() {
    return this.#step(-this.turns.length - this.turn);
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";
}
