"""Fills in the facts that an adapter left out, from the AD&D tables or with a guess."""

from mugging.scenario.model import Attacker, Victim
from mugging.sheets import weapon_names
from mugging.sheets.facts import OF_THE_WORLD, Facts
from mugging.sheets.guesses.clues import Clues
from mugging.sheets.sheet import Sheet, add, first, minus
from mugging.sheets.system import System


def complete_attacker(system: System, sheet: Sheet, facts: Facts) -> None:
    """Fill in the thief's remaining facts."""
    for name in Attacker.follows:
        facts.follow(name)
    Clues(system, sheet).size(facts)
    facts.assume("size", "M")


def complete_weapon(name: str, facts: Facts, damage_bonus: int = 0) -> None:
    """Fill in the weapon's remaining facts from its name, and from its wielder's `damage_bonus`."""
    facts.assume("kind", weapon_names.kind(name), note="name")
    facts.assume("kind", "blunt")
    if row := weapon_names.row(name):
        facts.assume("damage", row.damage, note="name")
        # The two guesses stand together, even once the GM has accepted the first.
        if not (damage := facts.fact("damage")).on_sheet and damage.value == damage.sheet:
            facts.assume("damage_large", row.damage_large, note="name")
    facts.assume("magic", weapon_names.plus(name), note="name")
    facts.assume("magic", 0)
    facts.follow("damage_large", note="same")
    note = "with_effects" if damage_bonus else "magic"
    facts.follow("magic_damage", table=lambda magic: magic + damage_bonus, note=note)


def complete_victim(system: System, sheet: Sheet, facts: Facts) -> None:
    """Fill in the victim's remaining facts."""
    clues = Clues(system, sheet)
    clues.size(facts)
    facts.assume("size", "M")
    clues.helmet(facts)
    facts.assume("helmet", False)
    clues.immune(facts)
    facts.derive("immune", False, note="living")
    if facts.offered("all_in_ac"):
        _split_armor_class(system, facts, clues)
    for name in Victim.follows:
        facts.follow(name)


def _descending(system: System, facts: Facts) -> int | None:
    """The total AC as the rules count it: as many points better than unarmoured as it is on the sheet."""
    above = minus(facts.number("all_in_ac"), first(facts.number("unarmored_ac"), system.unarmored_ac))
    forms = {"descending": add(system.unarmored_ac, above), "ascending": minus(system.unarmored_ac, above)}
    return forms.get(str(facts["ac_direction"]))


def _split_armor_class(system: System, facts: Facts, clues: Clues) -> None:
    """Split a total AC into shield, magic, Dexterity and the rest, which is either worn or natural."""
    all_in = facts.number("all_in_ac")
    whole: tuple[str, ...] = ("all_in_ac",)
    if facts.offered("ac_direction"):
        whole += tuple(filter(facts.offered, OF_THE_WORLD))
        all_in = _descending(system, facts)
    clues.protection(facts)
    facts.derive("protection", 0, note="split")
    facts.derive("dex_adjustment", 0, note="split")
    with_shield = minus(add(all_in, facts.number("protection")), facts.number("dex_adjustment"))

    if with_shield is not None and with_shield >= system.unarmored_ac:
        facts.derive("shield", 0, *whole, note="unarmored")
        facts.derive("armor_worn", True, *whole, note="unarmored")
    clues.shield(facts)
    facts.assume("shield", 0)
    hide = system.natural_ac_in(clues.description.text)
    facts.assume("armor_worn", None if hide is None else True, note="text")
    clues.armor_worn(facts)
    facts.assume("armor_worn", True)

    body = add(with_shield, facts.number("shield"))
    parts = (*whole, "shield", "protection", "dex_adjustment")
    facts.derive("armor_ac", body, *parts, note="split")
    if not facts["armor_worn"]:
        facts.derive("natural_ac", body, "armor_worn", *parts, note="split")
    facts.assume("natural_ac", hide, "armor_worn", note="text")
    bare = system.unarmored_ac if body is None else max(body, system.unarmored_ac)
    facts.derive("natural_ac", bare, "armor_worn", note="split")
