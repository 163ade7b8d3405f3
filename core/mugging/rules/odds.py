"""Exact odds: counts the ways in which the dice can lead to each result."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from mugging.rules.outcome import Result
from mugging.rules.ruleset import Mugging
from mugging.rules.scene import Wound, unhurt
from mugging.rules.steps.base import Blow, Place

_chance = lru_cache(maxsize=4096)(Fraction)  # Building the fractions would be a third of the work.


@dataclass(slots=True)
class Odds:
    """The chance of each result.

    Attributes:
        chances: As if every broken condition were waived. None for a victim who is already down.
        blocked_by: The codes of the broken conditions, sorted.
    """

    chances: dict[Result, Fraction] | None
    blocked_by: list[str]


def count_odds(mugging: Mugging) -> Odds:
    """The exact chance of every result of `mugging`."""
    blocked_by = mugging.blocked_by()
    if "already_down" in blocked_by:
        return Odds(None, blocked_by)
    outcomes = _outcomes(mugging)
    ways = _ways(mugging, mugging.unhurt, outcomes)
    return Odds({result: _chance(count, outcomes) for result, count in ways.items()}, blocked_by)


def knockout_curve(mugging: Mugging, hit_points: range) -> list[float]:
    """The chance of a knockout if the victim were awake, with each of `hit_points` (all above 0)."""
    outcomes = _outcomes(mugging)
    return [_ways(mugging, unhurt(hp), outcomes)["knocked_out"] / outcomes for hp in hit_points]


def _outcomes(mugging: Mugging) -> int:
    """The ways in which all the dice can fall, rolled or not. Every branch shares this denominator."""
    outcomes = 1
    for roll in mugging.ruleset.rolls:
        outcomes *= mugging.settled[roll.dice].outcomes
    return outcomes


def _ways(mugging: Mugging, wound: Wound, outcomes: int) -> dict[Result, int]:
    """How many of all the `outcomes` lead to each result."""
    ways: dict[Result, int] = {"miss": 0, "standing": 0, "knocked_out": 0, "dying": 0, "dead": 0}
    _follow(mugging, mugging.ruleset.first, wound, outcomes, ways)
    return ways


def _follow(mugging: Mugging, place: Place, wound: Wound, count: int, ways: dict[Result, int]) -> None:
    """Share out the `count` outcomes that reach `place` among the results in `ways`."""
    while not isinstance(place, str):
        dice = mugging.settled[place.roll.dice]
        share = count // dice.outcomes
        if isinstance(place, Blow):
            struck = place.strike(mugging, wound, range(dice.low, dice.high + 1))
            for (then, after), (_, weight) in zip(struck, dice.ways, strict=True):
                _follow(mugging, then, after, share * weight, ways)
            return
        below = share * dice.ways_below(place.split(mugging, wound))
        if below == count:
            place = place.below
            continue
        if below:
            _follow(mugging, place.below, wound, below, ways)
        place, count = place.above, count - below
    ways[place] += count
