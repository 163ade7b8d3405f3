"""Guesses a creature's size, in the systems that do not store one."""

from itertools import islice

from mugging.adnd.tables import Size
from mugging.sheets.guesses.creatures import SIZES, Creature, size_up
from mugging.sheets.guesses.descriptions import Description

_MOST_FEET: dict[Size, int] = {"T": 2, "S": 4, "M": 7, "L": 12, "H": 25}
_MOST_HIT_DICE: dict[Size, int] = {"T": 0, "S": 1, "M": 3, "L": 9, "H": 18}
_OUTGROWN_AT: dict[Size, int] = {"T": 3, "S": 4, "M": 6, "L": 13}
"""With this many hit dice, an everyday animal is larger than its listed size."""
_MOST_MEASURES = 12
_ROUNDING = 1.1
"""A stated 4 feet may be a little more, so it fits a dwarf as well as a goblin."""


def _band(most: dict[Size, int], number: float) -> Size:
    return next((size for size, limit in most.items() if number <= limit), "G")


def by_token(width: float | None) -> Size | None:
    """The size of a token 2 or more spaces wide. Compendiums leave even giants at a width of 1."""
    return None if width is None or width < 2 else _band({"L": 2, "H": 3}, width)


def by_hit_dice(hit_dice: int | None) -> Size | None:
    """The size of an animal with so many hit dice."""
    return None if hit_dice is None else _band(_MOST_HIT_DICE, hit_dice)


def by_sort(creature: Creature, hit_dice: int | None) -> Size:
    """The size of this sort of creature, at these hit dice."""
    if creature.at_least and (by_dice := by_hit_dice(hit_dice)):
        return max(by_dice, creature.at_least, key=SIZES.index)
    if creature.grows and hit_dice and hit_dice >= _OUTGROWN_AT.get(creature.size, hit_dice + 1):
        return _band(_MOST_HIT_DICE, hit_dice)
    if creature.hit_dice is None or hit_dice is None:
        return creature.size
    return size_up(creature.size, (hit_dice >= 2 * creature.hit_dice) - (2 * hit_dice <= creature.hit_dice))


def by_description(description: Description, expected: Size | None) -> Size | None:
    """The size that a description states or implies. If it gives several, `expected` is preferred."""
    if description.stated_size:
        return description.stated_size
    measures = list(islice(description.measures(expected), _MOST_MEASURES))
    if any(expected in (_band(_MOST_FEET, feet), _band(_MOST_FEET, feet * _ROUNDING)) for feet in measures):
        return expected
    if measures:
        return _band(_MOST_FEET, measures[0])
    compared = list(islice(description.comparisons(), _MOST_MEASURES))
    return expected if expected in compared else next(iter(compared), None)
