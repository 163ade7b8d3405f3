"""How the Advanced Roleplay System adds up the chance of a skill."""

from collections.abc import Iterable

from mugging.sheets.names import plain
from mugging.sheets.sheet import Item, Sheet, add, as_number, minus
from mugging.systems import ars_effects

DIE, TARGET = "system.features.formula", "system.features.target"
_DIRECTION, _ABILITY = "system.features.type", "system.features.ability"
_ADDED_TO_THE_ROLL = "system.features.modifiers.formula"
_MODIFIERS = tuple(
    f"system.features.modifiers.{source}"
    for source in ("class", "background", "ability", "armor", "item", "race", "other")
)
_FROM_AN_ITEM = "system.attributes.skillmods"
ITEM_PATHS = (DIE, TARGET, _DIRECTION, _ABILITY, _ADDED_TO_THE_ROLL, *_MODIFIERS, _FROM_AN_ITEM)

_EVERY_CHECK = ("system.mods.check.value", "system.mods.check.formula")
_ONE_SKILL = "system.mods.skill."
CHANGE_KEYS = (*_EVERY_CHECK, f"{_ONE_SKILL}move-silently", f"{_ONE_SKILL}move-quietly")


def rolls_under(skill: Item) -> bool:
    """Whether a low roll succeeds, against the skill's own target and not an ability score."""
    return skill.text(_DIRECTION) != "ascending" and skill.text(_ABILITY) in ("none", None)


def target(sheet: Sheet, skill: Item, in_use: Iterable[Item]) -> int | None:
    """The highest roll that succeeds, or None if any part of it is a formula.

    The items `in_use`, such as a race or armour, modify a skill that they name exactly.
    """
    from_items = [
        as_number(modifier.get("value"))
        for item in in_use
        for modifier in item.listed(_FROM_AN_ITEM) or ()
        if isinstance(modifier, dict) and plain(modifier.get("name")) == skill.plain_name
    ]
    effects = ars_effects.bonus(sheet, *_EVERY_CHECK, _ONE_SKILL + skill.plain_name.replace(" ", "-"))
    total = add(skill.number(TARGET), skill.bonus(*_MODIFIERS), effects.points, *from_items)
    return minus(total, skill.bonus(_ADDED_TO_THE_ROLL)) if effects.is_whole else None
