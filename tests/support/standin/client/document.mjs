/** What all documents share. */

import { Collection } from "./collection.mjs";
import { only, Strict, unmodelled } from "./strict.mjs";
import { deepClone, difference, getProperty, merge } from "./utils.mjs";
import { world } from "./wire.mjs";
import * as writes from "./writes.mjs";

export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

/** Document classes and top-level collections, by document name. */
export const types = {};
export const collections = {};

/** Swap an object for one that, like a class with private fields, shows its values only through getters. */
function hide(holder, key) {
  const getters = Object.entries(holder[key]).map(([name, value]) => [name, { get: () => value }]);
  if (getters.length)
    holder[key] = Object.create(Object.create(Object.prototype, Object.fromEntries(getters)));
}

export class Document extends Strict {
  constructor(data, { parent = null } = {}) {
    super();
    this.parent = parent;
    for (const field of Object.values(this._schema.embedded)) this[field] = new Collection();
    this._live = {};
    this._load(merge(deepClone(this._schema.fields), data));
  }

  static get implementation() {
    // biome-ignore lint/complexity/noThisInStatic: each subclass answers for itself
    return types[this.documentName];
  }

  static async create(data, options) {
    // biome-ignore lint/complexity/noThisInStatic: each subclass answers for itself
    const created = await writes.create(this, [data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  static createDocuments(data, options) {
    // biome-ignore lint/complexity/noThisInStatic: each subclass answers for itself
    return writes.create(this, data, options);
  }

  static async updateDocuments(updates, { parent, ...options } = {}) {
    // biome-ignore lint/complexity/noThisInStatic: each subclass answers for itself
    const type = this.documentName;
    const pairs = updates.map((changes) => [existing(parent, type, changes._id), changes]);
    return writes.update(type, parent ?? null, pairs, options);
  }

  static async deleteDocuments(ids, { parent, ...options } = {}) {
    // biome-ignore lint/complexity/noThisInStatic: each subclass answers for itself
    const type = this.documentName;
    const documents = ids.map((id) => existing(parent, type, id));
    return writes.remove(type, parent ?? null, documents, options);
  }

  /** Where a game system changes a new document before it is sent. */
  _preCreate(_data, _options) {}

  get _schema() {
    return world.schemas[this.documentName];
  }

  /** Take a new source. Embedded documents that it lists keep their identity. */
  _load({ _live = {}, ...source }) {
    for (const [type, field] of Object.entries(this._schema.embedded)) {
      if (!source[field]) continue;
      const children = source[field].map((child, index) => {
        const known = this[field].get(child._id);
        known?._load(child);
        return [child._id ?? index, known ?? new types[type](child, { parent: this })];
      });
      this[field]._map = new Map(children);
      delete source[field];
    }
    this._source = source;
    this._live = _live;
    this._prepare();
  }

  _prepare() {
    for (const key of Object.keys(this._schema.fields)) {
      if (!(key in this.constructor.prototype)) this[key] = deepClone(this._source[key]);
    }
    merge(this, this._live.derived ?? {});
    for (const path of this._live.hidden ?? []) {
      const keys = path.split(".");
      const last = keys.pop();
      hide(keys.length ? getProperty(this, keys.join(".")) : this, last);
    }
  }

  /** The source, with the seeded values that only live documents show if `live` is set. */
  _export(live) {
    const source = deepClone(live ? { ...this._source, _live: this._live } : this._source);
    for (const field of Object.values(this._schema.embedded)) {
      source[field] = this[field].map((child) => child._export(live));
    }
    return source;
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._source._id;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  toObject(source = true) {
    if (!source) unmodelled("toObject(false)");
    return this._export(false);
  }

  toJSON() {
    return this.toObject();
  }

  getUserLevel(user = game.user) {
    const ownership = this._source.ownership ?? {};
    const level = ownership[user.id] ?? ownership.default ?? OWNERSHIP.INHERIT;
    return level === OWNERSHIP.INHERIT ? (this.parent?.getUserLevel(user) ?? OWNERSHIP.NONE) : level;
  }

  testUserPermission(user, permission, options = {}) {
    only("testUserPermission", options, "exact");
    const level = user.isGM ? OWNERSHIP.OWNER : this.getUserLevel(user);
    const wanted = OWNERSHIP[permission] ?? permission;
    return options.exact ? level === wanted : level >= wanted;
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  #flagPath(scope, key) {
    if (!["core", "world", world.system.id, world.manifest.id].includes(scope)) {
      throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
    }
    return `flags.${scope}.${key}`;
  }

  async setFlag(scope, key, value) {
    return this.update({ [this.#flagPath(scope, key)]: value });
  }

  async unsetFlag(scope, key) {
    const path = this.#flagPath(scope, key).replace(/[^.]+$/, "-=$&");
    return this.update({ [path]: null }, { [writes.UNSET]: true });
  }

  updateSource(data) {
    const changes = difference(this._source, writes.payload(this.documentName, data));
    merge(this._source, changes);
    this._prepare();
    return changes;
  }

  async update(data, options) {
    return (await writes.update(this.documentName, this.parent, [[this, data]], options))[0];
  }

  async delete(options) {
    return (await writes.remove(this.documentName, this.parent, [this], options))[0];
  }

  getEmbeddedCollection(type) {
    return this[this._schema.embedded[type] ?? unmodelled(`${type} within ${this.documentName}`)];
  }

  async createEmbeddedDocuments(type, data, options) {
    this.getEmbeddedCollection(type);
    return writes.create(types[type], data, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(type, updates, options) {
    this.getEmbeddedCollection(type);
    return types[type].updateDocuments(updates, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(type, ids, options) {
    this.getEmbeddedCollection(type);
    return types[type].deleteDocuments(ids, { ...options, parent: this });
  }
}

function existing(parent, type, id) {
  const document = child(parent, type, id);
  if (!document) throw new Error(`${type} "${id}" does not exist!`);
  return document;
}

export function child(parent, type, id) {
  if (parent?.documentName === "Token") return parent.actor?.id === id ? parent.actor : null;
  if (!parent) return (Object.hasOwn(collections, type) && collections[type].get(id)) || null;
  return (Object.hasOwn(parent._schema.embedded, type) && parent.getEmbeddedCollection(type).get(id)) || null;
}

export function fromUuidSync(uuid) {
  if (!uuid) return null;
  const parts = uuid.split(".");
  let document = null;
  do document = child(document, ...parts.splice(0, 2));
  while (document && parts.length);
  return document;
}

export async function fromUuid(uuid) {
  return fromUuidSync(uuid);
}
