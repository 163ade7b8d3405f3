"""Applies active effects to an export's stored values, as Foundry does to a live actor's."""

from collections.abc import Callable, Iterable, Mapping
from operator import add, mul

from mugging.sheets import limits
from mugging.sheets.names import plain
from mugging.sheets.sheet import as_number

# In the order of their numbers. Foundry 14 stores the name, and earlier versions the number.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_ON_NUMBERS: dict[str, Callable[[int, int], int]] = {
    "multiply": mul,
    "add": add,
    "downgrade": min,
    "upgrade": max,
}
_LARGEST = 10**12


def applied(values: Mapping[str, object], changes: Iterable[Mapping[str, object]]) -> dict[str, object]:
    """A copy of `values` with `changes` applied. Formulas, and changes to other paths, are ignored."""
    changed = dict(values)
    for change in sorted(changes, key=_priority):
        if isinstance(key := change.get("key"), str) and key in changed:
            changed[key] = _changed(changed[key], _mode(change), change.get("value"))
    return changed


def adds(change: Mapping[str, object]) -> bool:
    """Whether `change` adds its value to what the sheet holds."""
    return _MODES[_mode(change)] == "add"


def _mode(change: Mapping[str, object]) -> int:
    said = plain(change.get("type", change.get("mode")))
    return next((number for number, name in enumerate(_MODES) if said in (name, str(number))), 0)


def _priority(change: Mapping[str, object]) -> int:
    stated = as_number(change.get("priority"))
    return 10 * _mode(change) if stated is None else stated


def _changed(value: object, mode: int, by: object) -> object:
    name, number = _MODES[mode], as_number(by)
    if isinstance(value, list):
        return _changed_list(value, name, by) if isinstance(by, str) else value
    old = 0 if value in ("", None) else as_number(value)
    if name == "override":
        is_text = isinstance(value, str) and old is None
        return by if is_text else value if number is None else number
    if name not in _ON_NUMBERS or old is None or number is None:
        return value
    return max(-_LARGEST, min(_ON_NUMBERS[name](old, number), _LARGEST))


def _changed_list(listed: list[object], mode: str, by: str) -> list[object]:
    """Apply a change to a list, such as condition immunities. Adding `-name` removes `name`."""
    if mode == "override":
        return [by]
    if mode != "add" or len(listed) > limits.MAX_LIST:
        return listed
    return [each for each in listed if each != by[1:]] if by.startswith("-") else [*listed, by]
