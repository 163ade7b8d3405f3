"""Reads a sheet into facts: the GM's corrections, then the adapter, then the defaults."""

from collections.abc import Mapping

from mugging.adnd import hit_dice
from mugging.rules.temporary_damage import total_of
from mugging.scenario.model import OF_THE_MOMENT
from mugging.sheets import defaults
from mugging.sheets.facts import Facts
from mugging.sheets.sheet import Correction, Item, Sheet
from mugging.sheets.skills import offer_move_silently
from mugging.sheets.system import System

TRANSIENT = frozenset({"hp", "temporary_damage", "unconscious", "helpless", "down", *OF_THE_MOMENT})
"""The facts that are never remembered."""

DEAD_OR_DYING = frozenset({"dead", "dying"})

ForNow = Mapping[str, object] | None
"""The GM's corrections for one mugging only, by name."""


def _remembered(sheet: Sheet) -> list[Correction]:
    return [each for each in sheet.remembered_on_token + sheet.remembered if each.name not in TRANSIENT]


def disabling_statuses(system: type[System]) -> frozenset[str]:
    """The statuses that stop a thief from mugging."""
    return DEAD_OR_DYING | {"unconscious", "incapacitated", "petrified"} | system.helpless_statuses


def is_thief_down(system: System, sheet: Sheet, *, con_check: bool = False) -> bool:
    """Whether a thief cannot act, because of a status, their bonds or their hit points.

    With `con_check`, the rules may keep someone on their feet below 0.
    """
    health = system.health(sheet)
    has_fallen = health.current is not None and health.current <= (health.dead_at if con_check else 0)
    return has_fallen or sheet.tied_up or not disabling_statuses(type(system)).isdisjoint(sheet.statuses)


def _is_unconscious(system: System, sheet: Sheet) -> bool:
    """Whether the actor is unconscious for a reason other than being asleep or paralysed."""
    causes = [statuses for statuses in sheet.effects if "unconscious" in statuses] or [sheet.statuses]
    return "unconscious" in sheet.statuses and any(map(system.helpless_statuses.isdisjoint, causes))


def read_attacker(system: System, sheet: Sheet, for_now: ForNow = None) -> Facts:
    """The facts of `sheet` as a thief."""
    facts = Facts("attacker", _remembered(sheet), for_now)
    system.attacker(sheet, facts)
    offer_move_silently(system, sheet, facts)
    defaults.complete_attacker(system, sheet, facts)
    return facts


def read_weapon(system: System, sheet: Sheet, weapon: Item | str, for_now: ForNow = None) -> Facts:
    """The facts of one of `sheet`'s items, or of an improvised weapon that has only a name."""
    if isinstance(weapon, str):
        facts = Facts("weapon", for_now=for_now)
        defaults.complete_weapon(weapon, facts, system.damage_bonus(sheet))
    else:
        facts = Facts("weapon", weapon.remembered, for_now)
        system.weapon(sheet, weapon, facts)
        defaults.complete_weapon(weapon.name, facts)
    return facts


def _offer_hit_points(system: System, sheet: Sheet, facts: Facts) -> None:
    """A monster whose sheet has none at all uses its hit dice. If they cannot be read, the GM is asked."""
    health = system.health(sheet)
    facts.read("hp", health.current)
    has_none = not health.max and (health.value == 0 or sheet.raw(health.path or "") is None)
    if has_none and not sheet.is_character and (dice := hit_dice.dice_of(system.hit_dice(sheet))):
        facts.derive("hp", str(dice), note="unrolled")


def read_victim(system: System, sheet: Sheet, for_now: ForNow = None) -> Facts:
    """The facts of `sheet` as a victim. Its `hp` leaves out temporary hit points, and may be hit dice."""
    facts = Facts("victim", _remembered(sheet), for_now)
    _offer_hit_points(system, sheet, facts)
    facts.read("temporary_damage", total_of(sheet.temporary_damage.shares_now))
    facts.read("unconscious", _is_unconscious(system, sheet) or not DEAD_OR_DYING.isdisjoint(sheet.statuses))
    facts.read("helpless", sheet.tied_up or None)
    helpless = system.helpless_statuses.intersection(sheet.statuses)
    if helpless and helpless <= system.wrestling_statuses:
        facts.assume("helpless", True, note="held")
    facts.read("helpless", bool(helpless))
    system.victim(sheet, facts)
    defaults.complete_victim(system, sheet, facts)
    return facts
