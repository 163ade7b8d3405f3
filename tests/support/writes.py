"""Descriptions of writes, with which a test says where `Tab.hold_at`, `delay` or `cut_off` is to strike."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

PAGE = "JournalEntryPage"
RECORD = "flags.mugging.mugging"


@dataclass(frozen=True)
class Description:
    """`fits` is given each operation that a tab sends. If `required`, the test fails unless one fits."""

    name: str
    fits: Callable[[dict], bool]
    required: bool = True


def write(name, action, kind, path=None, accepts=lambda _value: True):
    """An action on a type of document. With `path`, it must set that field to what `accepts` takes."""

    def sets_field(changes):
        for key in path.split("."):
            if not isinstance(changes, dict) or key not in changes:
                return False
            changes = changes[key]
        return accepts(changes)

    def fits(operation):
        if (operation["action"], operation["type"]) != (action, kind):
            return False
        return path is None or any(map(sets_field, operation["data"]))

    return Description(name, fits)


def nth_write(number, *, required=True):
    """Whichever write comes Nth from now. This is for sweeps over every write, and can be used once."""
    counter = count(1)
    return Description(f"write number {number}", lambda _: next(counter) == number, required)


def save_of_roll(number):
    """The write that first holds this many rolls. The GM's own are all saved together, with the plan."""
    return write(
        f"the save of roll {number}",
        "update",
        PAGE,
        f"{RECORD}.body.rolls",
        lambda rolls: len(rolls) >= number,
    )


CLAIM = write("the claim", "create", PAGE)
CALLING_OFF = write("the calling off", "update", PAGE, f"{RECORD}.stage", lambda stage: stage == "closing")
CHANGE_OF_HIT_POINTS = write("the change of hit points", "update", "Actor", "system")


def name_of(operation):
    """Such as `update JournalEntryPage: rolls, revision`."""
    name = f"{operation['action']} {operation['type']}"
    if operation["action"] != "update":
        return name
    return f"{name}: {', '.join(path for changes in operation['data'] for path in _paths(changes))}"


def _paths(changes, prefix=""):
    for key, value in changes.items():
        if prefix == f"{RECORD}." and key == "body":
            yield from value
        elif prefix == f"{RECORD}.":
            yield key
        elif isinstance(value, dict):
            yield from _paths(value, f"{prefix}{key}.")
        elif key != "_id":
            yield prefix + key
