"""Conditions that several rule sets share. Each function says whether its condition is broken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mugging.tables import classes_larger

if TYPE_CHECKING:
    from mugging.scenario import Scenario


def not_thief(scenario: Scenario) -> bool:
    """The attacker must be a thief."""
    return not scenario.attacker.thief_level


def unfit_weapon(scenario: Scenario) -> bool:
    """The weapon must be blunt, a sap, or have a hilt."""
    return scenario.weapon.kind == "other"


def aware(scenario: Scenario) -> bool:
    """The victim must be unaware of the thief. A helpless one counts as unaware."""
    return scenario.victim.aware and not scenario.victim.helpless


def immune(scenario: Scenario) -> bool:
    """The victim must be a creature that a blow to the head can knock out."""
    return scenario.victim.immune


def helmet(scenario: Scenario) -> bool:
    """The victim must not wear a helmet."""
    return scenario.victim.helmet


def head_out_of_reach(scenario: Scenario) -> bool:
    """The thief must be able to reach the back of the victim's head."""
    return not scenario.victim.head_reachable


def too_large(scenario: Scenario) -> bool:
    """The victim may be one size class larger than the thief, or any smaller."""
    return classes_larger(scenario.victim.size, scenario.attacker.size) > 1
