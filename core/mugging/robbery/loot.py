"""What a robbery took. The module stores this until the robbery is undone."""

from collections import Counter
from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from mugging.robbery.changes import Value
from mugging.sheets.inventory_layout import COINS, Coin


class LootTotal(TypedDict):
    """A number of one coin, or of one item under the name that players know."""

    coin: Coin | None
    name: str
    count: int


class LootCoins(TypedDict):
    """Coins that were taken from the place that `key` names.

    Attributes:
        to: The key of the thief's place that they went to.
        debt: How far below nothing that place was. Undo may bring it down so far again.
        is_new: Whether that place is an item which the robbery made. Undo deletes it, if it is then empty.
    """

    key: str
    coin: Coin
    count: int
    to: NotRequired[str]
    debt: NotRequired[int | float]
    is_new: NotRequired[bool]


class KeptCoins(TypedDict):
    """Coins that stayed with the victim when their container was taken. They went from `key` to `to`."""

    key: str
    to: str
    count: int | float


class LootItem(TypedDict):
    """An item that was taken.

    Attributes:
        key: Its id on the victim.
        id: Its id on the thief.
        before: Its values for being in use, carried and disguised, as they were.
    """

    key: str
    id: str
    name: str
    count: int
    before: list[Value]


class Link(TypedDict):
    """One of the victim's items, and the container that it was in.

    Attributes:
        entry: How the container listed it, if that was more than its id.
    """

    item: str
    container: str
    entry: NotRequired[object]


class Loot(TypedDict):
    """All that is needed to give a robbery's goods back."""

    coins: list[LootCoins]
    items: list[LootItem]
    links: list[Link]
    kept: NotRequired[list[KeptCoins]]


def summed(goods: Iterable[LootTotal]) -> list[LootTotal]:
    """The `goods` with like added to like, the coins first."""
    counts: Counter[tuple[Coin | None, str]] = Counter({(coin, ""): 0 for coin in COINS})
    for good in goods:
        counts[good["coin"], good["name"]] += good["count"]
    return [{"coin": coin, "name": name, "count": count} for (coin, name), count in counts.items() if count]
