"""Any other game system: hit points from the token's first bar, and the rest from the GM."""

from mugging.sheets.facts import Facts
from mugging.sheets.guesses.clues import Clues
from mugging.sheets.health import Health
from mugging.sheets.sheet import Item, Sheet, as_number
from mugging.sheets.statuses import status
from mugging.sheets.system import System
from mugging.systems.any_belongings import AnyBelongings

_SURELY_DESCENDING = 7
"""Hardly any ascending AC is this low."""


class AnySystem(System):
    """The adapter for an unknown system. The GM gives the thief's level and Strength and the victim's AC."""

    belongings = AnyBelongings()
    helpless_statuses = System.helpless_statuses | {"asleep", "sleeping", "paralysed", "paralyzed", "held"}
    wrestling_statuses = frozenset({"held"})
    bonds = status("restrain", "restrained")

    def health(self, sheet: Sheet) -> Health:
        """Read the token's bar. It stops at 0, as Foundry's bars do, unless it already holds less."""
        bar = sheet.bar
        if bar is None:
            return Health(None, None)
        path, value = f"system.{bar.attribute}", as_number(bar.value)
        floor = None if value is not None and value < 0 else 0
        if bar.type != "bar":
            return Health(path, value, floor=floor)
        return Health(f"{path}.value", value, as_number(bar.max), f"{path}.max", floor=floor)

    def attacker(self, sheet: Sheet, facts: Facts) -> None:
        """Offer nothing, so that the GM is asked."""

    def weapon(self, sheet: Sheet, item: Item, facts: Facts) -> None:
        """Offer nothing, so that the weapon is guessed from its name."""

    def victim(self, sheet: Sheet, facts: Facts) -> None:
        """Assume an ordinary person, and ask the GM for the AC and whether it is ascending."""
        facts.assume("constitution", 10)
        facts.require("all_in_ac", None, Clues(self, sheet).defences)
        armor_class = facts.number("all_in_ac")
        if armor_class is not None and armor_class <= _SURELY_DESCENDING:
            facts.assume("ac_direction", "descending", "all_in_ac", note="low_ac")
        facts.derive("ac_direction", None, "all_in_ac")
        facts.assume("level", 1)
