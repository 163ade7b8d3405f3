"""Exact odds: counts the ways in which the dice can lead to each result.

Every die counts, whether or not it is rolled. With a d20 to hit and 1d6 damage, the dice can fall in 120
ways. If a 12 hits, 66 of those are misses, and each damage roll gets 9 of the other 54.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import mul

from mugging.adnd.dice import D20, Dice
from mugging.rules.outcome import Result
from mugging.rules.ruleset import HpSteps, Mugging
from mugging.rules.scene import Wound, unhurt
from mugging.rules.steps.attack import Attack
from mugging.rules.steps.base import Place, WoundingStep

_NO_WAYS: dict[Result, int] = {"miss": 0, "standing": 0, "knocked_out": 0, "dying": 0, "dead": 0}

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

    @property
    def death(self) -> Fraction | int:
        """The chance that the victim ends dead or dying."""
        dead, dying = (self.chances["dead"], self.chances["dying"]) if self.chances else (0, 0)
        return dead + dying if dead and dying else dead or dying  # Adding fractions is slow.


def count_odds(mugging: Mugging) -> Odds:
    """The exact chance of every result of `mugging`."""
    blocked_by = mugging.blocked_by()
    if "already_down" in blocked_by:
        return Odds(None, blocked_by)
    hp, hp_steps = mugging.attempt.victim.hp, mugging.ruleset.hp_steps
    if isinstance(hp, int) or hp_steps is None:
        outcomes = _outcomes(mugging)
        ways = _ways(mugging, mugging.ruleset.first, mugging.unhurt, outcomes)
    else:
        ways = _ways_over(hp, hp_steps, mugging)
        outcomes = sum(ways.values())
    return Odds({result: _chance(count, outcomes) for result, count in ways.items()}, blocked_by)


def curves(mugging: Mugging, hit_points: range) -> tuple[list[float], list[float]]:
    """The chances of a knockout and of a death if the victim were awake, with each of `hit_points`."""
    outcomes = _outcomes(mugging)
    each = [_ways(mugging, mugging.ruleset.first, unhurt(hp), outcomes) for hp in hit_points]
    deaths = [(ways["dead"] + ways["dying"]) / outcomes for ways in each]
    return [ways["knocked_out"] / outcomes for ways in each], deaths


@lru_cache(maxsize=512)
def _shared_table(*_key: object) -> dict[int, tuple[int, ...]]:
    """A cache of the ways to each result, by the victim's hit points. Its callers fill it in.

    The key is the facts that are read by the steps which depend on hit points, so similar monsters share it.
    """
    return {}


def _ways_over(hit_dice: Dice, steps: HpSteps, mugging: Mugging) -> dict[Result, int]:
    """The ways to each result, over every roll of `hit_dice`."""
    outcomes, first = _outcomes(mugging), mugging.ruleset.first
    facts = map(mugging.attempt.value, steps.facts)
    known = _shared_table(steps.first, outcomes, mugging.zero_hp, mugging.dead_at, *facts)
    for hp in set(hit_dice.possible_hit_points).difference(known):
        known[hp] = tuple(_ways(mugging, steps.first, unhurt(hp), outcomes).values())

    # An attack that does not read the hit points is left out of the cache, and counted here.
    misses = 0
    if isinstance(first, Attack) and first is not steps.first:
        misses = D20.ways_below(first.split(mugging, mugging.unhurt))
    columns = zip(*map(known.__getitem__, hit_dice.possible_hit_points), strict=True)
    weights = [weight for _, weight in hit_dice.ways]
    ways = {
        result: (D20.outcomes - misses) * sum(map(mul, weights, column))
        for result, column in zip(_NO_WAYS, columns, strict=True)
    }
    ways["miss"] += misses * hit_dice.outcomes * outcomes
    return ways


def _outcomes(mugging: Mugging) -> int:
    """The ways in which all the dice can fall, rolled or not. Every branch shares this denominator."""
    outcomes = 1
    for roll in mugging.ruleset.rolls:
        outcomes *= mugging.precomputed[roll.dice].outcomes
    return outcomes


def _ways(mugging: Mugging, place: Place, wound: Wound, outcomes: int) -> dict[Result, int]:
    """How many of all the `outcomes` lead from `place` to each result."""
    ways = _NO_WAYS.copy()
    _follow(mugging, place, wound, outcomes, ways)
    return ways


def _follow(mugging: Mugging, place: Place, wound: Wound, count: int, ways: dict[Result, int]) -> None:
    """Share out the `count` outcomes that reach `place` among the results in `ways`."""
    while not isinstance(place, str):
        dice = mugging.precomputed[place.roll.dice]
        share = count // dice.outcomes
        if isinstance(place, WoundingStep):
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
