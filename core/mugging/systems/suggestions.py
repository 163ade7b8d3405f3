"""Guesses from names, items and stat-block text, for what systems do not store. All are marked assumed."""

import re
from html import unescape

from mugging import tables
from mugging.systems.base import System
from mugging.systems.facts import Facts
from mugging.systems.sheet import Item, Sheet
from mugging.typed import MAX_TEXT, tidy

MAX_LORE = 5000
"""A stat block says what a creature wears near its start."""


def plain(value: object) -> str:
    """The start of `value` as lower-case text with plain dashes and spaces."""
    return tidy(str(value)[:MAX_TEXT])[:MAX_TEXT]


def words(pattern: str) -> re.Pattern[str]:
    """Finds any of the alternatives in `pattern` as a whole word, singular or plural."""
    return re.compile(rf"\b(?:{pattern})s?\b")


# The first that matches wins. Each has its kind, and the table's weapon that is most like it.
_WEAPONS: tuple[tuple[re.Pattern[str], tables.Kind, str | None], ...] = (
    (words(r"sap|black[ -]?jack|cosh|sandbag|slung ?shot"), "sap", "sap"),
    (words(r"\w*bow|sling|dart|arrow|bolt|blowgun|whip|net|lasso|garrott?e"), "other", None),
    (words(r"unarmed|fist|punch|bite|claw|\w*axe?|spear|javelin|lance|pike|halberd|trident"), "other", None),
    (words(r"horseman.?s mace|mace, horseman"), "blunt", "horseman's mace"),
    (words(r"mace"), "blunt", "footman's mace"),
    (words(r"flail"), "blunt", "footman's flail"),
    (words(r"\w*hammer|maul|mallet"), "blunt", "warhammer"),
    (words(r"\w*staff"), "blunt", "quarterstaff"),
    (words(r"\w*club|cudgel|truncheon|baton|bludgeon|shillelagh|belaying pin"), "blunt", "club"),
    (words(r"knife"), "hilt", "knife"),
    (words(r"dagger|dirk|stiletto|poniard"), "hilt", "dagger"),
    (words(r"short ?sword|sword, short"), "hilt", "short sword"),
    (words(r"broad ?sword|sword, broad"), "hilt", "broad sword"),
    (words(r"\w*sword|scimitar|rapier|sabre|saber|cutlass|falchion|katana"), "hilt", "long sword"),
)
_PLUS = re.compile(r"(?<![\d])\+ ?(\d)\b|(?<![\w-])(-\d)\b")

_HELMET = words(r"(?:great)?helm|helmet|bas[c]?inet|sallet|armet|barbute|morion|coif|kettle hat")
_SHIELD = words("shield|buckler")
_ARMOR = words(r"armou?r|(?:chain|plate|ring|scale)? ?mail|breastplate|cuirass|brigandine")
_PROTECTION = words(r"(?:ring|cloak) of protection")
_BACKSTAB = words(r"back[ -]?stab|sneak attack")
_NOT_GEAR = frozenset(
    {"ability", "background", "class", "feat", "feature", "proficiency", "race", "skill", "spell", "weapon"}
)
_NOT_WORN = words("scroll|potion|wand|tome|book")
# A description also tells of leaders, and of what the creature does not wear.
_NOT_THIS_ONE = words(r"chief\w*|king|captain|leader|one out of every|no|not|never|cannot|natural armou?r")

_SIZES: dict[tables.Size, re.Pattern[str]] = {
    "T": words("tiny|pixie|sprite|brownie|leprechaun|imp|quasit"),
    "S": words("halfling|hobbit|gnome|goblin|kobold|child"),
    "L": words("ogre|troll|minotaur|bugbear|gnoll|centaur|owlbear|horse|bear"),
    "H": re.compile(r"\b(?:giant(?! \w)|ettin|cyclops|titan|treant)\b"),
}
_HEIGHT = re.compile(
    r"(?<![\d.])(\d{1,2})(?:(?: to |-)[\d/\u2044]+|\.\d|1\u20442)? ?(?:['’\u2032]|feet|foot|ft\.?)[ -]tall"
)
_TALLEST: dict[tables.Size, int] = {"T": 1, "S": 4, "M": 7, "L": 12, "H": 25, "G": 99}
_TOUGH = words(
    r"ogre|troll|giant|minotaur|ettin|dragon|golem|gargoyle|ghoul|zombie|skeleton|were\w+|pixie|sprite"
    r"|wolf|bear|dog|horse|rat|spider|snake|lizard ?\w*|troglodyte"
)
_NATURAL_WEAPON = words("bite|claw|talon|gore|sting|tentacle")


def weapon_kind(name: str) -> tables.Kind | None:
    """The kind of weapon that `name` suggests."""
    return next((kind for pattern, kind, _ in _WEAPONS if pattern.search(plain(name))), None)


def weapon_row(name: str) -> tables.WeaponRow | None:
    """The weapon in the table that `name` is most like."""
    like = next((like for pattern, _, like in _WEAPONS if pattern.search(plain(name))), None)
    return tables.WEAPONS[like] if like else None


def plus(name: str) -> int | None:
    """The magic in a name such as `Mace +1`."""
    match = _PLUS.search(plain(name))
    return int(match[1] or match[2]) if match else None


def is_helmet(item: Item) -> bool:
    """Whether `item` is named like a helmet."""
    return bool(_HELMET.search(plain(item.name)))


def is_shield(item: Item) -> bool:
    """Whether `item` is named like a shield."""
    return bool(_SHIELD.search(plain(item.name)))


def backstabs(sheet: Sheet) -> bool:
    """Whether `sheet` has an ability named like the backstab."""
    return any(_BACKSTAB.search(plain(item.name)) for item in sheet.items)


class Clues:
    """What one actor's names, gear and description suggest. Each method offers only what it has a clue to."""

    def __init__(self, system: System, sheet: Sheet) -> None:
        self._sheet = sheet
        self._gear = [
            item
            for item in sheet.items
            if item.type not in _NOT_GEAR and system.in_use(sheet, item)
            if not _NOT_WORN.search(plain(item.name))
        ]
        races = [item.name for item in sheet.items_of("race")]
        races += [sheet.text(path) or "" for path in system.race_paths]
        # A character's name and life story say nothing of their build or of what they wear today.
        self._kin = " / ".join(
            plain(name) for name in (races if sheet.is_character else [sheet.name, *races])
        )
        lore = "" if sheet.is_character else " ".join(sheet.text(path) or "" for path in system.lore_paths)
        text = unescape(re.sub(r"<[^<>]*>", " ", lore[:MAX_LORE].replace("</p>", ".")))
        self.lore = " ".join(text.casefold().replace("–", "-").split())
        self._own_lore = ".".join(
            line for line in re.split("[.;]", self.lore) if not _NOT_THIS_ONE.search(line)
        )

    def size(self, facts: Facts) -> None:
        """From a height in the description, or else the creature's kind."""
        if height := _HEIGHT.search(self.lore):
            size = next(size for size, tallest in _TALLEST.items() if int(height[1]) <= tallest)
            facts.assume("size", size, note="text")
        named = next((size for size, kin in _SIZES.items() if kin.search(self._kin)), None)
        facts.assume("size", named, note="name")

    def helmet(self, facts: Facts) -> None:
        """From an item in use, or the description."""
        helmets = [item.name for item in self._gear if is_helmet(item)]
        facts.assume("helmet", bool(helmets) or None, note="item", items=helmets)
        facts.assume("helmet", bool(_HELMET.search(self._own_lore)) or None, note="text")

    def shield(self, facts: Facts) -> None:
        """One point, and any magic in its name."""
        shields = (1 + (plus(item.name) or 0) for item in self._gear if is_shield(item))
        facts.assume("shield", max(shields, default=None), note="item")
        facts.assume("shield", 1 if _SHIELD.search(self._own_lore) else None, note="text")

    def protection(self, facts: Facts) -> None:
        """From the best ring or cloak of protection."""
        wards = (plus(item.name) or 1 for item in self._gear if _PROTECTION.search(plain(item.name)))
        facts.assume("protection", max(wards, default=None), note="item")

    def armor_worn(self, facts: Facts) -> None:
        """Worn if there is armour among the gear or in the description; natural for beasts and giants."""
        body = [item for item in self._gear if not is_shield(item) and not is_helmet(item)]
        if any(item.type == "armor" or _ARMOR.search(plain(item.name)) for item in body):
            facts.assume("armor_worn", True, note="item")
        if _ARMOR.search(self._own_lore.replace("armor class", "").replace("armour class", "")):
            facts.assume("armor_worn", True, note="text")
        attacks = (plain(item.name) for item in self._sheet.items_of("weapon"))
        if _TOUGH.search(self._kin) or any(map(_NATURAL_WEAPON.search, attacks)):
            facts.assume("armor_worn", False, note="name")
