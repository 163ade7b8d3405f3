"""What the module tells the core about a search or a robbery."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Annotated

from pydantic import BeforeValidator, Field

from mugging.errors import MuggingError
from mugging.parsing.model import Model
from mugging.robbery import purse
from mugging.robbery.approvals import Approval
from mugging.robbery.inventory import Inventory
from mugging.robbery.working_copy import WorkingCopy
from mugging.sheets import limits
from mugging.sheets.inventory_layout import InventoryLayout
from mugging.systems import adapter

MAX_APPROVALS = 20
MAX_APPROVED = 15_000
"""The most finds in all the approvals together."""


def _few_enough_finds(approvals: object) -> object:
    if isinstance(approvals, list) and limits.total(approvals) > MAX_APPROVED:
        raise MuggingError("too_many", limit=MAX_APPROVED)
    return approvals


class AboutSearch(Model):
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
    def layout(self) -> InventoryLayout:
        """How this world's game system keeps coins and gear."""
        return adapter(self.system).inventory_layout

    @cached_property
    def _new_ids(self) -> Iterator[str]:
        return (f"{self.id_start}{number:05}" for number in count())

    def working_copy(self, inventory: Inventory) -> WorkingCopy:
        """A copy of `inventory` that a robbery can change."""
        return WorkingCopy(inventory, self.layout, self._new_ids, self.item_types)

    @property
    def can_have_purse(self) -> bool:
        """Whether the GM can give the victim coins as dice."""
        return self.layout.has_purses and not self.victim.is_character

    def unrolled(self) -> list[purse.Handful]:
        """The victim's purse, unless it has been rolled."""
        handfuls = purse.read(self.victim.purse.dice, self.layout.coins) if self.can_have_purse else []
        return [] if self.victim.purse.rolled else handfuls


class AboutRobbery(AboutSearch):
    """A request to move loot between a victim and a thief.

    Attributes:
        approvals: One for each set of thieves who may search the victim. This thief's comes first.
    """

    thief: Inventory
    approvals: Annotated[
        list[Approval], Field(max_length=MAX_APPROVALS), BeforeValidator(_few_enough_finds)
    ] = Field(default_factory=list)

    def working_copies(self) -> tuple[WorkingCopy, WorkingCopy]:
        """Copies of the victim's inventory and the thief's."""
        victim, thief = self.working_copy(self.victim), self.working_copy(self.thief)
        thief.drag_method = self.layout.drag_method(self.victim)
        return victim, thief


class WantedFind(Model):
    """How many of one find to take."""

    key: str
    count: Annotated[int, Field(ge=1)]
