"""Plays the module's part: reads the declared paths from a document, and sends the core's operations."""

from copy import deepcopy

from mugging.foundry.manifest import manifest_flags
from tests.support.actors import CLUB, UNKNOWN, UNKNOWN_FACTS, WORLDS, Actor
from tests.support.scenarios import call

FLAGS = manifest_flags()
ABSENT = object()


def get(data, path):
    for key in path.split("."):
        if not isinstance(data, dict) or key not in data:
            return ABSENT
        data = data[key]
    return data


def put(data, path, value):
    *parents, last = path.split(".")
    for key in parents:
        if not isinstance(data.get(key), dict):
            data[key] = {}
        data = data[key]
    if value is ABSENT:
        data.pop(last, None)
    else:
        data[last] = value


def document(actor: Actor, *, live=True):
    data = deepcopy(actor.data)
    for path, value in actor.derived.items() if live else ():
        put(data, path, deepcopy(value))
    return data


def change(data, values):
    """Set paths under `system`."""
    for path, value in values.items():
        put(data, f"system.{path}", value)


def _values(data, paths):
    return {
        "name": data["name"],
        "type": data["type"],
        "values": {path: get(data, path) for path in paths if get(data, path) is not ABSENT},
        "remembered": data.get("remembered", {}),
    }


class Ambush:
    """One world's thief and guard, as documents that a test may edit.

    A document's `remembered`, `remembered_on_token`, `statuses`, `token_width` and `changes` are sent as is.
    """

    def __init__(self, system, hp=12, *, live=True, **request):
        self.world = WORLDS[system]
        self.thief = document(self.world.thief(), live=live)
        self.guard = document(self.world.guard(hp), live=live)
        self.settings = dict(self.world.settings)
        self.request = {"weapon": CLUB, "given": dict(UNKNOWN_FACTS) if system == UNKNOWN else {}} | request

    def mug_the_thief(self):
        """Make the victim a character: a copy of the thief."""
        self.guard = deepcopy(self.thief)
        return self

    @property
    def club(self):
        return next(item for item in self.thief["items"] if item["_id"] == CLUB)

    @property
    def hp(self):
        return get(self.guard, self.world.hp_path)

    @hp.setter
    def hp(self, value):
        put(self.guard, self.world.hp_path, value)

    def sheet(self, data):
        wants = FLAGS["systems"].get(self.world.system, FLAGS["any_system"])
        bar = get(data, f"system.{self.world.bar}")
        return _values(data, wants["actor_paths"]) | {
            "items": [{"id": item["_id"], **_values(item, wants["item_paths"])} for item in data["items"]],
            "statuses": data.get("statuses", []),
            "tied_up": data.get("tied_up", False),
            "temporary_damage": data.get("temporary_damage", {}),
            "token_width": data.get("token_width"),
            "changes": [each for each in data.get("changes", []) if each["key"] in wants["change_keys"]],
            "remembered_on_token": data.get("remembered_on_token", {}),
            "bar": {"attribute": self.world.bar, "value": bar.get("value"), "max": bar.get("max")}
            if isinstance(bar, dict)
            else None,
        }

    def send(self, op, **more):
        request = {"system": self.world.system, "settings": self.settings, "victim": self.sheet(self.guard)}
        if op in ("read", "allows", "strike"):
            request |= {"attacker": self.sheet(self.thief), "hp_seen": self._hp_seen(), **self.request}
            more["given"] = self.request["given"] | more.get("given", {})
        return call(op=op, **request | more)

    def _hp_seen(self):
        return self.hp if type(self.hp) is int and self.hp else None

    def read(self, **more):
        reply = self.send("read", **more)
        assert reply["ok"], reply
        return reply

    def facts(self, **more):
        return {row["key"]: row for row in self.read(**more)["facts"]}

    def values(self, *keys, **more):
        facts = self.facts(**more)
        return tuple(facts[key]["value"] for key in keys)

    def strike(self, totals, **more):
        """Answer each roll from `totals` by its name (the attack is a 20), and store what comes of it."""
        rolls = []
        while "need" in (reply := self.send("strike", rolls=rolls, **more)):
            need = reply["need"]
            total = ({"attack": 20, "duration": 7} | totals).get(need["name"], need["high"])
            rolls.append({"name": need["name"], "dice": need["dice"], "total": total})
        assert reply["ok"], reply
        self.store(reply["writes"])
        return reply["outcome"], reply["writes"]

    def store(self, reply):
        for update in reply["updates"]:
            put(self.guard, update["path"], update["value"])
