"""Reads a monster's hit dice as people write them."""

import re
from contextlib import suppress

from mugging.adnd.dice import Dice, tidy_dice
from mugging.errors import MuggingError
from mugging.parsing.text import as_text

_MOST_READ = 100
_ABBREVIATIONS = {"tw": "hd", "dv": "hd", "tp": "hp", "pv": "hp"}
"""Hit dice and hit points, in German and Portuguese."""

_HIT_DICE = re.compile(r"(\d+)(?: ?d ?(\d+))?(?: ?([+-]) ?\d+)?")
_IN_HIT_POINTS = re.compile(r"(?:\d+ ?(?:d|-(?! ?1\D)) ?)?(\d+) ?(?:hps?|hit points?)\b")
_PART_OF_A_DIE = re.compile(r"1 ?[/\u2044] ?\d|0?[.,]\d|<")
_SUM, _HP = r"[\dd][\dd +-]*?", r" ?(?:hps?|hit points?)"
_HIT_POINTS_ALONE = re.compile(rf"(?:[^(]*\( ?)?({_SUM}){_HP} ?\)?")
"""As in `1d4 hp`, or in `8 (40 hp)`."""

_COUNT_OF_DICE = re.compile(rf"(\d+)(?: ?hd)?(?: ?\+ ?({_SUM})|( ?- ?1))?(?: ?hd|(?(2){_HP}|(?(3){_HP})))?")
"""As in `4`, `1-1` or `10 + 1d4hp`, where `hp` is only about what is added."""

_PARTS_OF_A_DIE = {
    **dict.fromkeys(("1/2", "1\u20442", "0.5", "0,5", ".5"), "1d4"),
    **dict.fromkeys(("1/4", "1\u20444", "0.25", "0,25", ".25"), "1d2"),
}
_POINT_ZERO = re.compile(r"(?<=\d)\.0+(?!\d)")


def level_of(hit_dice: object) -> object:
    """The level of a monster with hit dice such as `4+1` or `2d8`. Less than one whole d8 is level 0.

    An unreadable value is returned unchanged, so that the GM can be shown it.
    """
    text = _text(hit_dice)
    if _PART_OF_A_DIE.match(text):
        return 0
    if points := _IN_HIT_POINTS.match(text):
        return 0 if int(points[1]) < 8 else hit_dice
    match = _HIT_DICE.match(text)
    if match is None:
        return hit_dice
    count, faces, sign = int(match[1]), int(match[2] or 8), match[3]
    return 0 if count == 1 and (faces < 8 or sign == "-") else count


def dice_of(hit_dice: object) -> Dice | None:
    """The dice for a monster's hit points: `4+1` is 4d8+1, and `1/2` is 1d4. None if that is not clear."""
    with suppress(MuggingError):
        if dice := _parse(_text(hit_dice).replace("*", "").strip()):
            return dice if dice.high + dice.flat > 0 else None
    return None


def _parse(text: str) -> Dice | None:
    if counted := _COUNT_OF_DICE.fullmatch(text):
        # What is added may be a range, as in `8 + 1-2`.
        added = f"+{Dice.parse(counted[2])}" if counted[2] else counted[3] or ""
        return Dice.parse(f"{counted[1]}d8{added}")
    if points := _HIT_POINTS_ALONE.fullmatch(text):
        return Dice.parse(points[1])
    text = _PARTS_OF_A_DIE.get(text, text)
    return Dice.parse(text) if "d" in text else None  # `3-5` is a choice of hit dice.


def _text(hit_dice: object) -> str:
    text = tidy_dice(as_text(hit_dice)[:_MOST_READ])
    text = re.sub(r"[a-z]+", lambda word: _ABBREVIATIONS.get(word[0], word[0]), text)
    return re.sub(r"^d", "1d", _POINT_ZERO.sub("", text))
