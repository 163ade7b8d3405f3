"""The account of every coin and item: what the sheets hold, what the chat says, and what was asked for."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.slow.soak import sheets
from tests.slow.soak.controls import TAKE_COINS, TAKE_TICKED
from tests.support.goods import METALS

ROBBERY = re.compile(r"(Undone by the GM: )?(\w+) robs (Victim \d+) of ([^.]+)\.(.*)")
NOT_RETURNED = re.compile(r"Not returned[^:]*: ([^.]+)\.")
COINS = {f"{metal} pieces": coin for coin, metal in METALS.items()}


class Robbery(NamedTuple):
    """What a line in the chat says."""

    thief: str
    victim: str
    taken: Counter
    kept: Counter  # by the thief, after any Undo
    remark: str
    is_undone: bool


def _goods(text):
    """Reads "12 gp, Dagger, and Arrows ×5"."""
    goods = Counter()
    for good in re.split(r", and |, | and ", text):
        coins, name, stack = re.fullmatch(r"(?:(\d+) )?(.+?)(?: ×(\d+))?", good).groups()
        goods[name] += int(coins or stack or 1)
    return goods


def robberies_in(lines):
    for match in filter(None, map(ROBBERY.fullmatch, lines)):
        undone, thief, victim, taken, remark = match.groups()
        kept = sum(map(_goods, NOT_RETURNED.findall(remark)), Counter()) if undone else _goods(taken)
        yield Robbery(thief, victim, _goods(taken), kept, remark, bool(undone))


def _check_take(take, robbery):
    """With no remark that something was gone, the thief has what the window showed."""
    for row in take.rows:
        name = COINS.get(row["label"], row["label"])
        ticked = take.name == TAKE_TICKED or (take.name == TAKE_COINS and name not in METALS)
        if ticked and not row["isTicked"]:
            continue
        wanted, got = row["wanted" if ticked else "count"], robbery.taken[name]
        # More may come along inside a container, if an Undo has put it back meanwhile.
        is_right = got == wanted if ticked and not row["isInside"] else got >= wanted
        assert is_right, f"{robbery.thief} asked {robbery.victim} for {wanted} of {name}, and got {got}"


class Takings:
    def __init__(self, party, thieves):
        self._party, self._world = party, party.world
        self._thieves = [self._world.actor_of(thief) for thief in thieves]
        self._own = {item["_id"] for thief in self._thieves for item in self._world.actor(thief)["items"]}
        self._began_with = {}
        self._total = self._sum(party.guard_actor, *self._thieves)

    def _sum(self, *people):
        return sum((sheets.count(self._world.actor(each)) for each in people), Counter())

    def count_in(self, name, token):
        """Note what a victim brings into the world. One who is only carried elsewhere brings nothing."""
        if name not in self._began_with:
            self._began_with[name] = self._sum(token)
            self._total += self._began_with[name]

    @staticmethod
    def check_takes(takes, lines):
        """Fail if a thief got less than they clicked for, and was not told.

        Args:
            takes: By the thief's name, each `Use` of a button that takes.
            lines: What the chat has said since the first of them.
        """
        for thief, uses in takes.items():
            theirs = [each for each in robberies_in(lines) if each.thief == thief]
            for line in lines:
                assert not re.fullmatch(rf"{thief} takes nothing from [^.]+\.", line), f"Why? {line}"
            if len(uses) == len(theirs) == 1 and not (theirs[0].remark or theirs[0].is_undone):
                _check_take(uses[0], theirs[0])

    def audit(self, victims):
        """Fail if anything was made or lost, or a victim's loss is not just what the chat says."""
        now = {name: self._sum(token) for name, (token, _) in victims.items()}
        total = sum(now.values(), self._sum(self._party.guard_actor, *self._thieves))
        assert total == self._total, f"Goods made: {total - self._total}; lost: {self._total - total}"
        said = defaultdict(Counter)
        for robbery in robberies_in(self._party.announcements):
            said[robbery.victim] += robbery.kept
        for name, goods in now.items():
            before, gone = self._began_with[name], said[name]
            gone[sheets.IN_THE_BOOK] = gone["Spell Book"]
            assert goods + gone == before, f"{name} had {before} and has {goods}, and the chat says {gone}"
            assert not sheets.NEVER_TAKEN & (+gone).keys(), f"{name} was robbed of {gone}"

    def sell(self):
        """The thieves part with all that they have stolen but the coins, so a later Undo finds it gone."""
        for thief in self._thieves:
            self._total -= self._sum(thief)
            for item in self._world.actor(thief)["items"]:
                if item["_id"] not in self._own and item["type"] != "currency":
                    self._world.delete(thief.child("Item", item["_id"]))
            self._total += self._sum(thief)
