"""The kinds of value that a scenario holds, each read as people type it."""

import re
from contextlib import suppress
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from mugging.adnd import tables
from mugging.adnd.dice import Dice, tidy_dice
from mugging.errors import MuggingError, quoted
from mugging.parsing.text import MAX_TEXT, Words, tidy, whole, yes_or_no

ZeroHp = Literal["dead", "deaths_door", "con_check", "spare"]
"""What becomes of a victim whom a blow leaves at 0 hit points or fewer."""

ZeroHpChoice = Literal[ZeroHp, "game_system"]
"""The GM's choice: one rule for everyone, or the game system's own rule even if it kills."""

DEAD_AT = -10
"""The hit points at which the dying die, unless the game system or the GM says otherwise."""

MAX_HP = 1_000_000
MAX_ROLLS = 100

_LIKE_DICE = re.compile(r"(?<![a-z])d ?\d|\d ?- ?\d")
_HIT_DICE_WITH_NO_DIE = re.compile(r"\d+ ?(\+ ?\d+|- ?1|hd)|1 ?/ ?[24]")
_EXCEPTIONAL = re.compile(r"18 ?(?:/ ?(\d{1,3}) ?%?|\( ?(\d{1,3}) ?%? ?\))")

SIZES: Words[tables.Size] = Words(
    {size: size for size in tables.SIZE_WORDS} | {word: size for size, word in tables.SIZE_WORDS.items()}
)
KINDS = Words.of(get_args(tables.Kind))
WEAPONS = Words(tables.WEAPONS)
_ZERO_HP = Words.of(get_args(ZeroHp))
_ZERO_HP_CHOICES = Words.of(get_args(ZeroHpChoice))


def read_strength(value: object) -> int | str:
    """A score of 1 to 25, or exceptional Strength in the form `18/76`."""
    if (type(value) is int or type(value) is str) and value in tables.STRENGTH:
        return value
    if match := _EXCEPTIONAL.fullmatch(tidy(value)):
        digits = match[1] or match[2]
        # `18/0` could mean no percentile at all, or the best one.
        if digits == "00" or 1 <= int(digits) <= 100:
            return f"18/{int(digits) % 100:02}"
    elif re.fullmatch(r"\d+(\.0)?", tidy(value)) and whole(value) in tables.STRENGTH:
        return whole(value)
    elif match := re.fullmatch(r"18[.,](\d\d)", tidy(value)):
        raise MuggingError("strength_decimal", value=quoted(value), exceptional=f"18/{match[1]}")
    raise MuggingError("strength", value=quoted(value))


def _read_percent(value: object) -> int:
    return whole(tidy(value).removesuffix("%") if isinstance(value, str) else value)


def _read_hit_points(value: object) -> int | Dice:
    if isinstance(value, str) and _HIT_DICE_WITH_NO_DIE.fullmatch(tidy(value)):
        raise MuggingError("hit_dice", value=quoted(value))
    if isinstance(value, Dice) or (isinstance(value, str) and _LIKE_DICE.search(tidy_dice(value))):
        return Dice.parse(value)
    points = whole(value)
    if abs(points) > MAX_HP:
        code, limit = ("too_high", MAX_HP) if points > 0 else ("too_low", -MAX_HP)
        raise MuggingError(code, value=quoted(value), limit=limit)
    return points


def _read_level_or_hit_dice(value: object) -> int:
    with suppress(MuggingError):
        return whole(value)
    # Imported late, as compiling its patterns would slow every start.
    from mugging.adnd.hit_dice import dice_of, level_of

    return whole(level_of(value) if isinstance(value, str) and dice_of(value) else value)


def _read_version(value: object) -> int:
    if whole(value) != 1:
        raise MuggingError("scenario_version", value=quoted(value))
    return 1


_WHOLE = BeforeValidator(whole)

Whole = Annotated[int, _WHOLE]
Modifier = Annotated[int, Field(ge=-100, le=100), _WHOLE]
Bonus = Annotated[int, Field(ge=0, le=100), _WHOLE]
Multiplier = Annotated[int, Field(ge=1, le=100), _WHOLE]
Level = Bonus
LevelOrHitDice = Annotated[int, Field(ge=0, le=100), BeforeValidator(_read_level_or_hit_dice)]
Percent = Annotated[int, Field(ge=0, le=100), BeforeValidator(_read_percent)]
ArmorClass = Annotated[int, Field(ge=-30, le=30), _WHOLE]
Constitution = Annotated[int, Field(ge=1, le=25), _WHOLE]
HitPoints = Annotated[int, Field(ge=-MAX_HP, le=MAX_HP), _WHOLE]
TemporaryDamage = Annotated[int, Field(ge=0, le=MAX_HP), _WHOLE]
HealsEvery = Annotated[int, Field(ge=1, le=100_000), _WHOLE]
DeathLine = Annotated[int, Field(ge=-MAX_HP, le=0), _WHOLE]

FormatVersion = Annotated[Literal[1], BeforeValidator(_read_version), Field(exclude=True)]
YesOrNo = Annotated[bool, BeforeValidator(yes_or_no)]
Name = Annotated[str, Field(max_length=MAX_TEXT, coerce_numbers_to_str=True)]
Size = Annotated[tables.Size, BeforeValidator(SIZES.read)]
Kind = Annotated[tables.Kind, BeforeValidator(KINDS.read)]
ZeroHpRule = Annotated[ZeroHp, BeforeValidator(_ZERO_HP.read)]
ZeroHpOption = Annotated[ZeroHpChoice, BeforeValidator(_ZERO_HP_CHOICES.read)]
Strength = Annotated[int | str, PlainValidator(read_strength, int | str)]
Formula = Annotated[Dice, PlainValidator(Dice.parse, str | int), PlainSerializer(str, str)]
HitPointsOrDice = Annotated[
    int | Dice,
    PlainValidator(_read_hit_points, HitPoints | str),
    PlainSerializer(lambda hp: hp if isinstance(hp, int) else str(hp), int | str),
]
