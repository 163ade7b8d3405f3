"""Which of an actor's items is in which, and so what is not on their person."""

from collections import defaultdict
from collections.abc import Mapping

from mugging.sheets.inventory_layout import InventoryLayout
from mugging.sheets.sheet import Item, as_list


def listed_in(layout: InventoryLayout, container: Item) -> list[object]:
    """The entries of a container's own list of its contents, if it keeps one."""
    return as_list(container.raw(layout.contents_path)) or []


def container_of(layout: InventoryLayout, items: Mapping[str, Item]) -> dict[str, str]:
    """The id of the container that each of `items` is in, if it is in one."""
    if layout.container_path:
        pairs = [(id, item.text(layout.container_path) or "") for id, item in items.items()]
    else:
        pairs = [(layout.id_in(entry), id) for id, item in items.items() for entry in listed_in(layout, item)]
    found: dict[str, str] = {}
    for inner, outer in pairs:
        outermost = outer
        while outermost in found:
            outermost = found[outermost]
        # A link that would put a container inside itself is ignored.
        if inner in items and outer in items and inner != outermost:
            found.setdefault(inner, outer)
    return found


def kept_elsewhere(
    layout: InventoryLayout, items: Mapping[str, Item], containers: Mapping[str, str]
) -> set[str]:
    """The ids of the `items` that the sheet says are kept elsewhere, and of all that is in those."""
    contents = defaultdict(list)
    for inner, outer in containers.items():
        contents[outer].append(inner)
    found, waiting = set(), [id for id, item in items.items() if layout.is_kept_elsewhere(item)]
    while waiting:
        found.add(id := waiting.pop())
        waiting += contents.pop(id, [])
    return found
