"""The evening's robberies, and the account of every coin and item that has come into the world."""

from collections import Counter

from tests.support.goods import ARROWS, BACKPACK, DAGGER, POUCH, RING, packing, wealth

KEYS = (":gp", ":sp", ARROWS, BACKPACK, DAGGER, POUCH, RING)
ROB = '(thief, victim, take) => game.modules.get("mugging").api.rob({thief, victim, take}).then(Boolean)'
# As the window with the finds sends it.
PICK = """({uuid: thief}, {uuid: victim}, take) =>
    ChatMessage.create({flags: {mugging: {robbery: {version: 1, thief, victim, take}}}}).then(Boolean)"""


class Takings:
    def __init__(self, party, thieves):
        self._party, self._world = party, party.world
        self._thieves = [self._world.actor_of(thief) for thief in thieves]
        self._own = {item["_id"] for thief in self._thieves for item in self._world.actor(thief)["items"]}
        self._began_with = {}
        self._total = sum(map(self._wealth, [party.guard_actor, *self._thieves]), Counter())

    def _wealth(self, someone):
        actor = self._world.actor(someone)
        packing("ars", actor)  # Fails if a container lists something that is not there.
        return wealth("ars", actor)

    def count_in(self, name, token):
        """Note what a victim brings into the world. One who is only carried elsewhere brings nothing."""
        if name not in self._began_with:
            self._began_with[name] = self._wealth(token)
            self._total += self._began_with[name]

    def ask(self, tab, thief, victim, random):
        """Ask for the purse, for everything or for a few things. Gives what was asked for."""
        picks = [{"key": key, "count": random.randint(1, 9)} for key in random.sample(KEYS, 3)]
        take = random.choice(("coins", "everything", picks))
        tab.eval(PICK if take is picks else ROB, thief, victim, take)
        return take

    def audit(self, victims):
        """Fail if anything was made or lost, or has left a victim with no line in the chat to say so."""
        now = {name: self._wealth(token) for name, (token, _) in victims.items()}
        total = sum([*now.values(), *map(self._wealth, [self._party.guard_actor, *self._thieves])], Counter())
        assert total == self._total, f"Goods made: {total - self._total}; lost: {self._total - total}"
        lines = self._party.announcements
        for name, goods in now.items():
            about = [line for line in lines if f" robs {name} of " in line]
            is_short = any(not line.startswith("Undone") or "Not returned" in line for line in about)
            assert (goods != self._began_with[name]) == is_short, (
                f"{name} has {goods}, and the chat says {about}"
            )

    def sell(self):
        """The thieves part with all that they have stolen but the coins, so a later Undo finds it gone."""
        for thief in self._thieves:
            self._total -= self._wealth(thief)
            for item in self._world.actor(thief)["items"]:
                if item["_id"] not in self._own:
                    self._world.delete(thief.child("Item", item["_id"]))
            self._total += self._wealth(thief)
