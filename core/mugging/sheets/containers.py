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
    further_out: dict[str, str] = {}  # Like `found`, but it skips ahead, so that a long chain is walked once.
    for inner, outer in pairs:
        if inner in found or inner not in items or outer not in items:
            continue
        outermost, passed = outer, []
        while outermost in further_out:
            passed.append(outermost)
            outermost = further_out[outermost]
        further_out |= dict.fromkeys(passed, outermost)
        # A link that would put a container inside itself is ignored.
        if inner != outermost:
            found[inner], further_out[inner] = outer, outermost
    return found


def depth(containers: Mapping[str, str]) -> int:
    """The most containers that are around any one item."""
    contents = contents_of(containers)
    level, count = [id for id in contents if id not in containers], 0
    while level := [inner for outer in level for inner in contents.get(outer, ())]:
        count += 1
    return count


def contents_of(containers: Mapping[str, str]) -> defaultdict[str, list[str]]:
    """The ids of what is directly in each container."""
    contents = defaultdict(list)
    for inner, outer in containers.items():
        contents[outer].append(inner)
    return contents


def kept_elsewhere(
    layout: InventoryLayout, items: Mapping[str, Item], containers: Mapping[str, str]
) -> set[str]:
    """The ids of the `items` that the sheet says are kept elsewhere, and of all that is in those."""
    contents = contents_of(containers)
    found, waiting = set(), [id for id, item in items.items() if layout.is_kept_elsewhere(item)]
    while waiting:
        found.add(id := waiting.pop())
        waiting += contents.pop(id, [])
    return found
