"""Completes what an adapter offered: from the AD&D tables, or with a marked guess. The rest stays missing."""

from collections.abc import Callable

from mugging import fields, tables
from mugging.systems.base import System
from mugging.systems.facts import Facts
from mugging.systems.sheet import Sheet


def from_table(facts: Facts, name: str, table: Callable[[int], int], base: str) -> None:
    """Offer `name` as `table` gives it for the fact `base`."""
    number = facts.number(base)
    facts.derive(name, None if number is None else table(number), base)


def complete_attacker(sheet: Sheet, facts: Facts) -> None:
    """Fill in the thief."""
    strength = facts["strength"]
    hit, damage = (None, None) if strength is None else tables.STRENGTH[strength]
    facts.derive("strength_hit", hit, "strength")
    facts.derive("strength_damage", damage, "strength")
    from_table(facts, "thac0", tables.thief_thac0, "thief_level")
    from_table(facts, "backstab_multiplier", tables.backstab_multiplier, "thief_level")
    facts.assume("size", "M")


def complete_weapon(name: str, facts: Facts) -> None:
    """Fill in the weapon, as far as its name tells."""
    if row := fields.WEAPONS.get(name[:100]):
        facts.assume("kind", row.kind, "name")
        if facts["damage"] is None:
            facts.assume("damage_large", row.damage_large, "name")
        facts.assume("damage", row.damage, "name")
    facts.assume("kind", "blunt")
    facts.derive("damage_large", facts["damage"], "damage", note="same")
    facts.assume("magic", 0)
    facts.derive("magic_damage", facts["magic"], "magic", note="same")


def complete_victim(system: System, sheet: Sheet, facts: Facts) -> None:
    """Fill in the victim."""
    facts.assume("size", "M")
    facts.assume("helmet", False)
    facts.assume("shield", 0)
    if (all_in := facts.number("all_in_ac")) is not None:
        facts.assume("armor_worn", True)
        body = all_in + (facts.number("shield") or 0)
        natural = system.unarmored_ac if facts["armor_worn"] else body
        facts.derive("armor_ac", body, "all_in_ac", "shield", note="split")
        facts.derive("natural_ac", natural, "all_in_ac", "armor_worn", "shield", note="split")
        facts.derive("protection", 0, "all_in_ac", note="split")
        facts.derive("dex_adjustment", 0, "all_in_ac", note="split")
    facts.assume("natural_ac", system.unarmored_ac)
    facts.assume("protection", 0)
    facts.assume("dex_adjustment", 0)
    from_table(facts, "system_shock", tables.system_shock, "constitution")
    from_table(facts, "save_paralysis", tables.save_paralysis, "level")
    from_table(facts, "save_petrification", tables.save_petrification, "level")
