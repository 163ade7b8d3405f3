"""Reads a sheet into facts: the GM's corrections, then the adapter, then the defaults."""

from collections.abc import Mapping

from mugging.systems import defaults
from mugging.systems.base import System
from mugging.systems.facts import Facts
from mugging.systems.sheet import Item, Sheet

OF_THE_MOMENT = ("aware", "in_combat", "head_reachable")
"""The facts that belong to the scene, and are on no sheet."""

PASSING = frozenset({"hp", "unconscious", *OF_THE_MOMENT})
"""The facts that are never remembered."""

DEAD_OR_DYING = frozenset({"dead", "dying"})

Given = Mapping[str, object] | None


def _remembered(sheet: Sheet) -> dict[str, object]:
    stored = sheet.remembered | sheet.remembered_on_token
    return {name: value for name, value in stored.items() if name not in PASSING}


def read_attacker(system: System, sheet: Sheet, given: Given = None) -> Facts:
    """The facts of `sheet` as a thief."""
    facts = Facts("attacker", _remembered(sheet), given)
    system.attacker(sheet, facts)
    defaults.complete_attacker(system, sheet, facts)
    return facts


def read_weapon(system: System, sheet: Sheet, weapon: Item | str, given: Given = None) -> Facts:
    """The facts of one of `sheet`'s items, or of an improvised weapon that has only a name."""
    if isinstance(weapon, str):
        facts = Facts("weapon", given=given)
    else:
        facts = Facts("weapon", weapon.remembered, given)
        system.weapon(sheet, weapon, facts)
    defaults.complete_weapon(weapon if isinstance(weapon, str) else weapon.name, facts)
    return facts


def read_victim(system: System, sheet: Sheet, given: Given = None) -> Facts:
    """The facts of `sheet` as a victim. Its `hp` leaves out temporary hit points."""
    facts = Facts("victim", _remembered(sheet), given)
    facts.read("hp", system.health(sheet).current)
    facts.read("unconscious", not (DEAD_OR_DYING | {"unconscious"}).isdisjoint(sheet.statuses))
    system.victim(sheet, facts)
    defaults.complete_victim(system, sheet, facts)
    return facts
