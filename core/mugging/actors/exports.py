"""Turns the file of an actor exported from Foundry into a sheet, as the module does with a live one."""

from collections.abc import Iterable
from typing import Any

from mugging.actors import active_effects
from mugging.errors import MuggingError
from mugging.messages import inset
from mugging.parsing import documents
from mugging.parsing.text import MAX_TEXT, Words
from mugging.sheets import limits
from mugging.sheets.sheet import CHARACTER_TYPES, Bar, Change, Correction, Item, Sheet, as_list
from mugging.sheets.system import System
from mugging.systems import SYSTEMS

Data = dict[str, object]

OTHER = "other"
"""The id to choose for a game system that has no adapter."""

FACTS_VERSION = 1

_SYSTEM_IDS = Words.of([*SYSTEMS, OTHER])
_ACTOR_TYPES = (*CHARACTER_TYPES, "npc", "monster", "creature")
_ACTOR_KEYS = ("items", "prototypeToken", "token")
_WIDEST_TOKEN = 1000
_NOT_JSON = ("not_toml", "empty_file", "scenario_too_long", "key_too_deep")
_ABSENT = object()

_HIT_POINT_PATHS = tuple(
    group + name for group in ("attributes.", "", "resources.") for name in ("hp", "hitPoints", "health")
)
"""Common paths of hit points, tried if the exported token has no first bar."""


def at(data: object, path: str, default: object = None) -> object:
    """The value at a dotted path of a document. Before Foundry 10, `system` was called `data`."""
    for depth, key in enumerate(path.split(".")):
        if not isinstance(data, dict):
            return default
        data = data.get("data" if depth == 0 and key == "system" and key not in data else key, default)
    return data


def parse(text: str) -> Data:
    """The actor in `text`.

    Raises:
        MuggingError: It is not well formed, is too large, or is something other than an actor.
    """
    try:
        data = documents.parse(text)
    except MuggingError as error:
        if error.code not in _NOT_JSON:
            raise
        data = {}
    if not documents.is_actor(data):
        what = "scenario" if "victim" in map(str.casefold, data) else "other"
    elif _text(data["type"]).lower() in _ACTOR_TYPES or not data.keys().isdisjoint(_ACTOR_KEYS):
        return data
    else:
        what = "item"
    raise MuggingError("not_an_actor", None, **inset("what", f"document.{what}"))


def system_id(data: Data, chosen: str | None = None) -> str:
    """The id of the game system: the `chosen` one, the one that the export names, or the one that it fits.

    Raises:
        MuggingError: The chosen one is unknown, or the export names none and fits none or several.
    """
    if chosen is not None:
        try:
            return _SYSTEM_IDS.read(chosen)
        except MuggingError as error:
            raise error.at("system") from None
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
        choices = tuple(sorted(fits) or [*SYSTEMS, OTHER])
        unclear = MuggingError("which_system", choices=", ".join(choices))
        unclear.choices = choices
        raise unclear
    return fits[0]


def sheet(data: Data, system: System) -> Sheet:
    """Build the sheet that `system` needs from an exported actor, with its active effects applied.

    Raises:
        MuggingError: The actor is past a limit.
    """
    _check_limits(data)
    stored = _documents(data.get("items"))
    items = [Item(id=_text(item.get("_id")), **_document(item, system.item_paths)) for item in stored]
    own = _document(data, system.actor_paths)
    bare = Sheet.read(
        {"items": items, "exported": True, "bar": _bar(data), "token_width": _width(data), **own}
    )

    effects = _effects_in_force(data, bare, system)
    stated = [(effect, change) for effect in effects for change in _documents(_changes(effect))]
    changes = [
        Change(
            effect=_text(effect.get("_id")),
            key=key,
            value=change.get("value"),
            adds=active_effects.adds(change),
        )
        for effect, change in stated
        if (key := _text(change.get("key"))) in system.change_keys
    ]
    values = active_effects.applied(bare.values, [change for _, change in stated])
    by_effect = [[_text(status) for status in _statuses(effect)] for effect in effects]
    statuses = [status for group in by_effect for status in group]
    tied_up = any(at(effect, "flags.mugging.bonds") for effect in effects)
    state = {"statuses": statuses, "effects": by_effect, "tied_up": tied_up}
    return bare.model_copy(update={"values": values, "changes": changes, **state})


def _effects_in_force(data: Data, bare: Sheet, system: System) -> list[Data]:
    """The actor's own effects, and those of the items that give them.

    Older versions of Foundry copy an item's effects to the actor. The copy then counts instead of the
    original, and only while the item gives its effects.
    """
    own = _documents(data.get("effects"))
    copied = set(map(_origin_and_name, own))
    suppressed, from_items = set(), []
    for source, item in zip(_documents(data.get("items")), bare.items, strict=True):
        for effect in _documents(source.get("effects")):
            key = (item.id, _name(effect))
            if not effect.get("transfer"):
                continue
            if not system.gives_effects(bare, item):
                suppressed.add(key)
            elif not item.id or key not in copied:
                from_items.append(effect)
    effects = [each for each in own if not each.get("origin") or _origin_and_name(each) not in suppressed]
    # An enchantment changes its item, not the actor.
    return [
        each
        for each in effects + from_items
        if not each.get("disabled") and each.get("type") != "enchantment"
    ]


def _name(effect: Data) -> str:
    return _text(effect.get("name") or effect.get("label"))


def _origin_and_name(effect: Data) -> tuple[str, str]:
    """The id of the document that an effect came from, and the effect's name."""
    return _text(effect.get("origin")).rpartition(".")[2], _name(effect)


def _check_limits(data: Data) -> None:
    limits.check("items", limits.total([data.get("items")]))
    owners = [data, *_documents(data.get("items"))]
    types = [_text(item.get("type")).lower() for item in owners[1:]]
    limits.check("weapons", types.count("weapon"))
    limits.check("classes", types.count("class"))
    limits.check("answers", limits.total(at(owner, "flags.mugging.facts.values") for owner in owners))
    limits.check("effects", limits.total(owner.get("effects") for owner in owners))
    effects = [effect for owner in owners for effect in _documents(owner.get("effects"))]
    limits.check("changes", limits.total(map(_changes, effects)))
    limits.check("statuses", limits.total(map(_statuses, effects)))


def _changes(effect: Data) -> object:
    return effect.get("changes") or at(effect, "system.changes")


def _statuses(effect: Data) -> list[object]:
    """The statuses that an effect gives. Before Foundry 11 it had only one, stored in a flag."""
    old = at(effect, "flags.core.statusId")
    return as_list(effect.get("statuses")) or ([old] if old else [])


def unread_items(data: Data) -> int:
    """How many items are only ids, as in a compendium's own storage."""
    return sum(isinstance(item, str) for item in as_list(data.get("items")) or ())


def _text(value: object) -> str:
    # JSON can hold an unpaired surrogate, which cannot be printed.
    return str(value)[:MAX_TEXT].encode(errors="replace").decode() if isinstance(value, str | int) else ""


def _documents(value: object) -> list[Data]:
    return [each for each in as_list(value) or () if isinstance(each, dict)]


def _document(data: Data, paths: Iterable[str]) -> dict[str, Any]:
    found = {str(path): at(data, path, _ABSENT) for path in paths}
    return {
        "name": _text(data.get("name")),
        "type": _text(data.get("type")),
        "values": {path: value for path, value in found.items() if value is not _ABSENT},
        "remembered": _remembered(data),
    }


def _remembered(data: Data) -> list[Correction]:
    stored = at(data, "flags.mugging.facts")
    if stored is None:
        return []
    if at(stored, "version") != FACTS_VERSION:
        raise MuggingError("facts_version", "flags.mugging.facts")
    return [
        Correction(
            name=_text(correction.get("name")), value=correction.get("value"), evidence=_evidence(correction)
        )
        for correction in _documents(at(stored, "values"))
    ]


def _evidence(correction: Data) -> str | None:
    return None if correction.get("evidence") is None else _text(correction["evidence"])


def _token(data: Data) -> object:
    return data.get("prototypeToken") or data.get("token")


def _width(data: Data) -> float | None:
    width = at(_token(data), "width")
    return width if isinstance(width, int | float) and 0 < width < _WIDEST_TOKEN else None


def _bar(data: Data) -> Bar | None:
    """The token's first bar, or else the hit points under one of their usual names."""
    for attribute in (_text(at(_token(data), "bar1.attribute")), *_HIT_POINT_PATHS):
        found = at(data, f"system.{attribute}")
        if isinstance(found, dict):
            return Bar(attribute=attribute, value=found.get("value"), max=found.get("max"))
        if found is not None:
            return Bar(type="value", attribute=attribute, value=found)
    return None
