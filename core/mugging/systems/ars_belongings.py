"""Where the Advanced Roleplay System keeps coins and gear."""

from typing import ClassVar

from mugging.sheets.belongings import Belongings, Coin, coin_named
from mugging.sheets.names import plain
from mugging.sheets.sheet import Document, Item

STATE = "system.location.state"
_KIND, _SUBKIND = "system.attributes.type", "system.attributes.subtype"


def _kinds(item: Item) -> set[str]:
    return {plain(item.raw(path)) for path in (_KIND, _SUBKIND)}


class ArsBelongings(Belongings):
    """Only a container knows what is in it. Later versions can also keep coins as `currency` items."""

    gear_types = (*Belongings.gear_types, "potion", "container", "currency")
    coin_path = "system.currency.{}"
    treasure_paths = ("system.treasureType",)
    worth_paths = ("system.cost.value", "system.weight")
    stowed: ClassVar = {STATE: "carried"}
    contents_path = "system.itemList"
    identified_path, alias_path = "system.attributes.identified", "system.alias"
    other_paths = (_KIND, _SUBKIND)

    def can_be_carried_off(self, owner: Document, item: Item) -> bool:
        return super().can_be_carried_off(owner, item) and "no-drop" not in _kinds(item)

    def zero_means_one(self, item: Item) -> bool:
        return item.type not in ("potion", "currency") and "ammunition" not in _kinds(item)

    def coin_of(self, item: Item) -> Coin | None:
        return coin_named(item.name) if item.type == "currency" else None

    def contents_entry(self, item: Item, owner_uuid: str) -> object:
        return {
            "id": item.id,
            "uuid": f"{owner_uuid}.Item.{item.id}",
            "name": (item.text(self.alias_path) or "?") if self.is_secret(item) else item.name,
            "img": item.raw("img"),
            "type": item.type,
            "quantity": self.count(item),
        }

    def id_in(self, entry: object) -> str:
        return str(entry.get("id")) if isinstance(entry, dict) else ""
