"""The protocol's operations for searching and robbing a Foundry actor."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import count
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from mugging.parsing.model import Model
from mugging.protocol.request import Request
from mugging.robbery import finds, moving, purse, search
from mugging.robbery.approvals import Approval, ApprovedFind, counted
from mugging.robbery.changes import Changes, as_json, recount
from mugging.robbery.finds import Find
from mugging.robbery.inventory import Inventory
from mugging.robbery.loot import Loot, LootTotal, summed
from mugging.robbery.search import GmFind
from mugging.robbery.working_copy import WorkingCopy
from mugging.sheets.inventory_layout import InventoryLayout, amount
from mugging.systems import adapter

MAX_APPROVALS = 20


class AboutGoods(Request):
    """A request about what a victim carries.

    Attributes:
        system: The world's game system id.
        unknown: What to call an unidentified item that has no other name.
        id_start: The start of the id of every new item. It must differ for each request that is carried out.
        item_types: The types of item that the game system has. They show whether this version of it keeps
            coins as items. Without them, that is judged from each sheet.
    """

    system: str
    victim: Inventory
    unknown: Annotated[str, Field(min_length=1)]
    id_start: Annotated[str, Field(pattern="^[A-Za-z0-9]{11}$")] = "0" * 11
    item_types: Annotated[list[str], Field(fail_fast=True)] = Field(default_factory=list)

    @cached_property
    def inventory_layout(self) -> InventoryLayout:
        """How this world's game system keeps coins and gear."""
        return adapter(self.system).inventory_layout

    @cached_property
    def _new_ids(self) -> Iterator[str]:
        return (f"{self.id_start}{number:05}" for number in count())

    def working_copy(self, inventory: Inventory) -> WorkingCopy:
        """A working copy of what `inventory` has."""
        return WorkingCopy(inventory, self.inventory_layout, self._new_ids, self.item_types)

    @property
    def can_have_purse(self) -> bool:
        """Whether the GM can give the victim coins as dice."""
        return self.inventory_layout.has_purses and not self.victim.is_character

    def unrolled(self) -> list[purse.Handful]:
        """The victim's purse, unless it has been rolled."""
        handfuls = (
            purse.read(self.victim.purse.dice, self.inventory_layout.coins) if self.can_have_purse else []
        )
        return [] if self.victim.purse.rolled else handfuls


class Searched(TypedDict):
    """What a search would turn up.

    Attributes:
        treasure: What the sheet says in words.
        moves_coins: False if the system has no adapter, and the sheet has no usual place for coins.
    """

    finds: list[GmFind]
    treasure: str
    can_have_purse: bool
    moves_coins: bool


class Search(AboutGoods):
    """List what the victim carries, for the GM to approve."""

    def reply(self) -> Searched:
        """Give the finds, and the sheet's words on treasure."""
        victim = self.working_copy(self.victim)
        return {
            "finds": search.finds_for_gm(victim, self.unrolled(), self.unknown),
            "treasure": search.treasure_text(victim),
            "can_have_purse": self.can_have_purse,
            "moves_coins": self.inventory_layout.knows_coins_of(self.victim, self.victim.items),
        }


class Transfer(TypedDict):
    """Apply `to_taker` first, then `to_giver`, so that an interruption loses nothing."""

    to_taker: Changes
    to_giver: Changes


class Left(TypedDict):
    """What is left of one approval, and what its thieves can still find."""

    approved: list[ApprovedFind]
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

    thief: Inventory
    approvals: Annotated[list[Approval], Field(max_length=MAX_APPROVALS)] = Field(default_factory=list)

    def both(self) -> tuple[WorkingCopy, WorkingCopy]:
        """Working copies of what the victim and the thief have."""
        victim, thief = self.working_copy(self.victim), self.working_copy(self.thief)
        thief.drag_method = self.inventory_layout.drag_method(self.victim)
        return victim, thief

    def allowed(self, victim: WorkingCopy) -> list[dict[str, int]]:
        """For each approval, how many of each find may be taken. With no approvals, one empty entry."""
        there = {find["key"]: find["count"] for find in finds.everything(victim, self.unknown)}
        return [counted(each, there) for each in self.approvals or [[]]]

    def moved(
        self, giver: WorkingCopy, taker: WorkingCopy, victim: WorkingCopy, allowed: list[dict[str, int]]
    ) -> Moved:
        """The changes that have been made to both working copies. One of them is the `victim`'s."""
        return {
            "transfer": {"to_taker": taker.changes(), "to_giver": giver.changes()},
            "reversal": {"to_taker": giver.rollback(), "to_giver": taker.rollback()},
            "left": [
                {
                    "approved": [ApprovedFind(key=key, count=count) for key, count in each.items()],
                    "finds": finds.found(victim, each, self.unknown),
                }
                for each in allowed
            ],
        }


class WantedFind(Model):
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
    goods: list[LootTotal]
    short: bool


class Rob(AboutMove):
    """`take` from what the GM has approved. If they have just done so, the victim's purse is rolled first.

    Attributes:
        rolls: The totals of the purse's dice.
    """

    take: Literal["coins", "everything"] | list[WantedFind]
    rolls: list[int] = Field(default_factory=list)

    def reply(self) -> PurseUnrolled | Robbed:
        """Ask for the purse's dice, or give the changes."""
        victim, thief = self.both()
        is_new = any(each.count is None for approval in self.approvals for each in approval)
        handfuls = self.unrolled() if is_new else []
        dice = [each.dice.rolled for each in handfuls if each.dice.groups]
        if len(dice) != len(self.rolls):
            return {"dice": dice}
        purse.fill(victim, handfuls, self.rolls)

        allowed = self.allowed(victim)
        in_view = finds.found(victim, allowed[0], self.unknown)
        if isinstance(self.take, list):
            wanted = {pick.key: pick.count for pick in self.take}
        else:
            wanted = {each["key"]: each["count"] for each in in_view if each["coin"] or self.take != "coins"}
        taken = moving.with_contents(in_view, wanted)
        loot = moving.take(victim, thief, taken)
        got = {find["key"]: find["count"] for find in taken}
        allowed[0] = {key: most - got.get(key, 0) for key, most in allowed[0].items()}
        return {
            **self.moved(victim, thief, victim, allowed),
            "loot": loot,
            "goods": summed(taken),
            "short": any(got.get(key, 0) < count for key, count in wanted.items()),
        }


class RobberyUndone(Moved):
    """The undoing of a robbery. What is `missing` could not be returned, as the thief no longer has it."""

    missing: list[LootTotal]


class UndoRobbery(AboutMove):
    """Return what the thief still has of a robbery's `loot`."""

    loot: Loot

    def reply(self) -> RobberyUndone:
        """Give the changes."""
        victim, thief = self.both()
        allowed = self.allowed(victim)
        missing = moving.return_loot(thief, victim, self.loot)
        for taken in (*self.loot["coins"], *self.loot["items"]):
            if taken["key"] in allowed[0]:
                allowed[0][taken["key"]] += taken["count"]
        return {**self.moved(thief, victim, victim, allowed), "missing": missing}


class Count(Model):
    """An edit to a count: what it adds, the `value` that was planned, and what the sheet holds `now`."""

    add: int | Annotated[float, Field(allow_inf_nan=False)]
    value: object
    now: object = None

    def worked_out(self) -> int | float | str:
        """The value to store. It may be a debt only as far as the planned one was."""
        floor = min(as_json(amount(self.value) or Decimal(0)), 0)
        return recount(self.now, self.add, as_text=isinstance(self.value, str), floor=floor)


class Recounted(TypedDict):
    """The values to store, in order."""

    values: list[int | float | str]


class Recount(Request):
    """Apply edits to counts as they now stand, as someone may have spent a coin since they were planned."""

    counts: Annotated[list[Count], Field(fail_fast=True)]

    def reply(self) -> Recounted:
        """Work out each value."""
        return {"values": [each.worked_out() for each in self.counts]}
