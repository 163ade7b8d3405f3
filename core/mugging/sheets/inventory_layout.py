"""Where a game system keeps coins and gear. Each adapter fills this in for its own system."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import ClassVar, Literal, get_args

from mugging.sheets import weapon_names
from mugging.sheets.languages.meanings import is_a, mentions, of_each_word
from mugging.sheets.names import plain
from mugging.sheets.sheet import Document, Item, as_number

Coin = Literal["pp", "gp", "ep", "sp", "cp"]
COINS: tuple[Coin, ...] = get_args(Coin)
METALS: dict[Coin, str] = dict(zip(COINS, ("platinum", "gold", "electrum", "silver", "copper"), strict=True))

_HIDE = r"\b(hide|skin|scales|shell|carapace|fur)$"
_AMOUNT = r"-?(\d{1,3}([, ]\d{3}){1,4}|\d{1,15})(\.\d{1,17})?"
_DEAREST_ORDINARY_WEAPON = 100


def coin_named(name: str) -> Coin | None:
    """The coin that a name such as `GP`, `Gold Coins` or `[01.00] Gold (gp)` means. `50 gp` is none."""
    words = re.findall(r"\w+", re.sub(r"^\[[\d.]+\]", "", plain(name)))
    for meant in of_each_word(words):
        coins = {next((coin for coin in COINS if coin in each), None) for each in meant if "coin" not in each}
        if len(coins) == 1 and (coin := coins.pop()):
            return coin
    return None


def amount(value: object) -> Decimal | None:
    """A count as a sheet stores it, such as `12` or `"1,200"`. A blank is 0. None if it is no number."""
    text = "0" if value is None else plain(value) or ("0" if isinstance(value, str) else "")
    return Decimal(re.sub("[, ]", "", text)) if re.fullmatch(_AMOUNT, text) else None


class InventoryLayout:
    """What one game system's actors can carry, and how that is stored. An empty path means it has none."""

    gear_types: ClassVar[tuple[str, ...]] = ("item", "weapon", "armor")
    """The types of item that can be carried off."""

    coins: ClassVar[tuple[Coin, ...]] = COINS
    coin_path: ClassVar[str] = ""
    """An actor's count of one coin, with `{}` in place of its name."""

    container_coin_path: ClassVar[str] = ""
    """The same, for the coins that a container holds."""

    coins_as_text: ClassVar[bool] = False
    has_purses: ClassVar[bool] = True
    """Whether the GM can give a monster coins as dice. Any thief's sheet must then have a place for coins."""

    treasure_paths: ClassVar[tuple[str, ...]] = ()
    """Where a monster's sheet says in words what treasure it has."""

    quantity_paths: ClassVar[tuple[str, ...]] = ("system.quantity",)
    """Where an item may hold its quantity."""

    price_paths: ClassVar[tuple[str, ...]] = ()
    weight_paths: ClassVar[tuple[str, ...]] = ()

    kept_elsewhere: ClassVar[Mapping[str, object]] = {}
    """By path, each value that means that an item is not on its owner's person."""

    banked_paths: ClassVar[tuple[str, ...]] = ()
    """Where an item counts how many more of it its owner keeps elsewhere."""

    stowed: ClassVar[Mapping[str, object]] = {}
    """The values, by path, of an item that is carried but not in use."""

    container_path: ClassVar[str] = ""
    """Where an item holds the id of the container that it is in."""

    no_container: ClassVar[str | None] = ""
    contents_path: ClassVar[str] = ""
    """Where a container lists what is in it."""

    reference_paths: ClassVar[tuple[str, ...]] = ()
    """Where an item holds the id of one that it uses up, as a bow does of its arrows."""

    identified_path: ClassVar[str] = ""
    alias_path: ClassVar[str] = ""
    """Where an unidentified item holds the name that players see."""

    rewritten_paths: ClassVar[tuple[str, ...]] = ()
    """Any other item paths that the system overwrites when it creates an item."""

    other_paths: ClassVar[tuple[str, ...]] = ()
    """Any other item paths that the methods below read."""

    @property
    def actor_paths(self) -> list[str]:
        """All that must be read from an actor."""
        return _not_blank(*(self.coin_path.format(coin) for coin in self.coins), *self.treasure_paths)

    @property
    def arrival_paths(self) -> list[str]:
        """The item paths, besides the quantity's, whose values are set and checked when an item arrives."""
        return _not_blank(
            *(self.identified_path, self.alias_path),
            *(*self.stowed, *self.kept_elsewhere, *self.banked_paths),
            *(self.container_path, self.contents_path, *self.reference_paths),
            *(self.container_coin_path.format(coin) for coin in self.coins),
            *self.rewritten_paths,
        )

    @property
    def item_paths(self) -> list[str]:
        """All that must be read from an item."""
        worth = (*self.price_paths, *self.weight_paths)
        return _not_blank("img", *self.quantity_paths, *self.arrival_paths, *worth, *self.other_paths)

    def is_gear(self, item: Item) -> bool:
        """Whether `item` is of a physical kind, and not a spell or an ability."""
        return item.type in self.gear_types

    def can_be_carried_off(self, owner: Document, item: Item) -> bool:
        """Whether `item` is gear, and not part of the body."""
        return self.is_gear(item) and not self.is_natural(owner, item)

    def is_kept_elsewhere(self, item: Item) -> bool:
        """Whether the sheet says that `item` is left at home, on a mount or in storage."""
        return any(item.raw(path) == value for path, value in self.kept_elsewhere.items())

    def is_part_of(self, item: Item, container: Item) -> bool:
        """Whether `item` moves with its `container` and is never found by itself, like a book's spell."""
        return False

    def is_natural(self, owner: Document, item: Item) -> bool | None:
        """Whether `item` is part of the body, like a claw or a hide. None if the GM must say.

        A monster's attack is often an ordinary weapon that was renamed, and still has its price and weight.
        So on a monster a price or a weight proves nothing, unless the price is above any ordinary weapon's.
        """
        price = _greatest(item, self.price_paths)
        has_worth = bool(price or _greatest(item, self.weight_paths))
        if item.type == "weapon":
            by_name = weapon_names.is_natural(self.true_name(item))
        elif item.type == "armor" and not has_worth:
            by_name = mentions(item.plain_name, "natural") or (None if _is_hide(item.plain_name) else False)
        else:
            by_name = False
        if by_name and not has_worth:
            return True
        is_made = by_name is False or owner.is_character or price > _DEAREST_ORDINARY_WEAPON
        return False if is_made else None

    def quantity_path(self, values: Mapping[str, object]) -> str:
        """Where the item that has these `values` holds its quantity."""
        stored = (path for path in self.quantity_paths if as_number(values.get(path)) is not None)
        return next(stored, self.quantity_paths[0])

    def quantity(self, item: Item) -> int | None:
        """The quantity that `item` stores, if it stores one."""
        return item.number(self.quantity_path(item.values))

    def count(self, item: Item) -> int:
        """How many there are. An item that stores no number is one."""
        stored = self.quantity(item)
        return 1 if stored is None or (stored == 0 and self.zero_means_one(item)) else max(stored, 0)

    def zero_means_one(self, item: Item) -> bool:
        """Whether a quantity of 0 is only the system's default. If not, the item is used up."""
        return False

    def coin_of(self, item: Item) -> Coin | None:
        """The coin that `item` is a heap of, where coins are items."""
        return None

    def coin_field(self, owner: Document, coin: Coin) -> str | None:
        """The path of `owner`'s count of `coin`, if the sheet has one."""
        path = self.coin_path.format(coin)
        return path if path and (path in owner.values or owner.is_character) else None

    def knows_coins_of(self, owner: Document, items: Collection[Item]) -> bool:
        """Whether any coins that `owner` has would be found."""
        return True

    def keeps_coins_as_items(
        self, owner: Document, items: Collection[Item], item_types: Collection[str]
    ) -> bool:
        """Whether coins that `owner` gains are items. `item_types` are the world's, or empty if unknown."""
        return False

    def new_coins(self, coin: Coin) -> dict[str, object]:
        """The values of a new, empty item for `coin`. If there are none, the victim's item is copied."""
        return {}

    def drag_method(self, giver: Document) -> str | None:
        """The method that the system calls on an item which is dragged from `giver`'s sheet, if any."""
        return None

    def stow(self, item: Item) -> Mapping[str, object]:
        """The values with which `item` arrives unequipped."""
        return self.stowed

    def contents_entry(self, item: Item, owner_uuid: str, old: object) -> object:
        """What stands for `item` in a container's list. The `old` entry, if any, may be another owner's."""
        return item.id

    def id_in(self, entry: object) -> str:
        """The id of the item that an entry in a container's list stands for."""
        return str(entry)

    def true_name(self, item: Item) -> str:
        """The name that only the GM knows, if `item` is unidentified."""
        return item.name

    def is_secret(self, item: Item) -> bool:
        """Whether `item` is unidentified."""
        return item.flag(self.identified_path) is False

    def public_name(self, item: Item, unknown: str) -> str:
        """What players may call `item`. That is `unknown` if it is unidentified and has no other name."""
        if not self.is_secret(item):
            return item.name
        alias = item.text(self.alias_path)
        return alias if alias and alias != self.true_name(item) else unknown

    def disguise(self, item: Item, alias: str) -> Mapping[str, object]:
        """The values with which an unidentified `item` shows as `alias` on its new owner's sheet."""
        return {self.alias_path: alias}


def _greatest(item: Item, paths: tuple[str, ...]) -> Decimal:
    """The greatest number at any of `paths`, also in text such as `60 gp`. 0 if there is none."""
    found = (re.search(r"\d*\.?\d+", plain(item.raw(path)).replace(",", "")) for path in paths)
    return max((Decimal(each[0]) for each in found if each), default=Decimal(0))


def _is_hide(name: str) -> bool:
    return bool(re.search(_HIDE, name)) or is_a(name, "hide")


def _not_blank(*paths: str) -> list[str]:
    return [str(path) for path in dict.fromkeys(paths) if path]
