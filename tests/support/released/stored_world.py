"""Opens a world that a released version stored."""

import json

from tests.support.actors import WORLDS
from tests.support.alley import bridge_settings
from tests.support.harness import Ref
from tests.support.party import Party

FRESH_IDS = 1
"""The stored worlds had the seed 0, with which the server would give out their ids again."""


class StoredWorld(Party):
    """`tokens` and `users` go by name. Give `world` the seed `FRESH_IDS`. No tab is open until `start`."""

    def __init__(self, world, stored, system):
        self.world, self.game = world, WORLDS[system]
        documents = stored["documents"]
        for kind, sources in documents.items():
            world.add_many(kind, sources)
        for key, value in stored["settings"].items():
            world.set_setting(key, value)
        [scene] = documents["Scene"]
        self.tokens = {
            each["name"]: Ref(f"Scene.{scene['_id']}.Token.{each['_id']}") for each in scene["tokens"]
        }
        self.thief = self.tokens["Shadow"]
        self.users = {each["name"]: Ref(f"User.{each['_id']}") for each in documents["User"]}
        world.gm, self.alice = self.users["GM"], self.users["Alice"]
        storage = stored["player_storage"] | stored.get("gm_storage", {})
        self._client_settings = {key: json.loads(value) for key, value in storage.items()}

    def start(self, bridge):
        """Open the GM's tab and Alice's."""
        self.open(client_settings=bridge_settings(bridge) | self._client_settings)
        self.world.settle()
        return self

    def of(self, name):
        return self.state(self.tokens[name])

    @property
    def ledger(self):
        """A page that a release stored has its stage and its number under their old names."""
        return [{"stage": each.get("status"), "number": each.get("seq")} | each for each in super().ledger]
