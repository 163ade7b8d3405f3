"""Where a game system keeps coins and gear. Each adapter fills this in for its own system."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import ClassVar, Literal, get_args

from mugging.sheets import weapon_names
from mugging.sheets.languages.meanings import is_a, mentions, of_each_word
from mugging.sheets.names import plain
from mugging.sheets.sheet import Document, Item

Coin = Literal["pp", "gp", "ep", "sp", "cp"]
COINS: tuple[Coin, ...] = get_args(Coin)
METALS: dict[Coin, str] = dict(zip(COINS, ("platinum", "gold", "electrum", "silver", "copper"), strict=True))

_HIDE = r"\b(hide|skin|scales|shell|carapace|fur)$"
_AMOUNT = r"-?(\d{1,3}([, ]\d{3}){1,4}|\d{1,15})(\.\d{1,17})?"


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


class Belongings:
    """What one game system's actors can carry, and how that is stored. An empty path means it has none."""

    gear_types: ClassVar[tuple[str, ...]] = ("item", "weapon", "armor")
    """The types of item that can be carried off."""

    coins: ClassVar[tuple[Coin, ...]] = COINS
    coin_path: ClassVar[str] = ""
    """An actor's count of one coin, with `{}` in place of its name."""

    container_coin_path: ClassVar[str] = ""
    """The same, for the coins that a container holds."""

    coins_as_text: ClassVar[bool] = False
    treasure_paths: ClassVar[tuple[str, ...]] = ()
    """Where a monster's sheet says in words what treasure it has."""

    quantity_path: ClassVar[str] = "system.quantity"
    worth_paths: ClassVar[tuple[str, ...]] = ()
    """The paths of an item's price and weight. A weapon that has either is not a natural attack."""

    stowed: ClassVar[Mapping[str, object]] = {}
    """The values, by path, of an item that is carried but not in use."""

    container_path: ClassVar[str] = ""
    """Where an item holds the id of the container that it is in."""

    no_container: ClassVar[str | None] = ""
    contents_path: ClassVar[str] = ""
    """Where a container lists what is in it."""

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
        return _given(*(self.coin_path.format(coin) for coin in self.coins), *self.treasure_paths)

    @property
    def arrival_paths(self) -> list[str]:
        """The item paths whose values are set, and then checked, when an item arrives."""
        coins = (self.container_coin_path.format(coin) for coin in self.coins)
        links = (self.container_path, self.contents_path)
        return _given(
            "name", self.quantity_path, self.alias_path, *self.stowed, *links, *coins, *self.rewritten_paths
        )

    @property
    def item_paths(self) -> list[str]:
        """All that must be read from an item."""
        return _given("img", self.identified_path, *self.arrival_paths, *self.worth_paths, *self.other_paths)

    def can_be_carried_off(self, owner: Document, item: Item) -> bool:
        """Whether `item` is gear, and not a spell, an ability or part of the body."""
        return item.type in self.gear_types and not self.is_natural(owner, item)

    def is_natural(self, owner: Document, item: Item) -> bool | None:
        """Whether `item` is part of the body, like a claw or a hide. None if its name does not say."""
        if any(re.search("[1-9]", plain(item.raw(path))) for path in self.worth_paths):
            return False
        if item.type == "weapon" and (natural := weapon_names.is_natural(self.true_name(item))) is not None:
            return natural
        if item.type == "armor" and mentions(item.plain_name, "natural"):
            return True
        is_unclear = item.type == "weapon" or (item.type == "armor" and _is_hide(item.plain_name))
        return None if is_unclear and not owner.is_character else False

    def count(self, item: Item) -> int:
        """How many there are. An item that stores no number is one."""
        stored = item.number(self.quantity_path)
        return 1 if stored is None or (stored == 0 and self.zero_means_one(item)) else max(stored, 0)

    def zero_means_one(self, item: Item) -> bool:
        """Whether a quantity of 0 is only the system's default. If not, the item is used up."""
        return False

    def coin_of(self, item: Item) -> Coin | None:
        """The coin that `item` is a heap of, where coins are items."""
        return None

    def new_coins(self, coin: Coin) -> dict[str, object]:
        """The values of an item in which a character can keep `coin`, where coins are items."""
        return {}

    def stow(self, item: Item) -> Mapping[str, object]:
        """The values with which `item` arrives unequipped."""
        return self.stowed

    def contents_entry(self, item: Item, owner_uuid: str) -> object:
        """What stands for `item` in a container's list."""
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


def _is_hide(name: str) -> bool:
    return bool(re.search(_HIDE, name)) or is_a(name, "hide")


def _given(*paths: str) -> list[str]:
    return [str(path) for path in dict.fromkeys(paths) if path]
