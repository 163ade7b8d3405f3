"""What a search of an actor turns up."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from typing_extensions import TypedDict

from mugging.robbery.inventory import InventoryItem
from mugging.robbery.working_copy import Heap, WorkingCopy
from mugging.sheets.inventory_layout import Coin


class Find(TypedDict):
    """Some coins, or an item, as any player may see them.

    Attributes:
        key: An item's id. For coins it also says where they are.
        item_id: The id of the item that it is, or that holds these coins. None for loose coins.
        name: Empty for coins.
        count_path: Where that item, or else the actor, stores how many there are. None if no number is
            stored. With it, a list can follow the sheet without asking again.
        inside: The key of the container that it is in.
    """

    key: str
    item_id: str | None
    coin: Coin | None
    name: str
    img: str | None
    count: int
    count_path: str | None
    inside: str | None


class GmFind(Find):
    """A find as the GM sees it.

    Attributes:
        dice: The coins that are still to be rolled, on top of `count`.
        true_name: What an unidentified item really is.
        item: The id of the item that can be flagged as never to be found.
        hidden: Whether it is flagged so.
        doubtful: Whether it may be part of a monster's body, and so is found only if the GM says so.
    """

    dice: list[str]
    true_name: str | None
    item: str | None
    hidden: bool
    doubtful: bool


Listed = TypeVar("Listed", bound=Find)


def everything(copy: WorkingCopy, unknown: str) -> list[Find]:
    """All that could be carried off, and every place for coins on the person.

    A container comes just before its contents.

    Args:
        copy: What the searched actor has.
        unknown: What to call an unidentified item that has no other name.
    """
    layout = copy.layout
    gear = {
        id: item
        for id, item in copy.items.items()
        if not layout.coin_of(item)
        and layout.count(item)
        and layout.can_be_carried_off(copy.actor, item)
        and copy.is_on_person(id)
        and not copy.is_part(id)
    }

    def around(id: str | None) -> str | None:
        while id is not None and id not in gear:
            id = copy.container_of.get(id)
        return id

    def coins(heap: Heap) -> Find:
        return {
            "key": heap.key,
            "item_id": heap.item,
            "coin": heap.coin,
            "name": "",
            "img": None,
            "count": copy.coins_in(heap),
            "count_path": heap.path,
            "inside": around(heap.item),
        }

    def gear_find(item: InventoryItem) -> Find:
        return {
            "key": item.id,
            "item_id": item.id,
            "coin": None,
            "name": layout.public_name(item, unknown),
            "img": None if layout.is_secret(item) else item.text("img"),
            "count": layout.count(item),
            "count_path": layout.quantity_path(item.values) if layout.quantity(item) else None,
            "inside": around(copy.container_of.get(item.id)),
        }

    heaps = (heap for heap in copy.heaps() if copy.is_on_person(heap.item))
    return _nested([*map(coins, heaps), *map(gear_find, gear.values())])


def _nested(finds: list[Listed]) -> list[Listed]:
    """The `finds` in the same order, except that each container is followed by its contents."""
    contents: defaultdict[str | None, list[Listed]] = defaultdict(list)
    for find in finds:
        contents[find["inside"]].append(find)
    ordered, waiting = [], contents[None][::-1]
    while waiting:
        ordered.append(waiting.pop())
        waiting += reversed(contents[ordered[-1]["key"]])
    return ordered


def coins_first(finds: list[Listed]) -> list[Listed]:
    """`finds` in the order to show them: loose coins, then containers with coins, then the rest."""
    with_coins: set[str | None] = set()
    for find in reversed(finds):
        if find["coin"] or find["key"] in with_coins:
            with_coins |= {find["key"], find["inside"]}
    return _nested(sorted(finds, key=lambda find: find["key"] not in with_coins))


def found(copy: WorkingCopy, there: list[Find], approved: Mapping[str, int]) -> list[Find]:
    """What the thieves see of the finds `there`, as far as `approved`. Hidden items hide their contents."""
    seen: dict[str, Find] = {}
    for find in there:
        in_view = find["inside"] is None or find["inside"] in seen
        count = min(find["count"], approved.get(find["key"], 0))
        if in_view and count and not is_hidden(copy, find):
            seen[find["key"]] = {**find, "count": count}
    return coins_first(list(seen.values()))


def item_of(copy: WorkingCopy, find: Find) -> InventoryItem | None:
    """The item that `find` is, or that holds these coins."""
    return copy.items.get(find["item_id"] or "")


def is_hidden(copy: WorkingCopy, find: Find) -> bool:
    """Whether the GM has flagged it as never to be found."""
    item = item_of(copy, find)
    return item is not None and item.hidden
