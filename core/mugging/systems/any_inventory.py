"""Coins and gear in a game system that has no adapter."""

import re
from collections.abc import Collection, Mapping
from typing import ClassVar

from typing_extensions import override

from mugging.sheets.inventory_layout import COINS, METALS, Coin, InventoryLayout, amount, coin_named
from mugging.sheets.sheet import Document, Item

_MONEY = "currency|money|coin"
_GEAR = (
    "weapon|armou?r|shield|gear|equip|item|loot|treasure|tool|consum|potion|ammo|ammunition|container"
    f"|gem|scroll|wand|{_MONEY}"
)
_NOT_GEAR = "spell|class|abilit|feat|skill|talent|trait|power|race|ancestry|background|effect|attack|action"
_ONLY_ON_GEAR = ("system.weight", "system.price", "system.quantity", "system.equipped", "system.stashed")


def _coin_paths(coin: Coin) -> list[str]:
    plain = [f"system.{group}.{name}" for group in ("coins", "currency") for name in (coin, METALS[coin])]
    return [*plain, f"system.currency.{coin}.value", f"system.money.{coin}.value"]


class AnyInventory(InventoryLayout):
    """Uses the fields that most systems have, and writes to none that the sheet lacks."""

    has_purses = False
    quantity_paths = ("system.quantity", "system.quantity.value", "system.carried")
    price_paths = ("system.price", "system.price.value", "system.cost", "system.cost.gp")
    weight_paths = ("system.weight",)
    kept_elsewhere: ClassVar = {"system.stashed": True, "system.inStorage": True}
    banked_paths = ("system.banked", "system.quantitybank")
    stowed: ClassVar = {"system.equipped": False, "system.attuned": False}
    container_path = "system.containerId"
    identified_path = "system.identified"

    @property
    @override
    def actor_paths(self) -> list[str]:
        return [path for coin in COINS for path in _coin_paths(coin)]

    @override
    def is_gear(self, item: Item) -> bool:
        has_sign = re.search(_GEAR, item.type) or item.values.keys() & _ONLY_ON_GEAR
        return bool(has_sign) and not re.search(_NOT_GEAR, item.type)

    @override
    def zero_means_one(self, item: Item) -> bool:
        return bool(re.search("armou?r|shield|container", item.type))

    @override
    def coin_of(self, item: Item) -> Coin | None:
        is_heap = re.search(_MONEY, item.type) and self.quantity(item) is not None
        return coin_named(item.name) if is_heap else None

    @override
    def coin_field(self, owner: Document, coin: Coin) -> str | None:
        present = (path for path in _coin_paths(coin) if path in owner.values)
        return next((path for path in present if amount(owner.values[path]) is not None), None)

    @override
    def knows_coins_of(self, owner: Document, items: Collection[Item]) -> bool:
        return self._has_coin_fields(owner) or any(map(self.coin_of, items))

    @override
    def keeps_coins_as_items(
        self, owner: Document, items: Collection[Item], item_types: Collection[str]
    ) -> bool:
        return not self._has_coin_fields(owner)

    def _has_coin_fields(self, owner: Document) -> bool:
        return any(self.coin_field(owner, coin) for coin in COINS)

    @override
    def stow(self, item: Item) -> Mapping[str, object]:
        return {path: value for path, value in self.stowed.items() if item.flag(path) is not None}

    @override
    def disguise(self, item: Item, alias: str) -> Mapping[str, object]:
        return {}
