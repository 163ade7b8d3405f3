"""Guesses the facts that a game system does not store, from names, items and descriptions."""

import re
from functools import cached_property

from mugging.sheets import weapon_names
from mugging.sheets.facts import Facts
from mugging.sheets.guesses import creatures, sizes
from mugging.sheets.guesses.creatures import Creature
from mugging.sheets.guesses.descriptions import MAX_CHARS, Description
from mugging.sheets.languages.meanings import in_english, is_a, mentions, of_whole
from mugging.sheets.names import words
from mugging.sheets.sheet import Item, Sheet, as_number
from mugging.sheets.system import System

_WEARS = words("wear(?:ing)?|dress(?:es|ed)?|clad|don|equipped|armed")
_TRAITS = ("ability", "feat", "feature")
_NOT_GEAR = frozenset({*_TRAITS, "background", "class", "proficiency", "race", "skill", "spell", "weapon"})
_LIFELESS_TRAIT = re.compile(
    r"(?:undead|construct(?:ed)?|ooze|elemental|plant|swarm)"
    r"(?: (?:nature|traits?|immunit(?:y|ies)|fortitude))?"
)
_MOST_HIT_DICE_OF_A_PERSON = 15
"""An unknown creature with more hit dice than this is taken to be a monster."""


def is_helmet(item: Item) -> bool:
    """Whether `item` is named like a helmet."""
    return is_a(item.plain_name, "helmet")


def is_shield(item: Item) -> bool:
    """Whether `item` is named like a shield."""
    return is_a(item.plain_name, "shield")


def backstabs(sheet: Sheet) -> list[str]:
    """The names of the abilities of `sheet` that are named like the backstab."""
    return [item.name for item in sheet.items if mentions(item.plain_name, "backstab")]


def _is_lifeless_trait(name: str) -> bool:
    return bool(_LIFELESS_TRAIT.fullmatch(name)) or "lifeless" in of_whole(name)


class Clues:
    """Guesses about one actor. Each method offers a fact only if it finds a clue.

    A player character's name and biography are ignored.
    """

    def __init__(self, system: System, sheet: Sheet) -> None:
        self._system = system
        self._sheet = sheet

    @cached_property
    def description(self) -> Description:
        """A monster's description."""
        paths = () if self._sheet.is_character else self._system.lore_paths
        return Description(" ".join((self._sheet.text(path) or "")[:MAX_CHARS] for path in paths))

    @cached_property
    def _gear(self) -> list[Item]:
        return [
            item
            for item in self._sheet.items
            if item.type not in _NOT_GEAR and self._system.in_use(self._sheet, item)
            if not is_a(item.plain_name, "not worn")
            and not self._system.inventory_layout.is_kept_elsewhere(item)
        ]

    @property
    def defences(self) -> list[str]:
        """The names of the gear in use that may improve armour class."""
        return [
            item.name
            for item in self._gear
            if item.type == "armor"
            or any(is_a(item.plain_name, kind) for kind in ("armor", "shield", "protection"))
        ]

    @cached_property
    def _races(self) -> list[str]:
        return [self._sheet.race.name, *(self._sheet.text(path) or "" for path in self._system.race_paths)]

    @cached_property
    def _named(self) -> Creature | None:
        """The creature that its race or its name stands for."""
        said = self._races + ([] if self._sheet.is_character else [self._sheet.name])
        found = [creature for creature in map(creatures.identify, said) if creature]
        # Prefer a specific creature, such as `Halfling` or `Zombie`, to `Guard` or `Human`.
        return next((each for each in found if each != creatures.PERSON), creatures.PERSON if found else None)

    @cached_property
    def _natural_weapons(self) -> list[str]:
        return [
            item.name
            for item in self._sheet.items_of("weapon")
            if mentions(item.plain_name, "beast's attack")
        ]

    @cached_property
    def _has_hide(self) -> bool:
        typed = map(creatures.identify, self._system.creature_types(self._sheet))
        known = self._named or next(filter(None, typed), None) or self.description.creature
        return known is not None and known.kind != "folk"

    def size(self, facts: Facts) -> None:
        """Guess the size from the description, the token's width, the name or the hit dice."""
        if facts.offered("size"):
            return
        hit_dice = None if self._sheet.is_character else as_number(self._system.monster_level(self._sheet))
        width = self._sheet.token_width
        wide = sizes.by_token(width)
        named = sizes.by_sort(self._named, hit_dice) if self._named else None
        if not self._sheet.is_character:  # As in `Giant Centipede (20 ft long)`.
            facts.assume("size", sizes.by_description(Description(self._sheet.name), named), note="name")
        described = sizes.by_description(self.description, wide or named)
        if not wide or described in ("L", "H", "G"):
            facts.assume("size", described, note="text")
        facts.assume("size", wide, note="token")
        if self._named != creatures.PERSON:
            facts.assume("size", named, note="name")
        facts.assume("size", "S" if width and width <= 0.5 else None, note="token")
        if self._named is None:
            facts.assume("size", self.description.size_in_words, note="text")
            if self._has_hide or self._natural_weapons or (hit_dice or 0) > _MOST_HIT_DICE_OF_A_PERSON:
                facts.assume("size", sizes.by_hit_dice(hit_dice), note="hit_dice")

    def immune(self, facts: Facts) -> None:
        """Read immunity from the creature type, or guess it from a trait, the name or the description.

        With no such clue, it is still only a guess that a monster with an unknown name is not immune.
        """
        if facts.offered("immune"):
            return
        if any(map(creatures.is_lifeless_kind, self._system.creature_types(self._sheet))):
            facts.read("immune", True)
        traits = [] if self._sheet.is_character else self._sheet.items_of(*_TRAITS)
        lifeless = [item.name for item in traits if _is_lifeless_trait(item.plain_name)]
        facts.assume("immune", bool(lifeless) or None, note="item", items=lifeless)
        facts.assume("immune", (self._named is not None and self._named.immune) or None, note="name")
        facts.assume("immune", self.description.says_immune or None, note="text")
        said = (self._sheet.name, *filter(None, self._races))
        if not (self._sheet.is_character or any(map(creatures.is_known_to_live, said))):
            facts.assume("immune", False, note="unknown_name")

    def helmet(self, facts: Facts) -> None:
        """Guess at a helmet from the gear in use or the description."""
        helmets = [item.name for item in self._gear if is_helmet(item)]
        facts.assume("helmet", bool(helmets) or None, note="item", items=helmets)
        facts.assume("helmet", in_english(self.description.about_itself, "helmet") or None, note="text")

    def shield(self, facts: Facts) -> None:
        """Guess at a shield from the gear or the description. It gives 1, plus any magic in its name."""
        shields = [item.name for item in self._gear if is_shield(item)]
        points = max((1 + (weapon_names.plus(name) or 0) for name in shields), default=None)
        facts.assume("shield", points, note="item", items=shields)
        facts.assume(
            "shield", 1 if in_english(self.description.about_itself, "shield") else None, note="text"
        )

    def protection(self, facts: Facts) -> None:
        """Guess the magic protection from the best ring or cloak of protection."""
        wards = [item.name for item in self._gear if is_a(item.plain_name, "protection")]
        points = max((weapon_names.plus(name) or 1 for name in wards), default=None)
        facts.assume("protection", points, note="item", items=wards)

    def armor_worn(self, facts: Facts) -> None:
        """Guess whether the AC is worn (armour is in the gear or description) or natural (a beast's)."""
        if facts.offered("armor_worn"):
            return
        armor = [item for item in self._gear if item.type == "armor" or is_a(item.plain_name, "armor")]
        suits = [item.name for item in armor if not is_shield(item) and not is_helmet(item)]
        facts.assume("armor_worn", bool(suits) or None, note="item", items=suits)
        told = re.sub("armou?r class", "", self.description.about_itself).split(". ")
        # A beast's `armour plating` is its hide.
        if any(in_english(line, "armor") and (_WEARS.search(line) or not self._has_hide) for line in told):
            facts.assume("armor_worn", True, note="text")
        facts.assume("armor_worn", False if self._has_hide else None, note="name")
        attacks = self._natural_weapons
        facts.assume("armor_worn", False if attacks else None, note="item", items=attacks)
