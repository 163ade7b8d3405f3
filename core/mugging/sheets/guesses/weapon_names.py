"""What a weapon's name says of it."""

import re
from functools import cache, lru_cache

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


@cache
def _nouns() -> dict[str, Likeness]:
    return {noun: likeness for likeness, listed in _NAMES.items() for noun in listed.split(", ")}


@lru_cache(maxsize=1)  # Several facts of one weapon ask in turn.
def _likeness(name: str) -> Likeness | None:
    nouns = _nouns()
    parts = names.parts(name, nouns)
    for part in parts:
        if span := names.last_noun(part, nouns):
            others = (word for each in parts for word in each)
            return nouns[names.most_exact(" ".join(part[slice(*span)]), others, nouns)]
    return None


def kind(name: str) -> tables.Kind | None:
    """The kind of weapon that `name` suggests."""
    likeness = _likeness(names.plain(name))
    return likeness[0] if likeness else None


def row(name: str) -> tables.WeaponRow | None:
    """The weapon in the table that `name` is most like."""
    likeness = _likeness(names.plain(name))
    return tables.WEAPONS[likeness[1]] if likeness and likeness[1] else None


def plus(name: str) -> int | None:
    """The magic in a name such as `Mace +1`."""
    match = _PLUS.search(names.plain(name))
    return int(match[1] or match[2]) if match else None
