"""The operations that search and rob a Foundry actor."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from mugging.parsing.limits import only_the_first
from mugging.protocol.request import Request
from mugging.robbery import plans
from mugging.robbery.changes import Count
from mugging.robbery.loot import MOST_FINDS, Loot
from mugging.robbery.plans import PurseUnrolled, Robbed, RobberyUndone, Wanted
from mugging.robbery.precedents import Precedent
from mugging.robbery.requests import MAX_APPROVED, AboutRobbery, AboutSearch
from mugging.robbery.search import Searched, search


class Search(AboutSearch, Request):
    """List what the victim carries, for the GM to approve.

    Attributes:
        precedents: The searches of this actor's tokens that the GM has approved for the party, oldest first.
            If they list more than about 15,000 finds, the oldest are forgotten.
    """

    precedents: Annotated[
        list[Precedent], Field(fail_fast=True), only_the_first(MAX_APPROVED, from_the_end=True)
    ] = Field(default_factory=list)

    def reply(self) -> Searched:
        """Give the finds, and the sheet's words on treasure."""
        return search(self, self.precedents)


class Rob(AboutRobbery, Request):
    """`take` from what the GM has approved. If they have just done so, the victim's purse is rolled first.

    Attributes:
        rolls: The totals of the purse's dice.
    """

    take: Wanted
    rolls: Annotated[list[int], Field(fail_fast=True)] = Field(default_factory=list)

    def reply(self) -> PurseUnrolled | Robbed:
        """Ask for the purse's dice, or give the changes."""
        return plans.rob(self, self.take, self.rolls)


class UndoRobbery(AboutRobbery, Request):
    """Return what the thief still has of a robbery's `loot`."""

    loot: Loot

    def reply(self) -> RobberyUndone:
        """Give the changes."""
        return plans.undo(self, self.loot)


class Recounted(TypedDict):
    """The values to store, in order."""

    values: list[int | float | str]


class Recount(Request):
    """Apply edits to counts as they now stand, as someone may have spent a coin since they were planned."""

    counts: Annotated[list[Count], MOST_FINDS]

    def reply(self) -> Recounted:
        """Work out each value."""
        return {"values": [each.worked_out() for each in self.counts]}
