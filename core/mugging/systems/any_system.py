"""Any other game system: hit points from the token's first bar, and the rest from the GM."""

from mugging.sheets.facts import Facts
from mugging.sheets.guesses.clues import Clues
from mugging.sheets.health import Health
from mugging.sheets.sheet import Item, Sheet, as_number
from mugging.sheets.statuses import status
from mugging.sheets.system import System
from mugging.systems import any_armor_class
from mugging.systems.any_inventory import AnyInventory


class AnySystem(System):
    """The adapter for an unknown system. The GM gives the thief's level and Strength and the victim's AC."""

    inventory_layout = AnyInventory()
    actor_paths = any_armor_class.PATHS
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
        """Assume an ordinary person, and ask the GM for the AC and for how the world counts it."""
        facts.assume("constitution", 10)
        any_armor_class.offer(sheet, facts, self.settings, Clues(self, sheet).defences)
        facts.assume("level", 1)
