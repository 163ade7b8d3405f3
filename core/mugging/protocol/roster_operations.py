"""The protocol's operation for a roster of thieves and victims whose values are given."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from mugging.api import Waivers, ruleset_of
from mugging.odds_data import wording_of
from mugging.protocol.scenario_operations import AcrossRules
from mugging.roster.entrants import Target, Thief, TypedCharacter
from mugging.roster.prospects import HouseRules, PairOdds
from mugging.rulesets import RULESETS
from mugging.scenario.model import Options

MAX_THIEVES = 4
MAX_VICTIMS = 50

_MOST_WORK = 40_000
"""Limits one reply to under a tenth of a second. The unit is one blow followed through the rules."""

_WORK_OF_A_PROSPECT = 30


class VictimRow(TypedDict):
    """One victim's hit points or hit dice, and for each thief in order their prospects by rule set."""

    hp: str | None
    prospects: list[dict[str, PairOdds]]


class RosterReply(TypedDict):
    """Rows for as many `victims` as are quick to work out, and at least one. Ask again for the rest.

    Attributes:
        wording: By the id of each rule set, in order: what `odds` gives under that key, if anything.
    """

    victims: list[VictimRow]
    wording: dict[str, dict[str, str]]


class AboutRoster(AcrossRules):
    """A request about many muggings, with the GM's `options` and the conditions that they always `waive`."""

    options: Options = Options.model_construct()
    waive: Waivers = ()

    @cached_property
    def house(self) -> HouseRules:
        """What holds for every pair."""
        own = {each.id: ruleset_of(each) for each in self.others}
        return HouseRules({id: ruleset_of(id) for id in RULESETS} | own, self.options, self.waive)

    def roster(self, thieves: Sequence[Thief], targets: Iterable[Target]) -> RosterReply:
        """Work through `targets` until enough work has been done."""
        victims: list[VictimRow] = []
        work = 0
        for target in targets:
            hp = None if "victim.hp" in target.unsettled.missing else str(target.victim.hp)
            victims.append(
                {"hp": hp, "prospects": [self.house.prospects(thief, target) for thief in thieves]}
            )
            blows = len(target.victim.possible_hp) * sum(len(thief.weapon.damage.ways) for thief in thieves)
            work += len(self.house.rulesets) * (blows + _WORK_OF_A_PROSPECT * len(thieves))
            if work > _MOST_WORK:
                break
        wording = {id: dict[str, str]() for id in RULESETS} | {
            each.id: wording_of(each) for each in self.others
        }
        return {"victims": victims, "wording": wording}


class Roster(AboutRoster):
    """Every thief against every victim, under every rule set."""

    thieves: Annotated[list[TypedCharacter], Field(max_length=MAX_THIEVES)]
    victims: Annotated[list[TypedCharacter], Field(max_length=MAX_VICTIMS)]

    def reply(self) -> RosterReply:
        """Give the odds."""
        return self.roster(
            [each.as_thief() for each in self.thieves], map(TypedCharacter.as_target, self.victims)
        )
