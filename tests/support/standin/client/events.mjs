/** A write's way back: every tab applies it, redraws, and calls its hooks. */

import { follow as followOnCanvas } from "./canvas.mjs";
import { follow as followInChat } from "./chat.mjs";
import { child, collections, fromUuidSync, types } from "./document.mjs";
import { Hooks } from "./hooks.mjs";
import { receiveSetting } from "./settings.mjs";

function lineage(document) {
  return document ? [document, ...lineage(document.parent)] : [];
}

function tokenAround(document) {
  return lineage(document).find((each) => each.documentName === "Token");
}

function change({ action, type, data, sources }, parent) {
  const siblings = () => (parent ? parent.getEmbeddedCollection(type) : collections[type])._map;
  if (action === "delete") {
    const documents = data.map((id) => child(parent, type, id));
    for (const id of data) siblings().delete(id);
    return documents;
  }
  return sources.map((source) => {
    if (action === "create") siblings().set(source._id, new types[type](source, { parent }));
    else child(parent, type, source._id)._load(source);
    return child(parent, type, source._id);
  });
}

function refreshSyntheticActors(event, parent, documents) {
  if (event.delta) tokenAround(parent)._source.delta = event.delta;
  for (const document of documents) {
    const root = lineage(document).at(-1);
    if (root.documentName === "Actor") for (const token of root._dependents) token._refreshActor();
    if (event.type === "Token" && event.action === "update") document._refreshActor();
  }
}

/** Whether this tab has the documents that an event changes. */
export function isKnown({ action, type, parent: uuid, data }) {
  if (type === "Setting") return true;
  const parent = fromUuidSync(uuid);
  return (
    (parent || !uuid) && (action === "create" || data.every((each) => child(parent, type, each._id ?? each)))
  );
}

/** Apply an event, and give the documents that it touched. */
export function receiveEvent(event) {
  if (event.type === "Setting") return receiveSetting(event);
  const { action, type, options, userId } = event;
  if (event.delta) tokenAround(fromUuidSync(event.parent))._beforeDeltaWrite();
  const parent = fromUuidSync(event.parent);
  const documents = change(event, parent);
  refreshSyntheticActors(event, parent, documents);
  documents.forEach((document, index) => {
    if (type === "ChatMessage") followInChat(action, document);
    // The items of one write are all on one actor, so its tokens are redrawn once.
    else if (type !== "Item" || index === 0) followOnCanvas(lineage(document));
    if (event.id && action === "create" && type === "ActiveEffect" && parent.documentName === "Actor") {
      parent._addRiders(document);
    }
    if (action === "create" && type === "Item") document._equipOnGmTabs();
    Hooks.callAll(
      action + type,
      document,
      ...(action === "update" ? [event.data[index]] : []),
      options,
      userId,
    );
  });
  return documents;
}
