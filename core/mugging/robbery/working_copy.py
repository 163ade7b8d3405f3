"""A working copy of one actor's coins and gear. A robbery is played on two of these, and then written."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from math import inf
from typing import NamedTuple

from mugging.robbery.changes import Arrival, Changes, Departure, Edit, as_json, recount
from mugging.robbery.inventory import Inventory, InventoryItem
from mugging.sheets import containers, limits
from mugging.sheets.inventory_layout import Coin, InventoryLayout, amount
from mugging.sheets.sheet import letters_in

PURSE_VERSION = 1

Values = dict[str, object]
State = dict[str | None, Values]
"""The values of each item by its id, and the actor's own under None."""


class Heap(NamedTuple):
    """A place that holds a count of one coin: on the actor, or on the item whose id is `item`."""

    coin: Coin
    item: str | None
    path: str
    is_purse: bool = False

    @property
    def key(self) -> str:
        """The key of these coins as a find, such as `:gp`, `:purse-gp` or `ITEM-ID:gp`."""
        return f"{self.item or ''}:{'purse-' * self.is_purse}{self.coin}"


class Spill(NamedTuple):
    """Coins that stayed with an actor when the container that held them left."""

    source: Heap
    to: Heap
    coins: int | float


class WorkingCopy:
    """One actor's inventory, which a robbery changes in memory.

    Attributes:
        actor: The inventory as it was sent.
        layout: Where the game system keeps coins and gear.
        container_of: The id of the container that each item is in, if it is in one.
        twins: For an item that has come or gone, the id of the same item on the other actor.
        spilt: The coins that stayed behind when their containers left.
        drag_method: `Arrival.through` for each item that comes from the other actor.
    """

    def __init__(
        self,
        actor: Inventory,
        layout: InventoryLayout,
        new_ids: Iterator[str],
        item_types: Collection[str] = (),
    ) -> None:
        self.actor, self.layout, self.new_ids = actor, layout, new_ids
        purse = {f"{actor.purse.path}.coins.{coin}": count for coin, count in actor.purse.coins.items()}
        self.values = actor.values | purse | {f"{actor.purse.path}.rolled": bool(actor.purse.rolled)}
        self.items = {item.id: _copy(item, item.id) for item in actor.items}
        self.container_of = containers.container_of(layout, self.items)
        for what, count in self.size().items():
            limits.check(what, count)
        self._ever_in = containers.contents_of(self.container_of)
        self._relisted: defaultdict[str, dict[str, list[object]]] = defaultdict(dict)
        self._elsewhere = containers.kept_elsewhere(layout, self.items, self.container_of)
        self._carried_coins: defaultdict[Coin, dict[str, None]] = defaultdict(dict)  # Item ids, in order.
        for item in self.items.values():
            self._gain(item)
        self.twins: dict[str, str] = {}
        self.spilt: list[Spill] = []
        self.drag_method: str | None = None
        self._coins_are_items = layout.keeps_coins_as_items(actor, actor.items, item_types)
        self._counts: set[tuple[str | None, str]] = set()
        self._before = {key: dict(values) for key, values in self._state().items()}

    def size(self) -> dict[str, int]:
        """How much it has of each thing that slows a robbery, by the keys of `limits.MOST`."""
        return {
            "items": len(self.items),
            "letters": letters_in(self.items.values()),
            "depth": containers.depth(self.container_of),
            "heaps": sum(len(self.heaps_on(item)) for item in self.items.values()),
        }

    def _listed_in(self, id: str) -> list[object]:
        self._update_list(id)
        return containers.listed_in(self.layout, self.items[id])

    def _update_list(self, id: str) -> None:
        """Rewrite a container's list of contents, once for all that has gone in or out since."""
        if changed := self._relisted.pop(id, None):
            listed = containers.listed_in(self.layout, self.items[id])
            kept = [entry for entry in listed if self.layout.id_in(entry) not in changed]
            self._list_in(id, [*kept, *(entry for entries in changed.values() for entry in entries)])

    def _relist(self, container: str, id: str, entries: list[object]) -> None:
        """Note that `entries` go to the end of a container's list, in place of any for the item `id`."""
        self._relisted[container].pop(id, None)
        self._relisted[container][id] = entries

    def _state(self) -> State:
        for id in list(self._relisted):
            self._update_list(id)
        return {None: self.values, **{id: item.values for id, item in self.items.items()}}

    def _values_of(self, item: str | None) -> Values:
        return self.values if item is None else self.items[item].values

    def is_on_person(self, id: str | None) -> bool:
        """Whether neither this item nor any container around it is kept elsewhere."""
        return id not in self._elsewhere

    def is_part(self, id: str) -> bool:
        """Whether this item is only a part of its container, like a spell in a book."""
        outer = self.container_of.get(id)
        return outer is not None and self.layout.is_part_of(self.items[id], self.items[outer])

    def is_new(self, id: str | None) -> bool:
        """Whether this item was not there at the start."""
        return id not in self._before

    def own_heap(self, coin: Coin) -> Heap:
        """The place for `coin` on the sheet, or else in the purse."""
        path = self.layout.coin_field(self.actor, coin)
        return Heap(coin, None, path) if path else self.purse_heap(coin)

    def purse_heap(self, coin: Coin) -> Heap:
        """The place for `coin` in the purse. Unlike the sheet's coins, no other token inherits these."""
        return Heap(coin, None, f"{self.actor.purse.path}.coins.{coin}", is_purse=True)

    def heaps_on(self, item: InventoryItem) -> list[Heap]:
        """The places for coins in `item`: one if it is a heap of coins, several if it is a container."""
        if coin := self.layout.coin_of(item):
            return [Heap(coin, item.id, self.layout.quantity_path(item.values))]
        return self._heaps_inside(item)

    def _heaps_inside(self, item: InventoryItem) -> list[Heap]:
        heaps = (
            Heap(each, item.id, self.layout.container_coin_path.format(each)) for each in self.layout.coins
        )
        return [heap for heap in heaps if heap.path in item.values]

    def heaps(self) -> list[Heap]:
        """Every place for coins, the actor's own first."""
        on_items = (heap for item in self.items.values() for heap in self.heaps_on(item))
        own = (heap(coin) for coin in self.layout.coins for heap in (self.own_heap, self.purse_heap))
        return [*dict.fromkeys(own), *on_items]

    def balance(self, heap: Heap) -> Decimal:
        """What `heap` holds, which may be a fraction or a debt."""
        return amount(self._values_of(heap.item).get(heap.path)) or Decimal(0)

    def debt_at_start(self, heap: Heap) -> Decimal:
        """How far below 0 `heap` was before the robbery."""
        return max(-(amount(self._before.get(heap.item, {}).get(heap.path)) or Decimal(0)), Decimal(0))

    def coins_in(self, heap: Heap) -> int:
        """How many whole coins `heap` holds."""
        return max(int(self.balance(heap)), 0)

    def add_coins(self, heap: Heap, count: float) -> None:
        """Add to `heap`, or take from it if `count` is negative."""
        self._add(heap.item, heap.path, count, as_text=self.layout.coins_as_text and not heap.is_purse)
        if heap.is_purse:
            self.set_on_purse("version", PURSE_VERSION)

    def set_on_purse(self, key: str, value: object) -> None:
        """Store a value in the purse's flag."""
        self.values[f"{self.actor.purse.path}.{key}"] = value

    def pocket(self, coin: Coin, count: float, source: tuple["WorkingCopy", Heap] | None = None) -> Heap:
        """Put coins where this actor keeps those that they carry, and give that place.

        Args:
            coin: Which coin.
            count: How many.
            source: Whose they were, and where. If a new item is needed to hold them, that one is copied.
        """
        item = self._coin_item(coin, source) if self._coins_are_items else None
        heap = self.heaps_on(item)[0] if item else self.own_heap(coin)
        self.add_coins(heap, count)
        return heap

    def _coin_item(self, coin: Coin, source: tuple["WorkingCopy", Heap] | None) -> InventoryItem | None:
        if (id := next(iter(self._carried_coins[coin]), None)) is not None:
            return self.items[id]
        if new := self.layout.new_coins(coin):
            return self._gain(
                InventoryItem(id=next(self.new_ids), name=str(new["name"]), type=str(new["type"]), values=new)
            )
        if source and (model := source[1].item):
            return self.receive(source[0], model, next(self.new_ids), {source[1].path: 0})
        return None

    def _gain(self, item: InventoryItem) -> InventoryItem:
        self.items[item.id] = item
        if (coin := self.layout.coin_of(item)) and self.is_on_person(item.id):
            self._carried_coins[coin][item.id] = None
        return item

    def set_quantity(self, id: str, count: int) -> None:
        """Make a stack hold `count`."""
        item = self.items[id]
        more = count - (self.layout.quantity(item) or 0)
        self._add(id, self.layout.quantity_path(item.values), more, as_text=False)

    def _add(self, item: str | None, path: str, count: float, *, as_text: bool) -> None:
        values = self._values_of(item)
        stored = values.get(path)
        values[path] = recount(stored, count, as_text=as_text or isinstance(stored, str), floor=-inf)
        self._counts.add((item, path))

    def contents_entries(self) -> dict[str, object]:
        """Each item's entry in its container's list of contents, if the game system keeps such lists."""
        return {
            inner: entry
            for outer in set(self.container_of.values())
            for entry in self._listed_in(outer)
            if self.container_of.get(inner := self.layout.id_in(entry)) == outer
        }

    def put(self, id: str, container: str | None, old_entry: object = None) -> None:
        """Put an item into a container, or take it out of any. `old_entry` is how it was last listed."""
        layout, item = self.layout, self.items[id]
        if old := self.container_of.pop(id, None):
            self._relist(old, id, [])
        if container:
            self.container_of[id] = container
            self._ever_in[container].append(id)
            self._relist(container, id, [layout.contents_entry(item, self.actor.uuid, old_entry)])
        if layout.container_path and (container or item.raw(layout.container_path)):
            item.values[layout.container_path] = container or layout.no_container

    def _list_in(self, container: str, contents: list[object]) -> None:
        if self.layout.contents_path:
            self.items[container].values[self.layout.contents_path] = contents

    def receive(
        self, giver: "WorkingCopy", id: str, new_id: str, values: Mapping[str, object]
    ) -> InventoryItem:
        """Take in a copy of the `giver`'s item, with `values` set, empty and in no container."""
        giver._update_list(id)
        item = self._gain(_copy(giver.items[id], new_id, values))
        self.twins[new_id], giver.twins[id] = id, new_id
        self.put(new_id, None)
        if listed := self._listed_in(new_id):
            self._list_in(
                new_id, [entry for entry in listed if self.layout.id_in(entry) not in giver._before]
            )
        counts = [heap.path for heap in self._heaps_inside(item)]
        counts += [path for path in self.layout.banked_paths if item.number(path)]
        item.values.update(dict.fromkeys(counts, 0))
        return item

    def remove(self, id: str) -> None:
        """Delete an item. Its remaining contents stay with this actor, and `spilt` lists any coins."""
        around = self.container_of.get(id)
        for inner in self._ever_in.pop(id, []):
            if self.container_of.get(inner) == id:
                self.put(inner, around)
        for heap in self._heaps_inside(self.items[id]):
            if count := as_json(self.balance(heap)):
                self.spilt.append(Spill(heap, self.pocket(heap.coin, count), count))
        self.put(id, None)
        del self.items[id]
        self._relisted.pop(id, None)
        for ids in self._carried_coins.values():
            ids.pop(id, None)

    def changes(self) -> Changes:
        """The changes that bring the real actor into line with this copy."""
        return self._difference(self._before, self._state())

    def rollback(self) -> Changes:
        """The changes that roll `changes` back."""
        return self._difference(self._state(), self._before)

    def _difference(self, old: State, new: State) -> Changes:
        arrivals = [self._arrival(id, values) for id, values in new.items() if id and id not in old]
        edits = [
            self._edit(id, path, old[id].get(path), values.get(path))
            for id, values in new.items()
            if id in old
            for path in values | old[id]
            if values.get(path) != old[id].get(path)
        ]
        return {
            "arrivals": arrivals,
            "edits": edits,
            "departures": [self._departure(id, values) for id, values in old.items() if id and id not in new],
        }

    def _arrival(self, id: str, values: Values) -> Arrival:
        twin = self.twins.get(id)
        if twin:
            paths = (self.layout.quantity_path(values), *self.layout.arrival_paths)
            values = {path: values[path] for path in paths if path in values}
        arrival: Arrival = {
            "id": id,
            "copy_of": twin,
            "values": [{"path": path, "value": value} for path, value in values.items()],
        }
        return {**arrival, "through": self.drag_method} if twin and self.drag_method else arrival

    def _departure(self, id: str, values: Values) -> Departure:
        path = self.layout.quantity_path(values)
        return {"id": id, "values": [{"path": path, "value": values[path]}] if path in values else []}

    def _edit(self, item: str | None, path: str, old: object, new: object) -> Edit:
        more = (amount(new) or Decimal(0)) - (amount(old) or 0)
        add = as_json(more) if (item, path) in self._counts else None
        return {"item": item, "path": path, "value": new, "add": add}


def _copy(item: InventoryItem, id: str, more: Mapping[str, object] | None = None) -> InventoryItem:
    values = {**item.values, "name": item.name, "type": item.type, **(more or {})}
    # Every field is given, as pydantic takes longer to make a default than we take to move the item.
    return InventoryItem.model_construct(
        id=id, name=str(values["name"]), type=item.type, hidden=item.hidden, values=values, remembered=[]
    )
