"""Where the Advanced Roleplay System keeps coins and gear."""

from collections.abc import Collection
from typing import ClassVar

from typing_extensions import override

from mugging.sheets.inventory_layout import COINS, METALS, Coin, InventoryLayout, amount, coin_named
from mugging.sheets.names import plain
from mugging.sheets.sheet import Document, Item

STATE = "system.location.state"
_KIND, _SUBKIND = "system.attributes.type", "system.attributes.subtype"
_PRICE, _PRICE_COIN, _WEIGHT = "system.cost.value", "system.cost.currency", "system.weight"


def _kinds(item: Item) -> set[str]:
    return {plain(item.raw(path)) for path in (_KIND, _SUBKIND)}


class ArsInventory(InventoryLayout):
    """A container lists its contents, and an item does not say which container it is in.

    Since 2025 coins are `currency` items. The fields that held them are still there, blank or "0".
    """

    gear_types = (*InventoryLayout.gear_types, "potion", "container", "currency")
    coin_path = "system.currency.{}"
    treasure_paths = ("system.treasureType",)
    price_paths, weight_paths = (_PRICE,), (_WEIGHT,)
    kept_elsewhere: ClassVar = {STATE: "nocarried"}
    stowed: ClassVar = {STATE: "carried"}
    contents_path = "system.itemList"
    reference_paths = ("system.resource.itemId",)
    identified_path, alias_path = "system.attributes.identified", "system.alias"
    other_paths = (_KIND, _SUBKIND, _PRICE_COIN)

    @override
    def is_gear(self, item: Item) -> bool:
        return super().is_gear(item) or (item.type == "spell" and "scroll" in _kinds(item))

    @override
    def can_be_carried_off(self, owner: Document, item: Item) -> bool:
        return super().can_be_carried_off(owner, item) and "no-drop" not in _kinds(item)

    @override
    def is_part_of(self, item: Item, container: Item) -> bool:
        # A dagger that can be thrown lists a second weapon, which is the same dagger used in the hand.
        is_other_use = item.type == container.type == "weapon" and "ammunition" not in _kinds(item)
        return self.is_gear(container) and (is_other_use or not self.is_gear(item))

    @override
    def zero_means_one(self, item: Item) -> bool:
        return not self.is_gear(item)

    @override
    def coin_of(self, item: Item) -> Coin | None:
        if item.type != "currency":
            return None
        is_one_coin = amount(item.raw(_PRICE)) in (0, 1)
        stated = (coin for coin in COINS if is_one_coin and coin == item.raw(_PRICE_COIN))
        return next(stated, None) or coin_named(item.name)

    @override
    def keeps_coins_as_items(
        self, owner: Document, items: Collection[Item], item_types: Collection[str]
    ) -> bool:
        if item_types:
            return "currency" in item_types
        fields = (owner.raw(self.coin_path.format(coin)) for coin in COINS)
        return any(item.type == "currency" for item in items) or all(each in (None, "0") for each in fields)

    @override
    def new_coins(self, coin: Coin) -> dict[str, object]:
        heap = {"name": f"{METALS[coin].title()} Coins", "type": "currency", _PRICE_COIN: coin, _PRICE: 0}
        return {**heap, _WEIGHT: 0.1, self.identified_path: True, **self.stowed}

    @override
    def contents_entry(self, item: Item, owner_uuid: str, old: object) -> object:
        if self.id_in(old) == item.id:
            return old
        return (old if isinstance(old, dict) else {}) | {
            "id": item.id,
            "uuid": f"{owner_uuid}.Item.{item.id}",
            "name": (item.text(self.alias_path) or "?") if self.is_secret(item) else item.name,
            "img": item.raw("img"),
            "type": item.type,
            "quantity": self.count(item),
        }

    @override
    def id_in(self, entry: object) -> str:
        return str(entry.get("id")) if isinstance(entry, dict) else ""
