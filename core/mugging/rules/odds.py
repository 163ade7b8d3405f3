"""Exact odds: counts the ways in which the dice can lead to each result.

Every die counts, whether or not it is rolled. With a d20 to hit and 1d6 damage, the dice can fall in 120
ways. If a 12 hits, 66 of those are misses, and each damage roll gets 9 of the other 54.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import Any

from mugging.adnd.dice import D20, Dice
from mugging.rules.outcome import Result
from mugging.rules.ruleset import Halves, HpSteps, Mugging
from mugging.rules.scene import REAL_DAMAGE, Wound, unhurt
from mugging.rules.steps.attack import Attack
from mugging.rules.steps.base import Place, WoundingStep
from mugging.rules.work import STEP_WORK

_NO_WAYS: dict[Result, int] = {"miss": 0, "standing": 0, "knocked_out": 0, "dying": 0, "dead": 0}

_FEW_WOUNDS = 2_000
"""Up to this many pairs of hit points and damage, each pair is followed, since those results are cached."""

_OWN_VALUE_WORK = 200
"""The work of finding and reading the answer for one of a rule set's own values."""

_PRODUCT_WORK = 5
"""The work of pairing one number of hit points with one amount of real damage."""

_NEVER = Fraction(0)
_chance = lru_cache(maxsize=4096)(Fraction)  # A roster meets the same few fractions again and again.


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
    return Odds(
        {result: _chance(count, outcomes) if count else _NEVER for result, count in ways.items()}, blocked_by
    )


def curves(mugging: Mugging, hit_points: range) -> tuple[list[float], list[float]]:
    """The chances of a knockout and of a death if the victim were awake, with each of `hit_points`."""
    outcomes = _outcomes(mugging)
    each = [_ways(mugging, mugging.ruleset.first, unhurt(hp), outcomes) for hp in hit_points]
    deaths = [(ways["dead"] + ways["dying"]) / outcomes for ways in each]
    return [ways["knocked_out"] / outcomes for ways in each], deaths


def work_of(mugging: Mugging) -> int:
    """The most work that `count_odds` can take. `rules/work.py` gives the unit."""
    once, each_hp, totals, step = _work(mugging)
    hp, steps = mugging.attempt.victim.hp, mugging.ruleset.hp_steps
    if isinstance(hp, int):
        return once + each_hp
    cost, points = mugging.ruleset.cost, hp.high - hp.low + 1
    once += _work_of_dice(hp)
    if steps is None:
        return once + each_hp + points * cost.each_hp
    if not (halves := _halves(steps, mugging, hp)):
        return once + points * each_hp
    reals = {real for _, _, real, _ in _blows(mugging, halves)}
    lefts = min(points * len(reals), points + max(reals) - min(reals))
    places = 1 + min(len(halves.second), 2)  # A knockout, the second half's start, and the roll to stay up.
    first_half = each_hp + totals * step + points * cost.each_hp
    second_half = lefts * (halves.work + step * (len(halves.second) + places))
    return once + first_half + places * points * len(reals) * _PRODUCT_WORK + second_half


def work_of_curves(mugging: Mugging) -> tuple[int, int]:
    """The most work that `curves` can take: once, and for each of its points."""
    return _work(mugging)[:2]


def _work(mugging: Mugging) -> tuple[int, int, int, int]:
    """The work that is done once, and at each number of hit points; the damage totals; and a step's work."""
    cost = mugging.ruleset.cost
    once, totals, outcomes = cost.once + _OWN_VALUE_WORK * len(mugging.ruleset.values), 1, 1
    for roll in mugging.ruleset.rolls:
        dice = mugging.precomputed[roll.dice]
        once += _work_of_dice(dice)
        outcomes *= dice.outcomes
        if roll.name == "damage":
            totals = dice.high - dice.low + 1
    step = STEP_WORK + outcomes.bit_length() // 30  # Larger numbers take longer to divide.
    return once, cost.each_hp + totals * (cost.each_total + cost.steps * step), totals, step


def _work_of_dice(dice: Dice) -> int:
    """The work of finding the ways to roll each total."""
    return 3 * dice.low * dice.high


@lru_cache(maxsize=512)
def _shared_table(*_key: object) -> dict[int, tuple[int, ...]]:
    """A cache of the ways to each result, by the victim's hit points. Its callers fill it in.

    The key is the facts that are read by the steps which depend on hit points, so similar monsters share it.
    """
    return {}


@lru_cache(maxsize=8192)
def _shared_total(*_key: object) -> list[int]:
    """The same, added up over some hit dice, which are part of the key. Its caller fills it in."""
    return []


def _ways_over(hit_dice: Dice, steps: HpSteps, mugging: Mugging) -> dict[Result, int]:
    """The ways to each result, over every roll of `hit_dice`."""
    outcomes, first = _outcomes(mugging), mugging.ruleset.first
    key = steps.first, outcomes, mugging.zero_hp, mugging.dead_at, *map(mugging.attempt.value, steps.facts)
    if not (counts := _shared_total(hit_dice, *key)):
        if halves := _halves(steps, mugging, hit_dice):
            counts += _ways_in_halves(hit_dice, halves, mugging, outcomes)
        else:
            counts += _ways_one_by_one(hit_dice, steps.first, mugging, outcomes, _shared_table(*key))

    # An attack that does not read the hit points is left out of those, and counted here.
    misses = 0
    if isinstance(first, Attack) and first is not steps.first:
        misses = D20.ways_below(first.split(mugging, mugging.unhurt))
    ways = {result: (D20.outcomes - misses) * count for result, count in zip(_NO_WAYS, counts, strict=True)}
    ways["miss"] += misses * hit_dice.outcomes * outcomes
    return ways


def _ways_one_by_one(
    hit_dice: Dice, first: Place, mugging: Mugging, outcomes: int, known: dict[int, tuple[int, ...]]
) -> list[int]:
    """The ways to each result, found by following every damage total at every number of hit points."""
    for hp in set(hit_dice.possible_hit_points).difference(known):
        known[hp] = tuple(_ways(mugging, first, unhurt(hp), outcomes).values())
    columns = zip(*map(known.__getitem__, hit_dice.possible_hit_points), strict=True)
    weights = [weight for _, weight in hit_dice.ways]
    return [sum(map(mul, weights, column)) for column in columns]


def _halves(steps: HpSteps, mugging: Mugging, hit_dice: Dice) -> Halves | None:
    """The halves of `steps`, if they have any and those are quicker than the cache of whole results."""
    if steps.halves is None or steps.is_rarely_shared:
        return steps.halves
    dice = mugging.precomputed[steps.halves.damage.roll.dice]
    wounds = (dice.high - dice.low + 1) * (hit_dice.high - hit_dice.low + 1)
    return steps.halves if wounds > _FEW_WOUNDS else None


def _blows(mugging: Mugging, halves: Halves) -> list[Wound]:
    """The wound from each damage roll. The first half never reads its hit points."""
    dice = mugging.precomputed[halves.damage.roll.dice]
    return [wound for _, wound in halves.damage.strike(mugging, unhurt(1), range(dice.low, dice.high + 1))]


def _ways_in_halves(hit_dice: Dice, halves: Halves, mugging: Mugging, outcomes: int) -> list[int]:
    """The ways to each result, following each half only once for each value that it reads.

    For 20d20 damage against 20d20 hit points, that is 381 blows and then 761 numbers of hit points left,
    where `_ways_one_by_one` would follow 145,161 pairs.
    """
    dice = mugging.precomputed[halves.damage.roll.dice]
    by_real: defaultdict[tuple[Place, int], int] = defaultdict(int)
    for wound, (_, weight) in zip(_blows(mugging, halves), dice.ways, strict=True):
        reached: dict[Any, int] = dict.fromkeys(("knocked_out", *halves.second), 0)
        _follow(mugging, halves.damage.then, wound, outcomes // dice.outcomes * weight, reached)
        for place, count in reached.items():
            if count:
                by_real[place, wound[REAL_DAMAGE]] += count

    hit_points = [(hit_dice.hit_points(roll), weight) for roll, weight in hit_dice.ways]
    by_left: defaultdict[Place, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    for (place, real), count in by_real.items():
        counts = by_left[place]
        for hp, weight in hit_points:
            counts[hp - real] += count * weight

    ways = _NO_WAYS.copy()
    for place, counts in by_left.items():
        for left, count in counts.items():
            ending = mugging.at_zero(left) if left <= 0 else None
            _follow(mugging, ending or place, (1, 0, 0, left), count, ways)
    return list(ways.values())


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


def _follow(mugging: Mugging, place: Any, wound: Wound, count: int, ways: dict[Any, int]) -> None:
    """Share out the `count` outcomes that reach `place` among the keys of `ways`: results, or later steps."""
    while place not in ways:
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
