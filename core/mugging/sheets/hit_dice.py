"""Reads a monster's hit dice as people write them."""

import re

from mugging.sheets.names import plain
from mugging.sheets.sheet import as_number

_HIT_DICE = re.compile(r"(\d+)(?: ?d ?(\d+))?(?: ?([+-]) ?\d+)?")
_IN_HIT_POINTS = re.compile(r"(?:\d+ ?[-d] ?)?(\d+) ?(?:hp|hit points?)\b")
_PART_OF_A_DIE = re.compile(r"1 ?[/\u2044] ?\d|0?[.,]\d|<")
_POINT_ZERO = re.compile(r"(?<=\d)\.0+(?!\d)")


def level_of(hit_dice: object) -> object:
    """The level of a monster with hit dice such as `4+1` or `2d8`. Less than one whole d8 is level 0.

    An unreadable value is returned unchanged, so that the GM can be shown it.
    """
    text = re.sub(r"^d", "1d", _POINT_ZERO.sub("", plain(hit_dice)))
    if _PART_OF_A_DIE.match(text):
        return 0
    if points := _IN_HIT_POINTS.match(text):
        return 0 if int(points[1]) < 8 else hit_dice
    match = _HIT_DICE.match(text)
    if match is None:
        return hit_dice
    count, faces, sign = int(match[1]), int(match[2] or 8), match[3]
    return 0 if count == 1 and (faces < 8 or sign == "-") else count


def level_of_parts(count: object, die: str, bonus: int | None) -> object:
    """As `level_of`, for hit dice stored as a `count`, a `die` such as `d8`, and a `bonus`."""
    return level_of(count if as_number(count) is None else f"{count}{die}{bonus or 0:+}")
