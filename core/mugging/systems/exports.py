"""Turns the file of an actor exported from Foundry into a sheet, as the module does with a live one."""

from collections.abc import Callable, Iterable
from operator import add
from typing import Any

from mugging import documents
from mugging.errors import MuggingError
from mugging.messages import word
from mugging.systems import SYSTEMS, System
from mugging.systems.sheet import Answer, Bar, Change, Item, Sheet, as_number, entries
from mugging.typed import MAX_TEXT, Words

Data = dict[str, object]

OTHER = "other"
"""The id under which to ask for the reading that any game system gets."""

FACTS_VERSION = 1

_SYSTEM_IDS = Words.of([*SYSTEMS, OTHER])
_ACTOR_TYPES = ("character", "npc", "monster", "creature")
_ABSENT = object()

# Foundry 14 names the modes that earlier versions number.
_MODES: dict[str, Callable[[int, int], int]] = {
    **dict.fromkeys(("2", "add"), add),
    **dict.fromkeys(("3", "downgrade"), min),
    **dict.fromkeys(("4", "upgrade"), max),
    **dict.fromkeys(("5", "override"), lambda _, new: new),
}


def at(data: object, path: str, default: object = None) -> object:
    """What is at a dotted path of a document. Before Foundry 10, `system` was called `data`."""
    for depth, key in enumerate(path.split(".")):
        if not isinstance(data, dict):
            return default
        data = data.get("data" if depth == 0 and key == "system" and key not in data else key, default)
    return data


def parse(text: str) -> Data:
    """The actor in `text`.

    Raises:
        MuggingError: It is not well formed, or is something other than an actor.
    """
    try:
        data = documents.parse(text)
    except MuggingError as error:
        if error.code not in ("not_toml", "empty_file"):
            raise
        data = {}
    if not documents.is_actor(data):
        what = "scenario" if "victim" in map(str.casefold, data) else "other"
    elif data["type"] in _ACTOR_TYPES or not data.keys().isdisjoint(("items", "prototypeToken", "token")):
        return data
    else:
        what = "item"
    raise MuggingError("not_an_actor", what=word(f"document.{what}"))


def system_id(data: Data, chosen: str | None = None) -> str:
    """The id of the game system: the `chosen` one, the one that the export names, or the one that it fits.

    Raises:
        MuggingError: The chosen one is unknown, or the export names none and fits none or several.
    """
    if chosen is not None:
        try:
            return _SYSTEM_IDS.read(chosen)
        except MuggingError as error:
            raise MuggingError(error.code, "system", **error.values) from None
    for path in ("_stats.exportSource.systemId", "flags.exportSource.system", "_stats.systemId"):
        if named := _text(at(data, path)):
            return named
    ids = {system: name for name, system in reversed(SYSTEMS.items())}
    fits = [
        name
        for system, name in ids.items()
        if all(at(data, path, _ABSENT) is not _ABSENT for path in system.signature)
    ]
    if len(fits) != 1:
        raise MuggingError("which_system", choices=", ".join(sorted(fits) or [*SYSTEMS, OTHER]))
    return fits[0]


def sheet(data: Data, system: System) -> Sheet:
    """The paths of `data` that `system` asks for, with what its active effects do to them."""
    stored = _documents(data.get("items"))
    items = [Item(id=_text(item.get("_id")), **_document(item, system.item_paths)) for item in stored]
    bare = Sheet(items=items, exported=True, bar=_bar(data), **_document(data, system.actor_paths))

    effects = _documents(data.get("effects"))
    # Before Foundry 11, an item's effects were copied to the actor.
    copied = {_text(effect.get("origin")).rpartition(".")[2] for effect in effects} - {""}
    for source, item in zip(stored, items, strict=True):
        if system.in_use(bare, item) and item.id not in copied:
            effects += [effect for effect in _documents(source.get("effects")) if effect.get("transfer")]
    effects = [effect for effect in effects if not effect.get("disabled")]

    values, changes = dict(bare.values), []
    for effect in effects:
        for change in _documents(effect.get("changes") or at(effect, "system.changes")):
            key = _text(change.get("key"))
            if key in system.change_keys:
                changes.append(Change(effect=_text(effect.get("_id")), key=key, value=change.get("value")))
            if key in values:
                values[key] = _changed(values[key], change)
    by_effect = [[_text(status) for status in entries(effect.get("statuses")) or ()] for effect in effects]
    statuses = [status for group in by_effect for status in group]
    return bare.model_copy(
        update={"values": values, "changes": changes, "statuses": statuses, "effects": by_effect}
    )


def unread_items(data: Data) -> int:
    """How many items are only ids, as in a compendium's own storage."""
    return sum(isinstance(item, str) for item in entries(data.get("items")) or ())


def _text(value: object) -> str:
    # JSON can spell half a surrogate pair, which nothing can print.
    return str(value)[:MAX_TEXT].encode(errors="replace").decode() if isinstance(value, str | int) else ""


def _documents(value: object) -> list[Data]:
    return [member for member in entries(value) or () if isinstance(member, dict)]


def _document(data: Data, paths: Iterable[str]) -> dict[str, Any]:
    found = {str(path): at(data, path, _ABSENT) for path in paths}
    return {
        "name": _text(data.get("name")),
        "type": _text(data.get("type")),
        "values": {path: value for path, value in found.items() if value is not _ABSENT},
        "remembered": _remembered(data),
    }


def _remembered(data: Data) -> list[Answer]:
    stored = at(data, "flags.mugging.facts")
    if stored is None:
        return []
    if at(stored, "version") != FACTS_VERSION:
        raise MuggingError("facts_version", "flags.mugging.facts")
    return [
        Answer(name=_text(answer.get("name")), value=answer.get("value"), evidence=_evidence(answer))
        for answer in _documents(at(stored, "values"))
    ]


def _evidence(answer: Data) -> str | None:
    return None if answer.get("evidence") is None else _text(answer["evidence"])


def _changed(value: object, change: Data) -> object:
    mode = _MODES.get(_text(change.get("type", change.get("mode"))))
    old, new = as_number(value if value != "" else 0), as_number(change.get("value"))
    return value if mode is None or old is None or new is None else mode(old, new)


def _bar(data: Data) -> Bar | None:
    attribute = _text(at(data, "prototypeToken.bar1.attribute") or at(data, "token.bar1.attribute"))
    found = at(data, f"system.{attribute}")
    if isinstance(found, dict):
        return Bar(attribute=attribute, value=found.get("value"), max=found.get("max"))
    return None if found is None else Bar(type="value", attribute=attribute, value=found)
