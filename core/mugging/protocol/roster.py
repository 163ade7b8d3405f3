"""The roster's operation on typed values, and what it shares with the one on sheets.

That one has a file of its own, so that the offline page's roster need not load the game systems.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from mugging.api import Waivers, ruleset_of, with_distinct_ids
from mugging.attempts.known import KnownThief, KnownVictim
from mugging.attempts.pair import Choices
from mugging.odds_data import wording_of
from mugging.protocol.rules import AcrossRules
from mugging.roster.odds import HouseRules
from mugging.roster.rows import VictimRow, first_rows
from mugging.roster.typed import TypedCharacter
from mugging.rulesets import RULESETS
from mugging.scenario.model import Options
from mugging.scenario.own_values import GivenValues

MAX_THIEVES = 4
MAX_VICTIMS = 50


class RosterReply(TypedDict):
    """Rows for as many `victims` as are quick to work out, and at least one. Ask again for the rest.

    Attributes:
        wording: By the id of each rule set, in order: what `odds` gives under that key, if anything.
    """

    victims: list[VictimRow]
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

    def roster(self, thieves: Sequence[KnownThief], victims: Iterable[KnownVictim]) -> RosterReply:
        """The reply for as many of `victims` as are quick to work out."""
        own = {each.id: wording_of(each) for each in with_distinct_ids(self.others)}
        wording = {id: dict[str, str]() for id in RULESETS} | own
        return {"victims": list(first_rows(self.house, thieves, victims)), "wording": wording}


class Roster(AboutRoster):
    """Every thief against every victim, under every rule set."""

    thieves: Annotated[list[TypedCharacter], Field(max_length=MAX_THIEVES)]
    victims: Annotated[list[TypedCharacter], Field(max_length=MAX_VICTIMS)]

    def reply(self) -> RosterReply:
        """Give the odds."""
        return self.roster(
            [each.as_thief() for each in self.thieves], map(TypedCharacter.as_victim, self.victims)
        )
