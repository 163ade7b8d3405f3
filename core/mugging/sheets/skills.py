"""Reads a thief's chance to Move Silently, where the sheet stores it as a plain number."""

import re

from mugging.sheets.facts import Facts
from mugging.sheets.languages.meanings import mentions
from mugging.sheets.names import plain
from mugging.sheets.sheet import Sheet
from mugging.sheets.system import System

_ONE_DIE = re.compile(r"1? ?d ?([1-9]\d{0,2})")


def offer_move_silently(system: System, sheet: Sheet, facts: Facts) -> None:
    """Offer the chance as a percentage. If the sheet has no plain number, it is left for the GM to give."""
    die_path, target_path = system.skill_paths
    for skill in sheet.items:
        if not (skill.number(target_path) and mentions(skill.plain_name, "move silently")):
            continue
        die = _ONE_DIE.fullmatch(plain(skill.text(die_path)))
        if die and system.rolls_under(skill):
            target = system.skill_target(sheet, skill)
            chance = None if target is None else max(0, min(round(100 * target / int(die[1])), 100))
            facts.require("move_silently", chance)
            return
