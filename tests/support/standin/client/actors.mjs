/** Actors, their items and their effects. */

import { collections, Document } from "./document.mjs";
import { only, unmodelled } from "./strict.mjs";
import { deepClone, expand, getProperty, merge } from "./utils.mjs";
import { world } from "./wire.mjs";

function statusNamed(id) {
  const status = Object.values(CONFIG.statusEffects).find((each) => each.id === id);
  if (!status) throw new Error(`Invalid status ID "${id}"`);
  return status;
}

function listedIn(item) {
  return (world.system.actor_moves_contents && item?.system.itemList) || [];
}

export class Folder extends Document {
  static documentName = "Folder";

  get folder() {
    return collections.Folder.get(this._source.folder) ?? null;
  }

  get ancestors() {
    return this.folder ? [this.folder, ...this.folder.ancestors] : [];
  }
}

export class Actor extends Document {
  static documentName = "Actor";

  /** The unlinked tokens whose actors have been built from this one. */
  _dependents = new Set();

  get folder() {
    return collections.Folder.get(this._source.folder) ?? null;
  }

  get token() {
    return this.parent;
  }

  get appliedEffects() {
    return this.effects.filter((effect) => effect.active);
  }

  get statuses() {
    const { immunities_path: path } = world.system;
    const immunities = (path && getProperty(this, path)) || [];
    const given = this.appliedEffects.flatMap((effect) => [...effect.statuses]);
    return new Set(given.filter((id) => !immunities.includes(id)));
  }

  /** An unlinked token's actor also shows the hit points that were rolled for it, until some are stored. */
  _prepare() {
    super._prepare();
    if (!this.parent || this.parent._rollsErased) return;
    for (const [path, value] of this._live.rolled ?? [])
      if (!getProperty(this._source, path)) merge(this, expand({ [path]: value }));
  }

  /** ARS also copies what each new container lists, from wherever that is. */
  async createEmbeddedDocuments(type, data, options) {
    const created = await super.createEmbeddedDocuments(type, data, options);
    for (const container of created.filter((each) => listedIn(each).length)) {
      const sources = listedIn(container).flatMap(({ uuid }) => fromUuidSync(uuid)?.toObject() ?? []);
      const copies = await this.createEmbeddedDocuments("Item", sources);
      await container.update({ "system.itemList": copies.map(({ id, uuid, name }) => ({ id, uuid, name })) });
    }
    return created;
  }

  /** ARS also deletes what each container lists. */
  async deleteEmbeddedDocuments(type, ids, options) {
    const withContents = (id) => [
      id,
      ...listedIn(this.items.get(id)).flatMap((each) => withContents(each.id)),
    ];
    const doomed = ids.flatMap(withContents).filter((id) => ids.includes(id) || this.items.has(id));
    const deleted = await super.deleteEmbeddedDocuments(type, [...new Set(doomed)], options);
    const isClassless = this.type === "character" && !this.items.some((item) => item.type === "class");
    if (world.system.recomputes_hp_on_delete && isClassless)
      await this.update({ [`system.${world.system.bar}`]: { value: 0, max: 0 } });
    return deleted;
  }

  /** The game system's own way to wound (above 0) or heal. */
  async applyHealthChange(amount) {
    if (!world.system.health_change_wakes) unmodelled("Actor.applyHealthChange");
    const value = Math.max(this.system.hp.value - amount, 0);
    await this.update({ "system.hp.value": value });
    if (value > 0 && !game.combats.some((combat) => combat.started))
      await fromUuidSync(this.uuid).toggleStatusEffect("unconscious", { active: false });
  }

  /** This actor's source with a token's delta laid over it. */
  _under({ items = [], effects = [], ...fields }) {
    const source = merge(this._export(true), fields);
    for (const [field, own] of Object.entries({ items, effects })) {
      const byId = new Map([...source[field], ...deepClone(own)].map((each) => [each._id, each]));
      source[field] = [...byId.values()].filter((each) => !each._tombstone);
    }
    return source;
  }

  async toggleStatusEffect(id, options = {}) {
    only("toggleStatusEffect", options, "active overlay");
    const { _id } = statusNamed(id);
    const matches = (effect) =>
      _id ? effect.id === _id : effect.statuses.size === 1 && effect.statuses.has(id);
    const existing = this.effects.filter(matches).map((effect) => effect.id);
    if (existing.length) {
      if (!options.active) await this.deleteEmbeddedDocuments("ActiveEffect", existing);
      return Boolean(options.active);
    }
    if (options.active === false) return undefined;
    const effect = await ActiveEffect.fromStatusEffect(id);
    if (options.overlay) effect.updateSource({ "flags.core.overlay": true });
    return ActiveEffect.create(effect, { parent: this, keepId: true });
  }

  /** The game system's answer to a new effect: dnd5e adds Prone, and nothing waits for that. */
  _addRiders(effect) {
    for (const id of effect.statuses) {
      const rider = world.system.riders[id];
      // A refusal is the system's own affair, and never reaches the module.
      if (rider) this.toggleStatusEffect(rider, { active: true }).catch(() => {});
    }
  }
}

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }

  _prepare() {
    super._prepare();
    if (Object.keys(world.system.gear_compendium).length)
      Object.defineProperty(this.system, "asGear", { value: async () => this._asGear() });
  }

  /** dnd5e's player version of an NPC's gear: unsaved, and from the compendium if the item came from there. */
  _asGear() {
    const { properties, quantity } = this.system;
    if (!properties?.includes("gear")) return this;
    const model = world.system.gear_compendium[this._stats.compendiumSource] ?? this.toObject();
    const own = { system: { quantity }, flags: { dnd5e: { gearSource: this.uuid } } };
    return new Item(merge(deepClone(model), own));
  }

  _preCreate(data, { fromDrop }) {
    const { system } = world;
    if (system.creation_resets_name) this.updateSource({ "system.realName": this.name });
    if (system.creation_resets_name && !fromDrop)
      this.updateSource({ "system.containerId": "", "system.location": "" });
    if (system.npcs_equip_new_items && this.actor?.type === "npc" && data.system?.equipped === undefined)
      this.updateSource({ "system.equipped": true });
  }

  /** The game system's answer to a new item, for which nothing waits. */
  _equipOnGmTabs() {
    if (world.system.gms_equip_new_arms && game.user.isGM && ["weapon", "armor"].includes(this.type))
      this.update({ "system.location.state": "equipped" }).catch(() => {});
  }
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static async fromStatusEffect(statusId, options) {
    const { id, hud, statuses = [], ...data } = statusNamed(statusId);
    return new ActiveEffect({ ...data, statuses: [id, ...statuses] }, options);
  }

  get statuses() {
    return new Set(this._source.statuses);
  }

  get active() {
    return !this.disabled && !this.duration.expired;
  }
}
