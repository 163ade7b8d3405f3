"""Helpers that several adapters use to offer facts."""

from collections.abc import Mapping
from contextlib import suppress

from mugging.adnd.dice import Dice
from mugging.errors import MuggingError
from mugging.sheets import editions, weapon_names
from mugging.sheets.facts import Facts
from mugging.sheets.sheet import Item, Sheet, add

SAVES = ("save_paralysis", "save_petrification")


def strength(
    facts: Facts, hit: int | None, damage: int | None, table: editions.StrengthTable | None = None
) -> None:
    """Offer the sheet's Strength adjustments to `hit` and `damage`. `table` is the game system's own."""
    facts.follow("strength_hit", hit, table and (lambda score: table(score)[0]))
    facts.follow("strength_damage", damage, table and (lambda score: table(score)[1]))


def no_strength(facts: Facts) -> None:
    """Offer a Strength of 10 for a monster, whose attack already includes its Strength."""
    facts.derive("strength", 10, note="no_scores")


def typed_ac(facts: Facts, sheet: Sheet, all_in: int | None, dex_adjustment: int | None) -> None:
    """Offer an AC that is stored as one total. A character's includes Dexterity and worn armour."""
    facts.require("all_in_ac", all_in)
    if sheet.is_character:
        facts.derive("dex_adjustment", dex_adjustment)
        facts.derive("armor_worn", True, note="character")


def best_thac0(
    facts: Facts, classes: Mapping[str, editions.Progression], levels: Mapping[str, int]
) -> int | None:
    """The best THAC0 of a character's classes, using the GM's correction of the thief level."""
    level = facts.number("thief_level")
    return editions.best(classes, {**levels, "thief": level} if level else levels, "thac0")


def thac0_by_class(
    facts: Facts, classes: Mapping[str, editions.Progression], levels: Mapping[str, int], bonus: int = 0
) -> None:
    """Offer the `best_thac0`, improved by a `bonus` to hit."""
    facts.derive("thac0", add(best_thac0(facts, classes, levels), -bonus), "thief_level")


def kind(facts: Facts, item: Item, *, blunt: bool | None = None, melee: bool | None = None) -> None:
    """Offer a weapon's kind from the system's flags or its name. Only the name can tell a sap or a hilt."""
    named = weapon_names.kind(item.name)
    if melee is False and named in (None, "other"):
        facts.read("kind", "other")
    if blunt and named not in ("sap", "other"):
        facts.read("kind", "blunt")
    facts.assume("kind", named, note="name")
    facts.assume("kind", "other" if blunt is False else None, note="not_blunt")


def magic(facts: Facts, item: Item, bonus: int | None) -> None:
    """Offer a weapon's bonus to hit. Where the sheet has 0 and the name says `+1`, the name is suggested."""
    if bonus == 0:
        facts.assume("magic", weapon_names.plus(item.name), note="name")
    facts.require("magic", bonus)


def plus_in_formula(item: Item, formula: object, bonus: int | None) -> int:
    """The magic bonus written into `formula`, such as 3 for a Sword +3 with `1d8+3`. Otherwise 0."""
    plus = weapon_names.plus(item.name) if bonus == 0 else bonus
    with suppress(MuggingError):
        written = Dice.parse(formula)
        if plus and written.groups and (0 < plus <= written.flat or written.flat <= plus < 0):
            return plus
    return 0


def magic_in_formula(
    facts: Facts, item: Item, formula: object, bonus: int | None, damage_bonus: int | None = 0
) -> None:
    """Offer a weapon's damage and magic, taking out any magic that is written into its `formula`.

    Kerry's rules multiply dice but not magic. If the formula has none, `damage_bonus` is used.
    """
    magic(facts, item, bonus)
    if plus := plus_in_formula(item, formula, bonus):
        written = Dice.parse(formula)
        facts.assume("damage", str(Dice(written.groups, written.flat - plus)), note="formula")
        magic_damage(facts, plus, plus)
    facts.require("damage", formula)
    magic_damage(facts, bonus, damage_bonus)


def magic_damage(facts: Facts, to_hit: int | None, damage: int | None) -> None:
    """Offer the sheet's bonus to `damage`, shifted by any correction of its bonus `to_hit`."""
    if to_hit is None:
        facts.derive("magic_damage", facts["magic"], "magic", note="magic")
    elif facts["magic"] == to_hit or damage is None:
        facts.require("magic_damage", damage)
    else:
        facts.derive("magic_damage", add(facts.number("magic"), damage - to_hit), "magic", note="magic")
