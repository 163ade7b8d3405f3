"""The protocol's operations for searching and robbing a Foundry actor."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from mugging.errors import MuggingError
from mugging.parsing.model import Model
from mugging.protocol.request import Request
from mugging.robbery import finds, purse, taking
from mugging.robbery.approvals import Allowance, Approval, counted
from mugging.robbery.changes import Changes, recount
from mugging.robbery.finds import Find
from mugging.robbery.holder import Holder
from mugging.robbery.holdings import PURSE_VERSION, Holdings
from mugging.robbery.taking import Good, Loot
from mugging.sheets.belongings import Belongings
from mugging.sheets.sheet import entries
from mugging.systems import adapter

_LONGEST_HINT = 500
MAX_APPROVALS = 20


class AboutGoods(Request):
    """A request about what a victim carries.

    Attributes:
        system: The world's game system id.
        unknown: What to call an unidentified item that has no other name.
        id_start: The start of the id of every new item. It must differ for each request that is carried out.
    """

    system: str
    victim: Holder
    unknown: Annotated[str, Field(min_length=1)]
    id_start: Annotated[str, Field(pattern="^[A-Za-z0-9]{11}$")] = "0" * 11

    @cached_property
    def belongings(self) -> Belongings:
        """How this world's game system keeps coins and gear."""
        return adapter(self.system).belongings

    @cached_property
    def _new_ids(self) -> Iterator[str]:
        return (f"{self.id_start}{number:05}" for number in count())

    def holdings(self, holder: Holder) -> Holdings:
        """A working copy of what `holder` has."""
        return Holdings(holder, self.belongings, self._new_ids)

    @property
    def can_have_purse(self) -> bool:
        """Whether the GM can give the victim coins as dice."""
        return bool(self.belongings.coins) and not self.victim.is_character

    def unrolled(self) -> list[purse.Handful]:
        """The victim's purse, unless it has been rolled."""
        handfuls = purse.read(self.victim.purse.dice, self.belongings.coins) if self.can_have_purse else []
        return [] if self.victim.purse.rolled else handfuls


class GmFind(Find):
    """A find as the GM sees it.

    Attributes:
        dice: The coins that are still to be rolled, on top of `count`.
        true_name: What an unidentified item really is.
        item: The id of the item that can be marked as never to be found.
        hidden: Whether it is so marked.
        doubtful: Whether it may be part of a monster's body, and so is found only if the GM says so.
    """

    dice: list[str]
    true_name: str | None
    item: str | None
    hidden: bool
    doubtful: bool


class Searched(TypedDict):
    """What a search would turn up.

    Attributes:
        treasure: What the sheet says in words.
        moves_coins: False in a game system that has no adapter.
    """

    finds: list[GmFind]
    treasure: str
    can_have_purse: bool
    moves_coins: bool


class Search(AboutGoods):
    """List what the victim carries, for the GM to approve."""

    def answer(self) -> Searched:
        """Give the finds, and the sheet's words on treasure."""
        victim, system = self.holdings(self.victim), self.belongings
        unrolled = [(victim.purse_heap(each.coin).key, str(each)) for each in self.unrolled()]

        def for_gm(find: Find) -> GmFind:
            item = finds.item_of(victim, find)
            return {
                **find,
                "dice": [dice for key, dice in unrolled if key == find["key"]],
                "true_name": system.true_name(item)
                if item and item.id == find["key"] and system.is_secret(item)
                else None,
                "item": item.id if item and item.id != find["inside"] else None,
                "hidden": finds.is_hidden(victim, find),
                "doubtful": item is not None and system.is_natural(self.victim, item) is None,
            }

        listed = map(for_gm, finds.everything(victim, self.unknown))
        stated = (self.victim.raw(path) for path in system.treasure_paths)
        words = [each for value in stated for each in entries(value) or [value] if isinstance(each, str)]
        return {
            "finds": [find for find in listed if find["count"] or find["dice"]],
            "treasure": ", ".join(words)[:_LONGEST_HINT],
            "can_have_purse": self.can_have_purse,
            "moves_coins": bool(system.coins),
        }


class Transfer(TypedDict):
    """Make the changes `to_taker` first, so that nothing is ever with nobody. Then make those `to_giver`."""

    to_taker: Changes
    to_giver: Changes


class Left(TypedDict):
    """What is left of one approval, and what its thieves can still find."""

    approved: list[Allowance]
    finds: list[Find]


class Moved(TypedDict):
    """The changes that move some goods.

    Attributes:
        reversal: Takes `transfer` back, if it cannot be finished. Its taker is the transfer's giver.
        left: For each of the `approvals`, in order.
    """

    transfer: Transfer
    reversal: Transfer
    left: list[Left]


class AboutMove(AboutGoods):
    """A request to move goods.

    Attributes:
        approvals: One for each set of thieves who may search the victim. This thief's comes first.
    """

    thief: Holder
    approvals: Annotated[list[Approval], Field(max_length=MAX_APPROVALS)] = Field(default_factory=list)

    def allowed(self, victim: Holdings) -> list[dict[str, int]]:
        """For each approval, the most of each find that may be taken. There is always one, if only empty."""
        there = {find["key"]: find["count"] for find in finds.everything(victim, self.unknown)}
        return [counted(each, there) for each in self.approvals or [[]]]

    def moved(
        self, giver: Holdings, taker: Holdings, victim: Holdings, allowed: list[dict[str, int]]
    ) -> Moved:
        """The changes that have been made to both working copies. One of them is the `victim`'s."""
        return {
            "transfer": {"to_taker": taker.changes(), "to_giver": giver.changes()},
            "reversal": {"to_taker": giver.reversal(), "to_giver": taker.reversal()},
            "left": [
                {
                    "approved": [Allowance(key=key, count=count) for key, count in each.items()],
                    "finds": finds.found(victim, each, self.unknown),
                }
                for each in allowed
            ],
        }


class Pick(Model):
    """How many of one find to take."""

    key: str
    count: Annotated[int, Field(ge=1)]


class PurseUnrolled(TypedDict):
    """The dice to roll for the victim's purse, in order."""

    dice: list[str]


class Robbed(Moved):
    """A robbery.

    Attributes:
        goods: What is taken.
        short: Whether something that was picked is no longer there.
    """

    loot: Loot
    goods: list[Good]
    short: bool


class Rob(AboutMove):
    """`take` from what the GM has approved. If they have just done so, the victim's purse is rolled first.

    Attributes:
        rolls: The totals of the purse's dice.
    """

    take: Literal["coins", "everything"] | list[Pick]
    rolls: list[int] = Field(default_factory=list)

    def answer(self) -> PurseUnrolled | Robbed:
        """Ask for the purse's dice, or give the changes."""
        victim, thief = self.holdings(self.victim), self.holdings(self.thief)
        is_new = any(each.count is None for approval in self.approvals for each in approval)
        handfuls = self.unrolled() if is_new else []
        dice = [each.dice.rolled for each in handfuls if each.dice.groups]
        if len(dice) != len(self.rolls):
            return {"dice": dice}
        self._fill_purse(victim, handfuls)

        allowed = self.allowed(victim)
        in_view = finds.found(victim, allowed[0], self.unknown)
        if isinstance(self.take, list):
            wanted = {pick.key: pick.count for pick in self.take}
        else:
            wanted = {each["key"]: each["count"] for each in in_view if each["coin"] or self.take != "coins"}
        taken = taking.with_contents(in_view, wanted)
        loot = taking.take(victim, thief, taken)
        got = {find["key"]: find["count"] for find in taken}
        allowed[0] = {key: most - got.get(key, 0) for key, most in allowed[0].items()}
        return {
            **self.moved(victim, thief, victim, allowed),
            "loot": loot,
            "goods": taking.summed(taken),
            "short": any(got.get(key, 0) < count for key, count in wanted.items()),
        }

    def _fill_purse(self, victim: Holdings, handfuls: list[purse.Handful]) -> None:
        rolls = iter(self.rolls)
        for handful in handfuls:
            dice = handful.dice
            roll = next(rolls) if dice.groups else 0
            if not dice.low <= roll <= dice.high:
                raise MuggingError(
                    "impossible_roll",
                    "rolls",
                    value=roll,
                    dice=dice.rolled,
                    name=handful.coin,
                    low=dice.low,
                    high=dice.high,
                )
            victim.add_coins(victim.purse_heap(handful.coin), handful.count(roll))
            victim.set_on_purse("rolled", True)
            victim.set_on_purse("version", PURSE_VERSION)


class GivenBack(Moved):
    """The undoing of a robbery. What is `missing` could not be returned, as the thief no longer has it."""

    missing: list[Good]


class GiveBack(AboutMove):
    """Return what the thief still has of a robbery's `loot`."""

    loot: Loot

    def answer(self) -> GivenBack:
        """Give the changes."""
        victim, thief = self.holdings(self.victim), self.holdings(self.thief)
        allowed = self.allowed(victim)
        missing = taking.give_back(thief, victim, self.loot)
        for taken in (*self.loot["coins"], *self.loot["items"]):
            if taken["key"] in allowed[0]:
                allowed[0][taken["key"]] += taken["count"]
        return {**self.moved(thief, victim, victim, allowed), "missing": missing}


class Count(Model):
    """An edit to a count: what it adds, the `value` that was planned, and what the sheet holds `now`."""

    add: int
    value: object
    now: object = None


class Recounted(TypedDict):
    """The values to store, in order."""

    values: list[int | float | str]


class Recount(Request):
    """Apply edits to counts as they now stand, as someone may have spent a coin since they were planned."""

    counts: Annotated[list[Count], Field(fail_fast=True)]

    def answer(self) -> Recounted:
        """Work out each value."""
        return {
            "values": [
                recount(each.now, each.add, as_text=isinstance(each.value, str)) for each in self.counts
            ]
        }
