"""The AD&D 2nd edition tables that the rule sets use."""

from typing import Literal, NamedTuple

Size = Literal["T", "S", "M", "L", "H", "G"]
Kind = Literal["blunt", "sap", "hilt", "other"]

SIZE_WORDS: dict[Size, str] = {
    "T": "tiny",
    "S": "small",
    "M": "medium",
    "L": "large",
    "H": "huge",
    "G": "gargantuan",
}
SIZE_CLASS: dict[str, int] = {size: number for number, size in enumerate(SIZE_WORDS)}


def classes_larger(size: str, than: str) -> int:
    """How many size classes larger `size` is than `than`. Negative if it is smaller."""
    return SIZE_CLASS[size] - SIZE_CLASS[than]


def can_reach_head(thief_size: str, victim_size: str) -> bool:
    """Whether a thief can reach the victim's head with nothing to stand on."""
    return classes_larger(victim_size, thief_size) <= 1


class Adjustments(NamedTuple):
    """What Strength adds to hit and to damage."""

    hit: int
    damage: int


# fmt: off
_SCORES = {
    1: (-5, -4), 2: (-3, -2), 3: (-3, -1), 4: (-2, -1), 5: (-2, -1), 6: (-1, 0), 7: (-1, 0),
    **dict.fromkeys(range(8, 16), (0, 0)),
    16: (0, 1), 17: (1, 1), 18: (1, 2), 19: (3, 7), 20: (3, 8), 21: (4, 9), 22: (4, 10),
    23: (5, 11), 24: (6, 12), 25: (7, 14),
}
_PERCENTILES = {
    range(1, 51): (1, 3), range(51, 76): (2, 3), range(76, 91): (2, 4), range(91, 100): (2, 5),
    range(0, 1): (3, 6),
}
# fmt: on

STRENGTH: dict[int | str, Adjustments] = {
    **{score: Adjustments(*row) for score, row in _SCORES.items()},
    **{f"18/{percent:02}": Adjustments(*row) for span, row in _PERCENTILES.items() for percent in span},
}
"""By score, or by exceptional Strength written as `18/76` or `18/00`."""


def strength_score(strength: int | str) -> int:
    """A key of `STRENGTH` as a plain score. Exceptional Strength is 18."""
    return 18 if isinstance(strength, str) else strength


def backstab_multiplier(thief_level: int) -> int:
    """A thief's multiplier: ×2 at levels 1 to 4, rising every four levels to ×5. ×1 at level 0."""
    return min((thief_level + 7) // 4, 5)


def thief_thac0(thief_level: int) -> int:
    """A thief's THAC0: 20 at levels 0 to 2, and one better every two levels."""
    return 20 - max(thief_level - 1, 0) // 2


_HIGH_SHOCK = {14: 88, 15: 90, 16: 95, 17: 97, 25: 100}


def system_shock(constitution: int) -> int:
    """The percentage chance to survive system shock, for a Constitution of 1 to 25."""
    return 20 + 5 * constitution if constitution <= 13 else _HIGH_SHOCK.get(constitution, 99)


_WARRIOR_PARALYSIS = (16, 14, 13, 11, 10, 8, 7, 5, 4, 3)
_WARRIOR_PETRIFICATION = (17, 15, 14, 12, 11, 9, 8, 6, 5, 4)


def _warrior_column(level: int) -> int:
    return min((level + 1) // 2, 9)


def save_paralysis(level: int) -> int:
    """A warrior's save against paralysis."""
    return _WARRIOR_PARALYSIS[_warrior_column(level)]


def save_petrification(level: int) -> int:
    """A warrior's save against petrification."""
    return _WARRIOR_PETRIFICATION[_warrior_column(level)]


class WeaponRow(NamedTuple):
    """A weapon's kind, and its damage against small or medium and against large victims."""

    kind: Kind
    damage: str
    damage_large: str


WEAPONS = {
    "sap": WeaponRow("sap", "1d2", "1d2"),
    "blackjack": WeaponRow("sap", "1d2", "1d2"),
    "club": WeaponRow("blunt", "1d6", "1d3"),
    "quarterstaff": WeaponRow("blunt", "1d6", "1d6"),
    "footman's mace": WeaponRow("blunt", "1d6+1", "1d6"),
    "horseman's mace": WeaponRow("blunt", "1d6", "1d4"),
    "footman's flail": WeaponRow("blunt", "1d6+1", "2d4"),
    "warhammer": WeaponRow("blunt", "1d4+1", "1d4"),
    "knife": WeaponRow("hilt", "1d3", "1d2"),
    "dagger": WeaponRow("hilt", "1d4", "1d3"),
    "short sword": WeaponRow("hilt", "1d6", "1d8"),
    "long sword": WeaponRow("hilt", "1d8", "1d12"),
    "broad sword": WeaponRow("hilt", "2d4", "1d6+1"),
}
