"""Armour class in a game system that has no adapter: where a sheet keeps it, and how the world counts it."""

from collections.abc import Mapping

from mugging.sheets.facts import Facts
from mugging.sheets.sheet import Sheet

SETTING = "mugging.armorClass"
"""The key, among a request's `settings`, of the GM's corrections for the whole world."""

VERSION = 1

_ASCENDING_FIELDS = ("system.aac.value", "system.combat.acManual.melee")
_USUAL_FIELDS = ("system.attributes.ac.value", "system.ac.value", "system.armorClass.value")
_ATTACK_THROW = "system.thac0.throw"
"""ACKS has this field, and counts armour class up from 0."""

PATHS = (*_ASCENDING_FIELDS, *_USUAL_FIELDS, _ATTACK_THROW)

_USUAL_UNARMORED = 10
_SURELY_DESCENDING = 3
"""An AC this far below an unarmoured man's is almost never an ascending one."""


def offer(sheet: Sheet, facts: Facts, settings: Mapping[str, object], gear: list[str]) -> None:
    """Offer the total AC, its direction, and an unarmoured man's AC. `gear` names what the AC depends on."""
    stored = settings.get(SETTING)
    world = stored if isinstance(stored, dict) and stored.get("version") == VERSION else {}
    facts.remember("ac_direction", world.get("ac_direction"))
    direction = facts["ac_direction"]
    is_actors_own = direction not in (None, world.get("ac_direction"))
    is_against_world = is_actors_own and "ac_direction" in world
    facts.remember("unarmored_ac", None if is_against_world else world.get("unarmored_ac"))

    # Some sheets keep both forms of AC.
    fields = _USUAL_FIELDS if direction == "descending" else _ASCENDING_FIELDS + _USUAL_FIELDS
    field = next((path for path in fields if sheet.number(path) is not None), "")
    if not facts.corrected_while_blank("all_in_ac", gear):
        facts.assume("all_in_ac", sheet.number(field), note="usual_field", items=gear)
    facts.require("all_in_ac", None, gear)

    _guess_direction(facts, is_ascending_field=field in _ASCENDING_FIELDS)
    if is_against_world:
        return
    if is_actors_own:
        facts.derive("unarmored_ac", _USUAL_UNARMORED, note="default")
    if sheet.number(_ATTACK_THROW) is not None and facts["ac_direction"] == "ascending":
        facts.assume("unarmored_ac", 0, note="sheet_fields")
    facts.assume("unarmored_ac", _USUAL_UNARMORED)


def _guess_direction(facts: Facts, *, is_ascending_field: bool) -> None:
    armor_class, unarmored = facts.number("all_in_ac"), facts.number("unarmored_ac")
    if is_ascending_field:
        facts.assume("ac_direction", "ascending", note="sheet_fields")
    if armor_class is not None:
        above = armor_class - (_USUAL_UNARMORED if unarmored is None else unarmored)
        if above > 0:
            facts.assume("ac_direction", "ascending", "all_in_ac", note="high_ac")
        elif above <= -_SURELY_DESCENDING:
            facts.assume("ac_direction", "descending", "all_in_ac", note="low_ac")
    facts.derive("ac_direction", None, "all_in_ac")
