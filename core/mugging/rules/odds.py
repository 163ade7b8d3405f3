"""Exact odds: counts the ways in which the dice can lead to each result."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from mugging.adnd.dice import D20
from mugging.rules.outcome import Result
from mugging.rules.ruleset import CONSTITUTION, RuleSet

_NO_BLOW = ((0, 1),)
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


def count_odds(rules: RuleSet) -> Odds:
    """The exact chance of every result under `rules`."""
    blocked_by = rules.blocked_by()
    if "already_down" in blocked_by:
        return Odds(None, blocked_by)

    hits = rules.hitting_faces()
    ways, outcomes = _after_a_hit(rules, rules.attempt.victim.hp)
    chances: dict[Result, Fraction] = {"miss": _chance(D20.outcomes - hits, D20.outcomes)}
    for result, count in ways.items():
        chances[result] = _chance(hits * count, outcomes * D20.outcomes)
    return Odds(chances, blocked_by)


def knockout_curve(rules: RuleSet, hit_points: range) -> list[float]:
    """The chance of a knockout if the victim were awake, with each of `hit_points` (all above 0)."""
    hits = rules.hitting_faces()
    walks = (_after_a_hit(rules, hp) for hp in hit_points)
    return [hits * ways["knocked_out"] / (outcomes * D20.outcomes) for ways, outcomes in walks]


def _after_a_hit(rules: RuleSet, hp: int) -> tuple[dict[Result, int], int]:
    """The number of ways to reach each result after a hit, and their total.

    Every branch counts the outcomes of every die, rolled or not, so that all share one denominator.
    """
    dice, checks = rules.blow_dice, rules.checks
    check_outcomes = prod(check.dice.outcomes for check in checks)
    con_outcomes = CONSTITUTION.dice.outcomes
    ways: dict[Result, int] = {"standing": 0, "knocked_out": 0, "dying": 0, "dead": 0}

    knocked_out = 0
    blow, hp_left = 0, hp
    for roll, weight in dice.ways if dice else _NO_BLOW:
        if dice:
            blow = rules.blow(roll + dice.flat)
            hp_left = hp - rules.real_damage(blow)
            if hp_left <= 0 and (result := rules.at_zero(hp_left)):
                ways[result] += weight * check_outcomes * con_outcomes
                continue
        felled = weight
        for index, target in enumerate(rules.targets(blow, hp, hp_left)):
            felled *= checks[index].felling_ways(target)
        knocked_out += felled
        if hp_left <= 0 and dice:
            still_up = weight * check_outcomes - felled
            ways["dying"] += still_up * CONSTITUTION.felling_ways(rules.constitution_target(hp_left))

    ways["knocked_out"] += knocked_out * con_outcomes
    outcomes = (dice.outcomes if dice else 1) * check_outcomes * con_outcomes
    ways["standing"] = outcomes - ways["knocked_out"] - ways["dying"] - ways["dead"]
    return ways, outcomes
