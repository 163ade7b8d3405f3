"""A working copy of one actor's coins and gear. A robbery is played on two of these, and then written."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mugging.robbery.changes import Arrival, Changes, Departure, Edit, recount
from mugging.robbery.holder import Holder, Thing
from mugging.sheets.belongings import Belongings, Coin, amount
from mugging.sheets.sheet import entries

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
        """Its name among the finds."""
        return f"{self.item or ''}:{'purse-' * self.is_purse}{self.coin}"


class Holdings:
    """What an actor holds, with the ways to change that.

    Attributes:
        container_of: The id of the container that each item is in, if it is in one.
        twins: For an item that has come or gone, the id of the same item on the other actor.
    """

    def __init__(self, holder: Holder, system: Belongings, new_ids: Iterator[str]) -> None:
        self.holder, self.system, self.new_ids = holder, system, new_ids
        purse = {f"{holder.purse.path}.coins.{coin}": count for coin, count in holder.purse.coins.items()}
        self.values = holder.values | purse | {f"{holder.purse.path}.rolled": bool(holder.purse.rolled)}
        self.items = {item.id: _copy(item, item.id) for item in holder.items}
        self.container_of = self._containers()
        self.twins: dict[str, str] = {}
        self._counts: set[tuple[str | None, str]] = set()
        self._before = {key: dict(values) for key, values in self._state().items()}

    def _containers(self) -> dict[str, str]:
        system = self.system
        if system.container_path:
            pairs = [(id, item.text(system.container_path) or "") for id, item in self.items.items()]
        else:
            pairs = [(system.id_in(entry), id) for id in self.items for entry in self._listed_in(id)]
        found: dict[str, str] = {}
        for inner, outer in pairs:
            outermost = outer
            while outermost in found:
                outermost = found[outermost]
            # A link that would put a container inside itself is ignored.
            if inner in self.items and outer in self.items and inner != outermost:
                found.setdefault(inner, outer)
        return found

    def _listed_in(self, id: str) -> list[object]:
        return entries(self.items[id].raw(self.system.contents_path)) or []

    def _state(self) -> State:
        return {None: self.values, **{id: item.values for id, item in self.items.items()}}

    def _values_of(self, item: str | None) -> Values:
        return self.values if item is None else self.items[item].values

    def own_heap(self, coin: Coin) -> Heap:
        """The place for `coin` on the sheet, or else in the purse."""
        path = self.system.coin_path.format(coin)
        on_sheet = path and (path in self.values or self.holder.is_character)
        return Heap(coin, None, path) if on_sheet else self.purse_heap(coin)

    def purse_heap(self, coin: Coin) -> Heap:
        """The place for `coin` in the purse. Unlike the sheet's coins, no other token inherits these."""
        return Heap(coin, None, f"{self.holder.purse.path}.coins.{coin}", is_purse=True)

    def heaps_on(self, item: Thing) -> list[Heap]:
        """The places for coins in `item`: one if it is a heap of coins, several if it is a container."""
        if coin := self.system.coin_of(item):
            return [Heap(coin, item.id, self.system.quantity_path)]
        heaps = (
            Heap(each, item.id, self.system.container_coin_path.format(each)) for each in self.system.coins
        )
        return [heap for heap in heaps if heap.path in item.values]

    def heaps(self) -> list[Heap]:
        """Every place for coins, the actor's own first."""
        on_items = (heap for item in self.items.values() for heap in self.heaps_on(item))
        own = (heap(coin) for coin in self.system.coins for heap in (self.own_heap, self.purse_heap))
        return [*dict.fromkeys(own), *on_items]

    def coins_in(self, heap: Heap) -> int:
        """How many whole coins `heap` holds."""
        return max(int(amount(self._values_of(heap.item).get(heap.path)) or 0), 0)

    def add_coins(self, heap: Heap, count: int) -> None:
        """Add to `heap`, or take from it if `count` is negative."""
        self._add(heap.item, heap.path, count, as_text=self.system.coins_as_text and not heap.is_purse)
        if heap.is_purse:
            self.set_on_purse("version", PURSE_VERSION)

    def set_on_purse(self, key: str, value: object) -> None:
        """Store a value in the purse's flag."""
        self.values[f"{self.holder.purse.path}.{key}"] = value

    def pocket(self, coin: Coin, count: int) -> None:
        """Put coins where this actor keeps them."""
        if not count:
            return
        new = self.system.new_coins(coin) if self.holder.is_character else {}
        if not new:
            self.add_coins(self.own_heap(coin), count)
            return
        item = next((item for item in self.items.values() if self.system.coin_of(item) == coin), None)
        if item is None:
            item = Thing(id=next(self.new_ids), name=str(new["name"]), type=str(new["type"]), values=new)
            self.items[item.id] = item
        self.add_coins(Heap(coin, item.id, self.system.quantity_path), count)

    def set_quantity(self, id: str, count: int) -> None:
        """Make a stack hold `count`."""
        path = self.system.quantity_path
        self._add(id, path, count - (self.items[id].number(path) or 0), as_text=False)

    def _add(self, item: str | None, path: str, count: int, *, as_text: bool) -> None:
        values = self._values_of(item)
        stored = values.get(path)
        values[path] = recount(stored, count, as_text=as_text or isinstance(stored, str))
        self._counts.add((item, path))

    def put(self, id: str, container: str | None) -> None:
        """Put an item into a container, or take it out of any."""
        system, item = self.system, self.items[id]
        if old := self.container_of.pop(id, None):
            self._list_in(old, [entry for entry in self._listed_in(old) if system.id_in(entry) != id])
        if container:
            self.container_of[id] = container
            others = [entry for entry in self._listed_in(container) if system.id_in(entry) != id]
            self._list_in(container, [*others, system.contents_entry(item, self.holder.uuid)])
        if system.container_path and (container or item.raw(system.container_path)):
            item.values[system.container_path] = container or system.no_container

    def _list_in(self, container: str, contents: list[object]) -> None:
        if self.system.contents_path:
            self.items[container].values[self.system.contents_path] = contents

    def receive(self, giver: "Holdings", id: str, new_id: str, values: Mapping[str, object]) -> None:
        """Take in a copy of the `giver`'s item, with `values` set, empty and in no container."""
        item = self.items[new_id] = _copy(giver.items[id], new_id, values)
        self.twins[new_id], giver.twins[id] = id, new_id
        self.put(new_id, None)
        if listed := self._listed_in(new_id):
            self._list_in(
                new_id, [entry for entry in listed if self.system.id_in(entry) not in giver._before]
            )
        item.values.update({heap.path: 0 for heap in self.heaps_on(item)})

    def remove(self, id: str) -> None:
        """Give up an item. Whatever is still in it stays with this actor."""
        around = self.container_of.get(id)
        for inner in [inner for inner, outer in self.container_of.items() if outer == id]:
            self.put(inner, around)
        for heap in self.heaps_on(self.items[id]):
            self.pocket(heap.coin, self.coins_in(heap))
        self.put(id, None)
        del self.items[id]

    def changes(self) -> Changes:
        """The changes that bring the real actor into line with this copy."""
        return self._difference(self._before, self._state())

    def reversal(self) -> Changes:
        """What takes `changes` back."""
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
        paths = [path for path in self.system.arrival_paths if path in values] if twin else values
        return {
            "id": id,
            "copy_of": twin,
            "values": [{"path": path, "value": values[path]} for path in paths],
        }

    def _departure(self, id: str, values: Values) -> Departure:
        path = self.system.quantity_path
        return {"id": id, "values": [{"path": path, "value": values[path]}] if path in values else []}

    def _edit(self, item: str | None, path: str, old: object, new: object) -> Edit:
        add = int((amount(new) or 0) - (amount(old) or 0)) if (item, path) in self._counts else None
        return {"item": item, "path": path, "value": new, "add": add}


def _copy(item: Thing, id: str, more: Mapping[str, object] | None = None) -> Thing:
    values = {**item.values, "name": item.name, **(more or {})}
    return Thing.model_construct(
        id=id, name=str(values["name"]), type=item.type, hidden=item.hidden, values=values
    )
