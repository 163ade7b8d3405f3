"""Moves coins and gear from a victim to a thief, and back."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from decimal import Decimal

from mugging.robbery.changes import Value, as_json
from mugging.robbery.finds import Find
from mugging.robbery.loot import KeptCoins, Link, Loot, LootCoins, LootItem, LootTotal, summed
from mugging.robbery.working_copy import Heap, WorkingCopy
from mugging.sheets import limits
from mugging.sheets.inventory_layout import Coin


def with_contents(finds: list[Find], wanted: Mapping[str, int]) -> list[Find]:
    """As much of what is `wanted` as there is. A container that is taken brings all that was found in it."""
    chosen: list[Find] = []
    whole: set[str] = set()
    for find in finds:
        count = find["count"] if find["inside"] in whole else min(wanted.get(find["key"], 0), find["count"])
        if count == find["count"]:
            whole.add(find["key"])
        if count:
            chosen.append({**find, "count": count})
    return chosen


def take(victim: WorkingCopy, thief: WorkingCopy, chosen: list[Find]) -> Loot:
    """Move the `chosen` finds to the thief. Gear arrives unequipped, and unidentified gear stays so.

    Raises:
        MuggingError: The thief would have too much to be read again, by Undo or by their next mugging.
    """
    was_in, entries, heaps = dict(victim.container_of), victim.contents_entries(), _by_key(victim)
    coins = [_take_coins(victim, thief, heaps[each["key"]], each["count"]) for each in chosen if each["coin"]]
    gear = list(_with_parts(victim, [find for find in chosen if not find["coin"]]))
    new_ids = {find["key"]: next(thief.new_ids) for find in gear}
    secret = _secret(victim, gear)
    items = [_take_item(victim, thief, find, new_ids, is_secret=find["key"] in secret) for find in gear]
    for find in gear:
        if (container := find["inside"]) and container not in victim.items:
            thief.put(new_ids[find["key"]], new_ids[container], entries.get(find["key"]))
    weapons = sum(item.type == "weapon" for item in thief.items.values())
    for what, count in {**thief.size(), "weapons": weapons}.items():
        limits.check(what, count, "too_much_to_carry")
    return {
        "coins": coins,
        "items": items,
        "links": [
            _link(inner, outer, entries.get(inner))
            for inner, outer in was_in.items()
            if inner in new_ids or outer in new_ids
        ],
        "kept": [{"key": each.source.key, "to": each.to.key, "count": each.coins} for each in victim.spilt],
    }


def _link(item: str, container: str, entry: object) -> Link:
    link: Link = {"item": item, "container": container}
    return link if entry in (None, item) else {**link, "entry": entry}


def _by_key(copy: WorkingCopy) -> dict[str, Heap]:
    return {heap.key: heap for heap in copy.heaps()}


def _take_coins(victim: WorkingCopy, thief: WorkingCopy, heap: Heap, count: int) -> LootCoins:
    victim.add_coins(heap, -count)
    to = thief.pocket(heap.coin, count, (victim, heap))
    return {
        "key": heap.key,
        "coin": heap.coin,
        "count": count,
        "to": to.key,
        "debt": as_json(thief.debt_at_start(to)),
        "is_new": thief.is_new(to.item),
    }


def _with_parts(victim: WorkingCopy, gear: list[Find]) -> Iterator[Find]:
    """Each of `gear`, followed by its parts unless some of its stack stays behind."""
    layout, parts_of = victim.layout, defaultdict(list)
    for inner, outer in victim.container_of.items():
        if victim.is_part(inner) and not victim.items[inner].hidden:
            parts_of[outer].append(victim.items[inner])
    waiting = gear[::-1]
    while waiting:
        yield (find := waiting.pop())
        key, whole = find["key"], victim.items[find["key"]]
        for part in reversed(parts_of[key] if find["count"] == layout.count(whole) else []):
            name = find["name"] if layout.is_secret(whole) else layout.public_name(part, find["name"])
            if count := layout.count(part):
                waiting.append(
                    {**find, "key": part.id, "item_id": part.id, "name": name, "count": count, "inside": key}
                )


def _secret(victim: WorkingCopy, gear: list[Find]) -> set[str]:
    """The keys of the unidentified `gear`, and of its parts, whose names would give it away."""
    keys: set[str] = set()
    for find in gear:
        key = find["key"]
        if victim.layout.is_secret(victim.items[key]) or (victim.is_part(key) and find["inside"] in keys):
            keys.add(key)
    return keys


def _take_item(
    victim: WorkingCopy, thief: WorkingCopy, find: Find, new_ids: Mapping[str, str], *, is_secret: bool
) -> LootItem:
    layout, key, name, count = victim.layout, find["key"], find["name"], find["count"]
    item, id = victim.items[key], new_ids[key]
    references = {path: item.text(path) or "" for path in layout.reference_paths}
    values = {
        **layout.stow(item),
        **({layout.identified_path: False, **layout.disguise(item, name)} if is_secret else {}),
        **{path: new_ids[used] for path, used in references.items() if used in new_ids},
    }
    before: list[Value] = [
        {"path": path, "value": old}
        for path, old in item.values.items()
        if path in values or path in layout.kept_elsewhere
    ]
    _hand_over(victim, thief, key, id, count, values)
    return {"key": key, "id": id, "name": name, "count": count, "before": before}


def return_loot(thief: WorkingCopy, victim: WorkingCopy, loot: Loot) -> list[LootTotal]:
    """Return as much of `loot` as the thief still has, as it was. Gives what could not be returned."""
    missing: list[LootTotal] = []
    for stolen in loot["items"]:
        item = thief.items.get(stolen["id"])
        count = min(thief.layout.count(item), stolen["count"]) if item else 0
        if item:
            _return_item(thief, victim, stolen, count)
        missing.append({"coin": None, "name": stolen["name"], "count": stolen["count"] - count})

    for link in loot["links"]:
        inner, outer = link["item"], link["container"]
        if inner in victim.items and outer in victim.items and victim.twins.keys() & {inner, outer}:
            victim.put(inner, outer, link.get("entry"))

    heaps = _by_key(victim)
    for kept in loot.get("kept", []):
        _repack(victim, heaps, kept)
    places = _Places(thief)
    for coins in loot["coins"]:
        count = _return_coins(thief, victim, places, heaps.get(coins["key"]), coins)
        missing.append({"coin": coins["coin"], "name": "", "count": coins["count"] - count})
    return summed(missing)


def _return_item(thief: WorkingCopy, victim: WorkingCopy, stolen: LootItem, count: int) -> None:
    """Return an item to the victim's stack if that is still there, or else under its old id."""
    key = stolen["key"]
    stack = victim.items.get(key)
    if stack and (left := victim.layout.quantity(stack)) is not None:
        victim.set_quantity(key, left + count)
        _remove_from_stack(thief, stolen["id"], count)
    else:
        values = {each["path"]: each["value"] for each in stolen["before"]}
        _hand_over(thief, victim, stolen["id"], next(victim.new_ids) if stack else key, count, values)


def _hand_over(
    giver: WorkingCopy, taker: WorkingCopy, id: str, new_id: str, count: int, values: Mapping[str, object]
) -> None:
    taker.receive(giver, id, new_id, values)
    if count < giver.layout.count(giver.items[id]):
        taker.set_quantity(new_id, count)
    _remove_from_stack(giver, id, count)


def _remove_from_stack(giver: WorkingCopy, id: str, count: int) -> None:
    """Take `count` off a stack. An empty stack is deleted, unless it also counts some kept elsewhere."""
    layout, item = giver.layout, giver.items[id]
    left = layout.count(item) - count
    if left or any(map(item.number, layout.banked_paths)):
        giver.set_quantity(id, left)
    else:
        giver.remove(id)


def _repack(victim: WorkingCopy, heaps: Mapping[str, Heap], kept: KeptCoins) -> None:
    """Put the coins that stayed back into their container, as far as the victim still has them."""
    if (container := heaps.get(kept["key"])) and (loose := heaps.get(kept["to"])):
        count = min(kept["count"], max(as_json(victim.balance(loose)), 0))
        victim.add_coins(loose, -count)
        victim.add_coins(container, count)


class _Places:
    """The thief's places for coins. They are listed once, as loot may hold thousands of heaps."""

    def __init__(self, thief: WorkingCopy) -> None:
        self._thief, self._by_key = thief, _by_key(thief)
        self._not_emptied: defaultdict[Coin, deque[Heap]] = defaultdict(deque)
        for heap in sorted(self._by_key.values(), key=lambda heap: not thief.is_on_person(heap.item)):
            self._not_emptied[heap.coin].append(heap)

    def to_take_from(self, stolen: LootCoins) -> Iterator[Heap]:
        """Where the coins went, and then the others. Ask for the next only when the last has been emptied."""
        first = self._by_key.get(stolen.get("to", ""))
        if first and first.coin == stolen["coin"] and self._is_there(first):
            yield first
        others = self._not_emptied[stolen["coin"]]
        while others:
            if self._is_there(others[0]):
                yield others[0]
            others.popleft()

    def _is_there(self, heap: Heap) -> bool:
        return heap.item is None or heap.item in self._thief.items


def _return_coins(
    thief: WorkingCopy, victim: WorkingCopy, places: _Places, home: Heap | None, stolen: LootCoins
) -> int:
    """Return coins, first from where they went, then from the thief's others. Gives how many."""
    coin, left = stolen["coin"], stolen["count"]
    for heap in places.to_take_from(stolen):
        went_here = heap.key == stolen.get("to")
        debt = Decimal(str(stolen.get("debt", 0) if went_here else 0))
        if (count := min(int(thief.balance(heap) + debt), left)) <= 0:
            continue
        left -= count
        thief.add_coins(heap, -count)
        if home:
            victim.add_coins(home, count)
        to = home or victim.pocket(coin, count, (thief, heap))
        if heap.item and went_here and stolen.get("is_new") and not thief.balance(heap):
            if to.item:
                thief.twins[heap.item] = to.item  # A rollback recreates the heap from that item.
            _remove_from_stack(thief, heap.item, 0)
        if not left:
            break
    return stolen["count"] - left
