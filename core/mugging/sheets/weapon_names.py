"""What a weapon's name says of it."""

import re
from collections.abc import Container

from mugging.adnd import tables
from mugging.sheets import names

Likeness = tuple[tables.Kind, str | None]
"""A kind of weapon, and the weapon in the table that is most like it."""

_NAMES: dict[Likeness, str] = {
    ("sap", "sap"): "sap, blackjack, black jack, cosh, sandbag, slungshot, slung shot",
    ("blunt", "horseman's mace"): "horsemans mace, horseman mace",
    ("blunt", "footman's mace"): "mace, greatmace",
    ("blunt", "footman's flail"): "flail",
    ("blunt", "warhammer"): "hammer, warhammer, greathammer, sledgehammer, maul, mallet",
    ("blunt", "quarterstaff"): "staff, quarterstaff, longstaff, stave",
    ("blunt", "club"): "club, greatclub, warclub, cudgel, truncheon, baton, bludgeon, shillelagh, "
    "belaying pin, axe handle, pick handle",
    ("blunt", None): "morning star, morningstar",
    ("hilt", "knife"): "knife",
    ("hilt", "dagger"): "dagger, dirk, stiletto, poniard, main gauche, tanto",
    ("hilt", "short sword"): "short sword, shortsword, gladius, wakizashi",
    ("hilt", "broad sword"): "broad sword, broadsword",
    ("hilt", "long sword"): "sword, longsword, greatsword, claymore, scimitar, rapier, sabre, saber, "
    "cutlass, falchion, katana, khopesh",
    ("other", None): "bow, longbow, shortbow, crossbow, greatbow, arbalest, arquebus, musket, pistol, sling, "
    "sling staff, slingshot, dart, arrow, bolt, quarrel, blowgun, bola, shuriken, "
    "whip, bullwhip, scourge, net, lasso, garrote, garrotte, "
    "unarmed, fist, punch, kick, bite, claw, talon, sting, gore, tentacle, "
    "ax, axe, battleax, battleaxe, handaxe, greataxe, broadaxe, waraxe, pickaxe, hatchet, pick, "
    "sickle, scythe, "
    "spear, longspear, shortspear, javelin, harpoon, lance, pike, trident, fork, pitchfork, "
    "polearm, pole arm, poleax, poleaxe, halberd, bardiche, bec de corbin, bill, billhook, fauchard, glaive, "
    "guisarme, lucern hammer, lucerne hammer, mancatcher, man catcher, naginata, partisan, ranseur, spetum, "
    "voulge",
}
_PLUS = re.compile(r"(?<![\d])\+ ?(\d)\b|(?<![\w-])(-\d)\b")
_NOUNS = {noun: likeness for likeness, listed in _NAMES.items() for noun in listed.split(", ")}
_NATURAL_NAMES = (
    "unarmed, fist, punch, kick, bite, claw, talon, sting, stinger, gore, tentacle, slam, touch, blow, "
    "breath, gaze, spit, beak, fang, tusk, horn, hoof, hooves, tail, wing, pincer, trample, constriction, hug"
)
_NATURAL = frozenset(_NATURAL_NAMES.split(", "))
_ALL_NOUNS = _NATURAL | _NOUNS.keys()


def _noun(name: str, nouns: Container[str]) -> str | None:
    parts = names.parts(names.plain(name), nouns)
    for part in parts:
        if span := names.last_noun(part, nouns):
            others = (word for each in parts for word in each)
            return names.most_exact(" ".join(part[slice(*span)]), others, nouns)
    return None


def _likeness(name: str) -> Likeness | None:
    return _NOUNS.get(_noun(name, _NOUNS) or "")


def is_natural(name: str) -> bool | None:
    """Whether `name` is an attack with the body, or a weapon that someone made. None if it says neither."""
    noun = _noun(name, _ALL_NOUNS)
    return None if noun is None else noun in _NATURAL


def kind(name: str) -> tables.Kind | None:
    """The kind of weapon that `name` suggests."""
    likeness = _likeness(name)
    return likeness[0] if likeness else None


def row(name: str) -> tables.WeaponRow | None:
    """The weapon in the table that `name` is most like."""
    likeness = _likeness(name)
    return tables.WEAPONS[likeness[1]] if likeness and likeness[1] else None


def plus(name: str) -> int | None:
    """The magic in a name such as `Mace +1`."""
    match = _PLUS.search(names.plain(name))
    return int(match[1] or match[2]) if match else None
