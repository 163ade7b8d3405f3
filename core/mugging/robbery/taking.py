"""Moves coins and gear from a victim to a thief, and back."""

from collections import Counter
from collections.abc import Iterable, Mapping

from typing_extensions import TypedDict

from mugging.robbery.changes import Value
from mugging.robbery.finds import Find
from mugging.robbery.holdings import Holdings
from mugging.sheets.belongings import COINS, Coin


class Good(TypedDict):
    """A number of one coin, or of one item under the name that players know."""

    coin: Coin | None
    name: str
    count: int


class TakenCoins(TypedDict):
    """Coins that were taken from the place that `key` names."""

    key: str
    coin: Coin
    count: int


class TakenItem(TypedDict):
    """An item that was taken.

    Attributes:
        key: Its id on the victim.
        id: Its id on the thief.
        before: The values that the move changed, as they were.
    """

    key: str
    id: str
    name: str
    count: int
    before: list[Value]


class Link(TypedDict):
    """One of the victim's items, and the container that it was in."""

    item: str
    container: str


class Loot(TypedDict):
    """All that is needed to give a robbery's goods back."""

    coins: list[TakenCoins]
    items: list[TakenItem]
    links: list[Link]


def with_contents(finds: list[Find], wanted: Mapping[str, int]) -> list[Find]:
    """As much of what is `wanted` as there is. A container that is taken brings all that was found in it."""
    taken: list[Find] = []
    whole: set[str] = set()
    for find in finds:
        count = find["count"] if find["inside"] in whole else min(wanted.get(find["key"], 0), find["count"])
        if count == find["count"]:
            whole.add(find["key"])
        if count:
            taken.append({**find, "count": count})
    return taken


def take(victim: Holdings, thief: Holdings, taken: list[Find]) -> Loot:
    """Move what is `taken` to the thief. Gear arrives unequipped, and keeps any secret."""
    system, was_in = victim.system, dict(victim.container_of)
    loot: Loot = {"coins": [], "items": [], "links": []}
    heaps = {heap.key: heap for heap in victim.heaps()}
    for find in taken:
        if coin := find["coin"]:
            victim.add_coins(heaps[find["key"]], -find["count"])
            thief.pocket(coin, find["count"])
            loot["coins"].append({"key": find["key"], "coin": coin, "count": find["count"]})

    for find in (find for find in taken if not find["coin"]):
        key, name, count, id = find["key"], find["name"], find["count"], next(thief.new_ids)
        item = victim.items[key]
        values = {**system.stow(item), **(system.disguise(item, name) if system.is_secret(item) else {})}
        before: list[Value] = [
            {"path": path, "value": old} for path, old in item.values.items() if values.get(path, old) != old
        ]
        _hand_over(victim, thief, key, id, count, values)
        if (container := find["inside"]) and container not in victim.items:
            thief.put(id, victim.twins[container])
        loot["items"].append({"key": key, "id": id, "name": name, "count": count, "before": before})

    moved = {item["key"] for item in loot["items"]}
    loot["links"] = [
        {"item": inner, "container": outer} for inner, outer in was_in.items() if moved & {inner, outer}
    ]
    return loot


def give_back(thief: Holdings, victim: Holdings, loot: Loot) -> list[Good]:
    """Return as much of `loot` as the thief still has, as it was. Gives what could not be returned."""
    missing: list[Good] = []
    for taken in loot["items"]:
        item = thief.items.get(taken["id"])
        count = min(thief.system.count(item), taken["count"]) if item else 0
        if count:
            _return_item(thief, victim, taken, count)
        missing.append({"coin": None, "name": taken["name"], "count": taken["count"] - count})

    for link in loot["links"]:
        inner, outer = link["item"], link["container"]
        if inner in victim.items and outer in victim.items and victim.twins.keys() & {inner, outer}:
            victim.put(inner, outer)

    heaps = {heap.key: heap for heap in victim.heaps()}
    for coins in loot["coins"]:
        count = _collect(thief, coins["coin"], coins["count"])
        if count and coins["key"] in heaps:
            victim.add_coins(heaps[coins["key"]], count)
        else:
            victim.pocket(coins["coin"], count)
        missing.append({"coin": coins["coin"], "name": "", "count": coins["count"] - count})
    return summed(missing)


def _return_item(thief: Holdings, victim: Holdings, taken: TakenItem, count: int) -> None:
    """Put it back on its stack if that is still there, or else under its old id."""
    system, key = victim.system, taken["key"]
    stack = victim.items.get(key)
    if stack and (left := stack.number(system.quantity_path)) is not None:
        victim.set_quantity(key, left + count)
        _give_up(thief, taken["id"], count)
    else:
        values = {each["path"]: each["value"] for each in taken["before"]}
        _hand_over(thief, victim, taken["id"], next(victim.new_ids) if stack else key, count, values)


def _hand_over(
    giver: Holdings, taker: Holdings, id: str, new_id: str, count: int, values: Mapping[str, object]
) -> None:
    taker.receive(giver, id, new_id, values)
    if count < giver.system.count(giver.items[id]):
        taker.set_quantity(new_id, count)
    _give_up(giver, id, count)


def _give_up(giver: Holdings, id: str, count: int) -> None:
    if left := giver.system.count(giver.items[id]) - count:
        giver.set_quantity(id, left)
    else:
        giver.remove(id)


def _collect(thief: Holdings, coin: Coin, wanted: int) -> int:
    """Take up to `wanted` of `coin` from wherever the thief has it. Gives how many that was."""
    left = wanted
    for heap in thief.heaps():
        if heap.coin == coin and (count := min(thief.coins_in(heap), left)):
            thief.add_coins(heap, -count)
            left -= count
    return wanted - left


def summed(goods: Iterable[Good]) -> list[Good]:
    """The `goods` with like added to like, the coins first."""
    counts: Counter[tuple[Coin | None, str]] = Counter({(coin, ""): 0 for coin in COINS})
    for good in goods:
        counts[good["coin"], good["name"]] += good["count"]
    return [{"coin": coin, "name": name, "count": count} for (coin, name), count in counts.items() if count]
