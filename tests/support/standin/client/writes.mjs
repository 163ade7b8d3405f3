/** A write's way to the server: expand, check, compare, offer a veto, send. */

import { Hooks } from "./hooks.mjs";
import { unmodelled } from "./strict.mjs";
import { showRefusal } from "./text.mjs";
import { difference, expand, isPlain } from "./utils.mjs";
import { request, world } from "./wire.mjs";

/** Core options with no effect here. Any other key is the caller's own, and is passed on to hooks. */
const UNMODELLED_OPTIONS = [
  "recursive",
  "noHook",
  "pack",
  "broadcast",
  "deleteAll",
  "rollMode",
  "messageMode",
];
const OPEN_FIELDS = ["flags", "system", "ownership", "_stats", "delta"];

/** Marks a `-=key` as the library's own. */
export const UNSET = Symbol("unset");

function checkFields(type, data, fields) {
  for (const [key, value] of Object.entries(data)) {
    if (!(key in fields)) unmodelled(`The field ${type}.${key}`);
    if (isPlain(value) && isPlain(fields[key]) && !OPEN_FIELDS.includes(key)) {
      checkFields(`${type}.${key}`, value, fields[key]);
    }
  }
}

/** Data as the server would get it. */
export function payload(type, data, { creating = false } = {}) {
  const { fields, embedded } = world.schemas[type];
  const result = expand(JSON.parse(JSON.stringify(data)));
  const collections = creating ? Object.values(embedded).map((field) => [field, []]) : [];
  checkFields(type, result, { ...fields, ...Object.fromEntries(collections) });
  return result;
}

function allowed(hook, ...args) {
  if (Hooks.call(hook, ...args, game.user.id)) return true;
  if (world.profile.switches.veto_throws) throw new Error(`The write was prevented by the ${hook} hook`);
  return false;
}

async function write(action, type, parent, data, options) {
  for (const key of UNMODELLED_OPTIONS) if (key in options) unmodelled(`The ${action} option "${key}"`);
  if (!data.length) return [];
  const operation = { action, type, parent: parent?.uuid ?? null, data, options };
  return request({ kind: "write", operation }).catch((error) => {
    showRefusal(error);
    throw error;
  });
}

export async function create(Type, data, { parent = null, ...options } = {}) {
  const type = Type.documentName;
  const sources = data.flatMap((each) => {
    const source = payload(type, each, { creating: true });
    const draft = new Type(source, { parent });
    draft._preCreate(source, options);
    return allowed(`preCreate${type}`, draft, source, options) ? [draft.toObject()] : [];
  });
  return write("create", type, parent, sources, options);
}

/** `pairs` holds each document with its changes. */
export async function update(type, parent, pairs, { ...options } = {}) {
  const updates = pairs.flatMap(([document, data]) => {
    const changes = payload(type, data);
    if (world.profile.generation >= 14 && !options[UNSET] && JSON.stringify(changes).includes('"-=')) {
      unmodelled('A "-=" key, which v14 deprecates,');
    }
    if (!allowed(`preUpdate${type}`, document, changes, options)) return [];
    const { _id, ...sent } = options.diff === false ? changes : difference(document._source, changes);
    return Object.keys(sent).length ? [{ ...sent, _id: document.id }] : [];
  });
  return write("update", type, parent, updates, options);
}

export async function remove(type, parent, documents, { ...options } = {}) {
  const ids = documents.filter((each) => allowed(`preDelete${type}`, each, options)).map((each) => each.id);
  return write("delete", type, parent, ids, options);
}
