"""Tables that several game systems share, used when a sheet lacks its derived values."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from mugging.adnd import tables

StrengthTable = Callable[[int | str], tuple[int, int]]
"""Gives the adjustments to hit and to damage for a Strength score."""


def banded(rows: Mapping[int, int]) -> Callable[[int], int]:
    """Make a table from `rows`, keyed by the lowest score of each band. Lower scores use the first."""
    return lambda score: rows[max((low for low in rows if low <= score), default=min(rows))]


def strength_table(hit: Callable[[int], int], damage: Callable[[int], int]) -> StrengthTable:
    """A Strength table for a game with no exceptional scores, in which `18/76` counts as 18."""
    return lambda score: (hit(score), damage(score)) if isinstance(score, int) else (hit(18), damage(18))


def from_ascending(number: int | None) -> int | None:
    """Convert an ascending AC to a descending one, or an attack bonus to THAC0. AC 10 stays 10."""
    return None if number is None else 20 - number


def exceptional(score: object, percent: int | None) -> object:
    """Join a Strength score and its percentile, as in `18/76`. The percentile counts only at 18."""
    return f"18/{percent}" if percent and score in (18, "18") else score


basic_modifier = banded({3: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3})
"""An ability score's modifier in Basic D&D and the games based on it."""

defensive_adjustment = banded(
    {1: 5, 3: 4, 4: 3, 5: 2, 6: 1, 7: 0, 15: -1, 16: -2, 17: -3, 18: -4, 21: -5, 24: -6}
)
"""What Dexterity does to AC in AD&D."""


class Progression(NamedTuple):
    """A class's tables of THAC0 and saves by level."""

    thac0: Callable[[int], int]
    save_paralysis: Callable[[int], int]
    save_petrification: Callable[[int], int]


def every(levels: int, *values: int) -> Callable[[int], int]:
    """Make a table by level that moves to the next of `values` every `levels` levels."""
    return banded({1 + band * levels: value for band, value in enumerate(values)})


_WARRIOR = Progression(every(1, *range(20, 0, -1)), tables.save_paralysis, tables.save_petrification)
_PRIEST = Progression(
    every(3, *range(20, 7, -2)), every(3, 10, 9, 7, 6, 5, 4, 2), every(3, 13, 12, 10, 9, 8, 7, 5)
)
_ROGUE = Progression(tables.thief_thac0, every(4, 13, 12, 11, 10, 9, 8), every(4, 12, 11, 10, 9, 8, 7))
_WIZARD = Progression(every(3, *range(20, 13, -1)), every(5, 14, 13, 11, 10, 8), every(5, 13, 11, 9, 7, 5))

SECOND_EDITION = {
    **dict.fromkeys(("fighter", "paladin", "ranger"), _WARRIOR),
    **dict.fromkeys(("cleric", "druid", "priest"), _PRIEST),
    **dict.fromkeys(("thief", "bard", "assassin"), _ROGUE),
    **dict.fromkeys(("mage", "wizard", "magicuser", "illusionist"), _WIZARD),
}


def best(classes: Mapping[str, Progression], levels: Mapping[str, int], column: str) -> int | None:
    """A character's lowest number in `column`, or None if they have no class or one that is not listed."""
    if not levels or not set(levels).issubset(classes):
        return None
    return min(int(getattr(classes[name], column)(level)) for name, level in levels.items())
