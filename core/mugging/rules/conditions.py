"""Conditions that several rule sets share. Each function says whether its condition is broken."""

from mugging.adnd.tables import classes_larger
from mugging.scenario.model import Attempt


def not_thief(attempt: Attempt) -> bool:
    """The attacker must be a thief."""
    return not attempt.attacker.thief_level


def unfit_weapon(attempt: Attempt) -> bool:
    """The weapon must be blunt, a sap, or have a hilt."""
    return attempt.weapon.kind == "other"


def aware(attempt: Attempt) -> bool:
    """The victim must be unaware of the thief. A helpless one counts as unaware."""
    return attempt.victim.aware and not attempt.victim.helpless


def immune(attempt: Attempt) -> bool:
    """The victim must be a creature that a blow to the head can knock out."""
    return attempt.victim.immune


def helmet(attempt: Attempt) -> bool:
    """The victim must not wear a helmet."""
    return attempt.victim.helmet


def head_out_of_reach(attempt: Attempt) -> bool:
    """The thief must be able to reach the back of the victim's head."""
    return not attempt.victim.head_reachable


def too_large(attempt: Attempt) -> bool:
    """The victim may be one size class larger than the thief, or any smaller."""
    return classes_larger(attempt.victim.size, attempt.attacker.size) > 1
