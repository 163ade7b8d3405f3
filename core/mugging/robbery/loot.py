"""What a robbery took. The module stores this until the robbery is undone."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from mugging.robbery.changes import Value
from mugging.sheets.inventory_layout import COINS, Coin
from mugging.sheets.limits import MOST

MOST_FINDS = Field(max_length=MOST["items"] + MOST["heaps"] + 2 * len(COINS), fail_fast=True)
"""For a list with a member for each find: an item, a place for coins in one, or the actor's own coins."""


class LootTotal(TypedDict):
    """A number of one coin, or of one item under the name that players know."""

    coin: Coin | None
    name: str
    count: int


class LootCoins(TypedDict):
    """Coins that were taken from the place that `key` names.

    Attributes:
        to: The key of the thief's place that they went to.
        debt: How far below 0 the thief's count there was. Undo may bring it that low again.
        is_new: Whether that place is an item which the robbery made. Undo deletes it, if it is then empty.
    """

    key: str
    coin: Coin
    count: Annotated[int, Field(ge=1)]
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
        before: The values that the robbery changed, such as whether it was equipped, for Undo to restore.
    """

    key: str
    id: str
    name: str
    count: int
    before: Annotated[list[Value], Field(fail_fast=True)]


class Link(TypedDict):
    """One of the victim's items, and the container that it was in.

    Attributes:
        entry: How the container listed it, if that was more than its id.
    """

    item: str
    container: str
    entry: NotRequired[object]


class Loot(TypedDict):
    """What a robbery took, with all that is needed to undo it. Release 0.2.0 stored no optional keys."""

    coins: Annotated[list[LootCoins], MOST_FINDS]
    items: Annotated[list[LootItem], MOST_FINDS]
    links: Annotated[list[Link], MOST_FINDS]
    kept: NotRequired[Annotated[list[KeptCoins], MOST_FINDS]]


def summed(totals: Iterable[LootTotal]) -> list[LootTotal]:
    """One total for each coin and each name in `totals`, with the coins first."""
    counts: Counter[tuple[Coin | None, str]] = Counter({(coin, ""): 0 for coin in COINS})
    for each in totals:
        counts[each["coin"], each["name"]] += each["count"]
    return [{"coin": coin, "name": name, "count": count} for (coin, name), count in counts.items() if count]
