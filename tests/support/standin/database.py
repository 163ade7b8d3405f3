"""A world's documents and settings, and the writes that change them.

An operation is `{action, type, parent, data, options}`. Applying one gives the events that every tab is sent.
"""

import random
import re
import string
import time
from dataclasses import dataclass

from tests.support.standin import permissions
from tests.support.standin.schema import OWNER, TIME, TOP_LEVEL, schemas
from tests.support.standin.sources import copied, delta_collections, find, merge, synthetic_actor


class RejectedError(Exception):
    """The server refuses an operation, and has changed nothing."""


@dataclass
class Node:
    """A document in its place. The source of a synthetic actor, and of all in it, is a working copy."""

    database: "Database"
    type: str
    source: dict
    parent: "Node | None"

    def base_actor(self):
        return find(self.database.collections["Actor"], self.source["actorId"])

    def actor(self):
        """A token's actor, or None."""
        base = self.base_actor()
        if base is None or self.source["actorLink"]:
            return base and Node(self.database, "Actor", base, None)
        return Node(self.database, "Actor", synthetic_actor(base, self.source["delta"]), self)

    def synthetic(self):
        """The synthetic actor that this document is, or is in; or None."""
        if self.parent is None:
            return None
        return self if self.type == "Actor" else self.parent.synthetic()


class Database:
    def __init__(self, profile, system, seed):
        self.switches = profile.switches
        self.system = system
        self.schemas = schemas(profile.generation, system)
        self.collections = {kind: [] for kind in TOP_LEVEL}
        self.settings = {TIME: 0, **system.settings}
        self._random = random.Random(f"ids {seed}")
        self._clock = 0

    def locate(self, uuid):
        """The document with this UUID."""
        node = None
        parts = uuid.split(".")
        for kind, document_id in zip(parts[::2], parts[1::2], strict=True):
            node = self._child(node, kind, document_id)
        return node

    def own_fields(self, kind, source):
        """A source without its embedded documents."""
        return {
            key: value for key, value in source.items() if key not in self.schemas[kind].embedded.values()
        }

    def apply(self, operation, user, *, seeding=False):
        """Carry out an operation, all or nothing. Seeding skips validation and permissions."""
        action, kind, data, options = (operation[key] for key in ("action", "type", "data", "options"))
        if kind == "Setting":
            self._require(seeding or permissions.is_gm(user), user, action, kind)
            return [self._set(data[0], user)]
        parent = operation["parent"] and self.locate(operation["parent"])
        write = {"create": self._create, "update": self._update, "delete": self._delete}[action]
        event = {
            **operation,
            "userId": user["_id"],
            "sources": write(kind, parent, data, options, user, seeding),
        }
        if parent and (actor := parent.synthetic()):
            actor.parent.source["delta"] |= delta_collections(actor.parent.base_actor(), actor.source)
            event["delta"] = actor.parent.source["delta"]
        elif parent and kind == "Actor":
            event["delta"] = parent.source["delta"]
        if kind == "Combat" and (seconds := options.get("worldTime", {}).get("delta")):
            return [self._set({"key": TIME, "value": self.settings[TIME] + seconds}, user), event]
        return [event]

    def _set(self, setting, user):
        self.settings[setting["key"]] = setting["value"]
        return {"action": "update", "type": "Setting", "data": [setting], "userId": user["_id"]}

    def _create(self, kind, parent, data, options, user, seeding):
        siblings = self._siblings(parent, kind)
        sources = [self._fresh(kind, each, user, keep_id=options.get("keepId")) for each in data]
        switches = self.switches
        replaces = switches.embedded_duplicates_accepted if parent else switches.duplicate_id_replaces
        by_id = {source["_id"]: source for source in siblings}
        blocked = self._tombstones(parent) if switches.tombstones_block_ids else set()
        for source in sources:
            if not seeding:
                self._validate(kind, source)
                self._require(
                    permissions.may_create(user, kind, parent, source, switches), user, "create", kind
                )
                if switches.creator_owns and not parent and "ownership" in source:
                    source["ownership"][user["_id"]] = OWNER
            if source["_id"] in blocked or (source["_id"] in by_id and not replaces):
                place = "the parent collection" if parent else "the world"
                raise RejectedError(f"The _id [{source['_id']}] already exists within {place}")
            by_id[source["_id"]] = source
        siblings[:] = by_id.values()
        return sources

    def _tombstones(self, parent):
        """The ids of the base actor's items that have been deleted from this unlinked token's actor."""
        actor = parent and parent.synthetic()
        items = actor.parent.source["delta"].get("items", []) if actor else []
        return {each["_id"] for each in items if "_tombstone" in each}

    def _update(self, kind, parent, data, options, user, seeding):
        nodes = [self._child(parent, kind, changes["_id"]) for changes in data]
        for node, changes in zip(nodes, data, strict=True):
            self._require(seeding or permissions.may_update(user, node, changes), user, "update", kind)
        for node, changes in zip(nodes, data, strict=True):
            fields = {key: value for key, value in changes.items() if key != "_stats" or seeding}
            if kind == "Actor" and parent:
                merge(parent.source["delta"], fields)
                node.source = parent.actor().source
            else:
                merge(node.source, fields)
                if "_stats" in node.source and not seeding:
                    node.source["_stats"] |= {"modifiedTime": self._now(), "lastModifiedBy": user["_id"]}
        return [self.own_fields(kind, node.source) for node in nodes]

    def _delete(self, kind, parent, data, options, user, seeding):
        for node in [self._child(parent, kind, document_id) for document_id in data]:
            self._require(seeding or permissions.may_delete(user, node), user, "delete", kind)
        siblings, doomed = self._siblings(parent, kind), set(data)
        siblings[:] = [source for source in siblings if source["_id"] not in doomed]
        return []

    def _siblings(self, parent, kind):
        if parent is None:
            return self.collections[kind]
        return parent.source[self.schemas[parent.type].embedded[kind]]

    def _child(self, parent, kind, document_id):
        if parent and parent.type == "Token":
            node = parent.actor()
        else:
            source = find(self._siblings(parent, kind), document_id)
            node = source and Node(self, kind, source, parent)
        if node is None:
            raise RejectedError(f'{kind} "{document_id}" does not exist!')
        return node

    def _fresh(self, kind, data, user, *, keep_id):
        schema = self.schemas[kind]
        source = merge(copied(schema.fields), self.own_fields(kind, data))
        if not (keep_id and source["_id"]):
            source["_id"] = "".join(self._random.choices(string.ascii_letters + string.digits, k=16))
        if not re.fullmatch("[A-Za-z0-9]{16}", source["_id"]):
            raise RejectedError(f"The _id [{source['_id']}] must be a 16-character alphanumeric ID")
        now = self._now()
        if "_stats" in source:
            source["_stats"] = {"createdTime": now, "modifiedTime": now, "lastModifiedBy": user["_id"]}
        if kind == "Token":
            source["delta"] = source["delta"] or {}
        if kind == "ChatMessage":
            source["author"] = source["author"] or user["_id"]
            source["timestamp"] = source["timestamp"] or now
        for child, field in schema.embedded.items():
            source[field] = [self._fresh(child, each, user, keep_id=True) for each in data.get(field, [])]
        return source

    def _validate(self, kind, source):
        if kind != "Token" and "name" in source and not str(source["name"] or "").strip():
            raise RejectedError(f"{kind} validation errors: name may not be blank")
        if kind == "Actor" and source["type"] not in self.system.actor_types:
            raise RejectedError(f'Actor validation errors: "{source["type"]}" is not a valid type')

    def _require(self, allowed, user, action, kind):
        if not allowed:
            raise RejectedError(f"User {user['name']} lacks permission to {action} {kind}")

    def _now(self):
        self._clock = max(self._clock, int(time.time() * 1000))
        return self._clock
