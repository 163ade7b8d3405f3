"""Reads class names and levels as people write them on a sheet."""

import re
from collections.abc import Mapping

from mugging.parsing.text import fold
from mugging.sheets.editions import SECOND_EDITION
from mugging.sheets.facts import Facts
from mugging.sheets.guesses import clues
from mugging.sheets.languages.meanings import mentions, of_whole
from mugging.sheets.names import plain
from mugging.sheets.sheet import Sheet, as_number

_IN_THE_TABLES = frozenset({*SECOND_EDITION, "dwarf", "elf", "halfling"})


def from_text(classes: object, level: object) -> dict[str, int | None]:
    """The level of each class, from `Thief` and `5`, `Fighter/Thief` and `4/5`, or `Fighter 4 / Thief 5`."""
    if not isinstance(classes, str):
        return {}
    names = [name.strip() for name in re.split(r"[/,&+]", plain(classes)) if name.strip()]
    numbers = [as_number(part) for part in plain(level).split("/")]
    if len(numbers) != len(names):
        numbers = [as_number(level)] * len(names)
    written = [re.search(r"\d+", name) if len(names) > 1 else None for name in names]
    return {
        name: int(own[0]) if own else number
        for name, own, number in zip(names, written, numbers, strict=True)
    }


def hit_dice_from(count: object, die: str, bonus: int | None) -> object:
    """Hit dice that are stored as a `count`, a `die` such as `d8`, and a `bonus`."""
    return count if as_number(count) is None else f"{count}{die}{bonus or 0:+}"


def highest(levels: Mapping[str, int | None]) -> int | None:
    """The highest level of any class, or None if there is none."""
    return max((level for level in levels.values() if level is not None), default=None)


def in_english(class_name: str) -> str:
    """A class's name as the class tables have it: `Kämpfer` is `fighter`, and `Magic-User` is `magicuser`."""
    name = plain(class_name)
    return min(of_whole(name) & _IN_THE_TABLES, default=fold(name))


def known(levels: Mapping[str, int | None]) -> dict[str, int]:
    """The levels, keyed as the class tables are. Empty if any level is unknown."""
    found = {in_english(name): level for name, level in levels.items() if level}
    return found if len(found) == len(levels) else {}


def is_thief(class_name: str) -> bool:
    """Whether a class is the thief, in any of the common languages."""
    return mentions(plain(class_name), "thief")


def offer_thief_level(facts: Facts, levels: Mapping[str, int | None]) -> None:
    """Offer the level of the thief among a character's classes, or 0. With no class, it is missing."""
    if thieves := {name: level for name, level in levels.items() if is_thief(name)}:
        facts.require("thief_level", highest(thieves))
    akin = {name: level for name, level in levels.items() if mentions(plain(name), "like a thief")}
    facts.assume("thief_level", highest(akin), note="name")
    facts.require("thief_level", 0 if levels and not akin else None)


def guess_thief_level(facts: Facts, sheet: Sheet, level: object) -> None:
    """Guess a monster's thief level: its own `level` if it is named like a thief or can backstab, or 0."""
    name = plain(sheet.name)
    own = max(as_number(level) or 1, 1)
    if mentions(name, "thief") or mentions(name, "like a thief"):
        facts.assume("thief_level", own, note="name")
    elif abilities := clues.backstabs(sheet):
        facts.assume("thief_level", own, note="item", items=abilities)
    facts.assume("thief_level", 0, note="no_class")
