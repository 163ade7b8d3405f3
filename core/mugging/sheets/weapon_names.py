"""What a weapon's name says of it. The words are in `languages/`."""

import re

from mugging.adnd import tables
from mugging.sheets import names
from mugging.sheets.languages import meanings

_KINDS: dict[str, tables.Kind] = {name: row.kind for name, row in tables.WEAPONS.items()}
_KINDS |= {"morning star": "blunt", "unfit": "other"}
_WEAPONS = frozenset(_KINDS)
_ATTACKS = _WEAPONS | {"natural attack"}
_PLUS = re.compile(r"(?<![\d])\+ ?(\d)\b|(?<![\w-])(-\d)\b")
_OR = re.compile(" or |/")


def _likeness(name: str) -> str:
    """The key of `_KINDS` that `name` is most like. Empty if there is none."""
    return min(meanings.of_main_noun(names.plain(name), _WEAPONS) & _WEAPONS, default="")


def is_natural(name: str) -> bool | None:
    """Whether `name` is an attack with the body, or a weapon that someone made.

    None if it does not say, or if it offers a choice that may be either, as `weapon or fist` does.
    """
    whole = names.plain(name)
    as_a_whole = _is_natural(whole)
    choices = {_is_natural(choice.strip()) for choice in _OR.split(whole)}
    return None if True in choices and len(choices) > 1 else as_a_whole


def _is_natural(name: str) -> bool | None:
    meant = meanings.of_main_noun(name, _ATTACKS)
    return None if not meant or "natural or made" in meant else "natural attack" in meant


def kind(name: str) -> tables.Kind | None:
    """The kind of weapon that `name` suggests."""
    return _KINDS.get(_likeness(name))


def row(name: str) -> tables.WeaponRow | None:
    """The weapon in the table that `name` is most like."""
    return tables.WEAPONS.get(_likeness(name))


def plus(name: str) -> int | None:
    """The magic in a name such as `Mace +1`."""
    match = _PLUS.search(names.plain(name))
    return int(match[1] or match[2]) if match else None
