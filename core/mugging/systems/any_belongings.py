"""Coins and gear in a game system that has no adapter."""

import re
from collections.abc import Mapping

from mugging.sheets.belongings import Belongings
from mugging.sheets.sheet import Document, Item

_GEAR = "weapon|armou?r|shield|gear|equip|item|loot|treasure|tool|consum|potion|ammo|ammunition|container"
_NOT_GEAR = "spell|class|abilit|feat|skill|talent|trait|power|race|ancestry|background|effect|attack|action"


class AnyBelongings(Belongings):
    """Items move whole, and coins are left to the GM. Gear is known by its type, or by having a weight."""

    coins = ()
    quantity_path = ""
    identified_path = "system.identified"
    other_paths = ("system.weight", "system.price")

    def can_be_carried_off(self, owner: Document, item: Item) -> bool:
        is_gear = re.search(_GEAR, item.type) or item.values.keys() & self.other_paths
        return bool(is_gear) and not re.search(_NOT_GEAR, item.type) and not self.is_natural(owner, item)

    def disguise(self, item: Item, alias: str) -> Mapping[str, object]:
        return {}
