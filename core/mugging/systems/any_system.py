"""Any other game system: hit points from the token's first bar, and the rest from the GM."""

from mugging.sheets.facts import Facts
from mugging.sheets.guesses.clues import Clues
from mugging.sheets.health import Health
from mugging.sheets.sheet import Item, Sheet, as_number
from mugging.sheets.system import System

_SURELY_DESCENDING = 7
"""Hardly any ascending AC is this low."""


class AnySystem(System):
    """Knows no paths, so it asks for the thief's level and Strength and the victim's AC."""

    helpless_statuses = System.helpless_statuses | {"asleep", "sleeping", "paralysed", "paralyzed", "held"}
    wrestling_statuses = frozenset({"held"})

    def health(self, sheet: Sheet) -> Health:
        """Use the bar. It stops at 0, as Foundry's bars do, unless it already holds less."""
        bar = sheet.bar
        if bar is None:
            return Health(None, None)
        path, value = f"system.{bar.attribute}", as_number(bar.value)
        floor = None if value is not None and value < 0 else 0
        if bar.type != "bar":
            return Health(path, value, floor=floor)
        return Health(f"{path}.value", value, as_number(bar.max), f"{path}.max", floor=floor)

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Nothing is known."""

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Only its name is known."""

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Take the victim for an ordinary person. Unless the AC tells, the GM is asked which way it runs."""
        facts.assume("constitution", 10)
        facts.require("all_in_ac", None, Clues(self, sheet).defences)
        armor_class = facts.number("all_in_ac")
        if armor_class is not None and armor_class <= _SURELY_DESCENDING:
            facts.assume("ac_direction", "descending", "all_in_ac", note="low_ac")
        facts.derive("ac_direction", None, "all_in_ac")
        facts.assume("level", 1)
