"""The roster's operation on typed values, and what it shares with the one on sheets.

That one has a file of its own, so that the offline page's roster need not load the game systems.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import Field

from mugging.api import Waivers, ruleset_of, with_distinct_ids
from mugging.attempts.known import KnownThief
from mugging.attempts.pair import Choices
from mugging.odds_data import wording_of
from mugging.protocol.rules import AcrossRules
from mugging.roster.odds import HouseRules
from mugging.roster.rows import Rows, UnreadVictim, first_rows
from mugging.roster.typed import TypedCharacter
from mugging.rulesets import RULESETS
from mugging.scenario.model import Options
from mugging.scenario.own_values import GivenValues

MAX_THIEVES = 4
MAX_VICTIMS = 50

_WORK_OF_A_TYPED_VICTIM = 5_000


class RosterReply(Rows):
    """Rows for as many `victims` as are quick to work out, and at least one. Ask again for the rest.

    Attributes:
        next: Only if the request has a `start`: the one row is unfinished. Ask for the same victim again with
            this `start`, and add the rule sets in that reply's first row to each thief's.
        wording: By the id of each rule set, in order: what `odds` gives under that key, if anything.
    """

    wording: dict[str, dict[str, str]]


class AboutRoster(AcrossRules):
    """A request about many muggings, with the GM's `options` and the conditions that they always `waive`.

    Attributes:
        values: The answers for rule files' own values about the blow, as a scenario gives them.
    """

    options: Options = Options.model_construct()
    waive: Waivers = ()
    values: GivenValues = Field(default={})

    @cached_property
    def house(self) -> HouseRules:
        """What holds for every pair."""
        own = {each.id: ruleset_of(each) for each in with_distinct_ids(self.others)}
        choices = Choices(self.options, self.waive, values=self.values)
        return HouseRules({id: ruleset_of(id) for id in RULESETS} | own, choices)


class AsksForRows(AboutRoster):
    """A request for a roster's rows.

    Attributes:
        start: Lets a row that is slow to work out come in parts: 0, or the `next` of the last reply. Without
            it, every row is whole, and a first row that would take too long is a refusal.
    """

    start: Annotated[int, Field(ge=0)] | None = None

    def roster(
        self, thieves: Sequence[KnownThief], victims: Iterable[UnreadVictim], reading: int = 0
    ) -> RosterReply:
        """The reply for as many of `victims` as are quick. The thieves took the work in `reading`."""
        own = {each.id: wording_of(each) for each in with_distinct_ids(self.others)}
        wording = {id: dict[str, str]() for id in RULESETS} | own
        return {
            **first_rows(self.house, thieves, victims, self.start, self._loading + reading),
            "wording": wording,
        }


class Roster(AsksForRows):
    """Every thief against every victim, under every rule set."""

    thieves: Annotated[list[TypedCharacter], Field(max_length=MAX_THIEVES)]
    victims: Annotated[list[TypedCharacter], Field(max_length=MAX_VICTIMS)]

    def reply(self) -> RosterReply:
        """Give the odds."""
        victims = (UnreadVictim(_WORK_OF_A_TYPED_VICTIM, each.as_victim) for each in self.victims)
        return self.roster([each.as_thief() for each in self.thieves], victims)
