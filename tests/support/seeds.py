"""Puts documents straight into a world's server, and reads them back."""

from dataclasses import dataclass

from tests.support.standin.database import RejectedError
from tests.support.standin.schema import ASSISTANT, GAMEMASTER, LIVE, OWNER, PLAYER, TIME
from tests.support.standin.sources import copied, expanded

ROLES = {"player": PLAYER, "assistant": ASSISTANT, "gm": GAMEMASTER}
NAME_SHOWN_TO_ALL = 50


@dataclass(frozen=True)
class Ref:
    """Names a document. `Ref(uuid)` makes one."""

    uuid: str

    @property
    def id(self):
        return self.uuid.split(".")[-1]

    @property
    def type(self):
        return self.uuid.split(".")[-2]

    @property
    def parent(self):
        uuid = ".".join(self.uuid.split(".")[:-2])
        return Ref(uuid) if uuid else None

    def child(self, kind, document_id):
        return Ref(f"{self.uuid}.{kind}.{document_id}")


def live(derived=None, getters=None):
    """Fields for an actor or item whose live document shows more than `toObject()` does.

    Both map paths, such as `system.armorClass.rear`, to values. The object that holds one of `getters`
    also has no enumerable keys, like an instance of a class with private fields.
    """
    if not (derived or getters):
        return {}
    facts = {"derived": expanded({**(derived or {}), **(getters or {})})}
    if getters:
        holders = {path.rpartition(".")[0] for path in getters} - {""}
        facts["hidden"] = sorted(holders, key=len, reverse=True)
    return {LIVE: facts}


def rolled(values):
    """Fields for an actor whose unlinked tokens have these values, by path, in memory only."""
    return {LIVE: {"rolled": list(values.items())}}


def item(name, type="weapon", system=None, *, derived=None, getters=None, **fields):
    """The source of an item, for `add_actor(items=[...])`."""
    return {"name": name, "type": type, "system": expanded(system or {}), **live(derived, getters), **fields}


class Seeds:
    """Writes here pass no permission check and are not logged. Open pages get them as the first GM's."""

    def __init__(self, server):
        self._server = server
        self._hub = server.hub
        self.scene = None

    @property
    def _database(self):
        return self._hub.database

    def _seed(self, action, kind, parent, data, **options):
        operation = {"action": action, "type": kind, "parent": parent and parent.uuid}
        return self._server.call(self._hub.seed, operation | {"data": data, "options": options})

    def add_many(self, kind, sources, parent=None):
        """Add documents of any type at once. Within a token, they go to its actor."""
        parent = parent and self.actor_of(parent)
        created = self._seed("create", kind, parent, [expanded(each) for each in sources], keepId=True)
        return [
            parent.child(kind, each["_id"]) if parent else Ref(f"{kind}.{each['_id']}") for each in created
        ]

    def add(self, kind, source, parent=None):
        return self.add_many(kind, [source], parent)[0]

    def add_user(self, name, role="player", **fields):
        """Add a `player`, `assistant` or `gm`."""
        return self.add("User", {"name": name, "role": ROLES[role], **fields})

    def add_scene(self, name="Alley", **fields):
        """Add a scene. The first is active, is kept as `scene`, and takes tokens that name no other."""
        scene = self.add("Scene", {"name": name, "active": self.scene is None, **fields})
        self.scene = self.scene or scene
        return scene

    def add_actor(self, name, type="npc", system=None, *, owners=(), derived=None, getters=None, **fields):
        """Add an actor. `system` may have dotted keys, and `fields` may hold `items` and `effects`."""
        ownership = {user.id: OWNER for user in owners}
        source = {"name": name, "type": type, "img": f"portraits/{len(name)}-{ord(name[0])}.svg"}
        source |= {"system": expanded(system or {}), "ownership": ownership, **live(derived, getters)}
        return self.add("Actor", source | fields)

    def add_token(self, actor, *, linked=False, at=None, scene=None, unseen_by=(), **fields):
        """Add a token at a grid square, by default the next in a row. Its name shows to all.

        `unseen_by` lists users who have no line of sight to it. `delta` may have dotted keys.
        """
        scene = scene or self.scene or self.add_scene()
        base, size, count = self._server.call(self._placement, actor, scene)
        column, row = at or (2 + count % 7, 2 + count // 7)
        source = {"name": base["name"], "texture": {"src": base["img"]}, "displayName": NAME_SHOWN_TO_ALL}
        source |= {"actorId": actor.id, "actorLink": linked, "x": column * size, "y": row * size}
        source |= {LIVE: {"unseenBy": [user.id for user in unseen_by]}} if unseen_by else {}
        return self.add("Token", source | fields | {"delta": expanded(fields.get("delta", {}))}, scene)

    def _placement(self, actor, scene):
        source = self._database.locate(scene.uuid).source
        return self._database.locate(actor.uuid).source, source["grid"]["size"], len(source["tokens"])

    def add_combat(self, tokens, *, round=0):
        """Add a combat on the first token's scene. It has started if `round` is 1 or more."""
        combatants = [
            {"tokenId": token.id, "sceneId": token.parent.id, "actorId": self.source(token)["actorId"]}
            for token in tokens
        ]
        source = {"scene": tokens[0].parent.id, "active": True, "round": round, "combatants": combatants}
        return self.add("Combat", source)

    def update(self, document, changes):
        """Change a document, by dotted keys. `live(...)` among them changes derived values."""
        changes = expanded(changes) | {"_id": document.id}
        self._seed("update", document.type, document.parent, [changes])

    def delete(self, document):
        self._seed("delete", document.type, document.parent, [document.id])

    def copy_token(self, token, scene):
        """Paste a copy of a token, with a new id, as Foundry's clipboard does."""
        return self.add("Token", self.source(token) | {"_id": None}, scene)

    def move_token(self, token, scene):
        """Cut a token and paste it to another scene, which makes a new token."""
        source = self.source(token) | {"_id": None}
        self.delete(token)
        return self.add("Token", source, scene)

    def clear_chat(self):
        """Delete every message, as Foundry's Clear Chat Log does."""
        self._seed("delete", "ChatMessage", None, [each["_id"] for each in self.messages])

    def set_setting(self, key, value):
        """Set a world setting, such as `ars.systemVariant`."""
        self._seed("update", "Setting", None, [{"key": key, "value": value}])

    def advance_time(self, seconds):
        self.set_setting(TIME, self.time + seconds)

    def _read(self, reader):
        return self._server.call(lambda: copied(reader()))

    def source(self, document):
        """A copy of what the server stores."""
        return self._read(lambda: self._database.locate(document.uuid).source)

    def exists(self, document):
        try:
            self._server.call(self._database.locate, document.uuid)
        except RejectedError:
            return False
        return True

    def actor_of(self, document):
        """A token's actor, synthetic if it is unlinked. Any other document stands for itself."""
        if document.type != "Token":
            return document
        token = self.source(document)
        return (
            Ref(f"Actor.{token['actorId']}")
            if token["actorLink"]
            else document.child("Actor", token["actorId"])
        )

    def actor(self, document):
        """The source of an actor, or of a token's actor with its delta applied."""
        return self.source(self.actor_of(document))

    def value(self, document, path):
        """One stored value of an actor or a token's actor, such as `system.hp.value`."""
        value = self.actor(document)
        for key in path.split("."):
            value = value[key]
        return value

    def effects(self, document):
        return self.actor(document)["effects"]

    def statuses(self, document):
        return {
            status
            for effect in self.effects(document)
            if not effect["disabled"]
            for status in effect["statuses"]
        }

    def documents(self, kind):
        """The sources of all top-level documents of a type, oldest first."""
        return self._read(lambda: self._database.collections[kind])

    @property
    def messages(self):
        return self.documents("ChatMessage")

    @property
    def journal_pages(self):
        return [page for entry in self.documents("JournalEntry") for page in entry["pages"]]

    @property
    def settings(self):
        return self._read(lambda: self._database.settings)

    @property
    def time(self):
        return self.settings[TIME]
