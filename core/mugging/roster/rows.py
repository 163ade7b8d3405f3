"""Works out a roster's rows, as many at a time as is quick."""

from collections.abc import Iterable, Iterator, Sequence

from typing_extensions import TypedDict

from mugging.attempts.known import KnownThief, KnownVictim
from mugging.roster.odds import HouseRules, PairOdds

_MOST_WORK = 40_000
"""Limits one reply to under a tenth of a second. The unit is one damage total followed through the rules."""

_WORK_OF_A_PAIR = 30
"""What it takes to set one rule set up for one pair, in the same unit."""


class VictimRow(TypedDict):
    """One victim's hit points or hit dice, and for each thief in order their odds by rule set."""

    hp: str | None
    prospects: list[dict[str, PairOdds]]


def first_rows(
    house: HouseRules, thieves: Sequence[KnownThief], victims: Iterable[KnownVictim]
) -> Iterator[VictimRow]:
    """The row of each victim in turn, until enough work has been done for one reply."""
    work, damage_totals = 0, sum(len(thief.weapon.damage.ways) for thief in thieves)
    for known in victims:
        hp = None if "victim.hp" in known.doubts.missing else str(known.victim.hp)
        yield {"hp": hp, "prospects": [house.odds(thief, known) for thief in thieves]}
        each_ruleset = len(known.victim.possible_hp) * damage_totals + _WORK_OF_A_PAIR * len(thieves)
        work += len(house.rulesets) * each_ruleset
        if work > _MOST_WORK:
            return
