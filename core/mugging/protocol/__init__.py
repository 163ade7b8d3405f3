"""The entry point for the browser and the bridge: a JSON request in, a JSON reply out."""

from functools import cache
from importlib import import_module

from pydantic_core import from_json, to_json

from mugging.errors import MuggingError, quoted
from mugging.parsing.limits import MAX_CHARS, check_json, check_values
from mugging.protocol.request import Request, fault_of

__all__ = ["MAX_CHARS", "handle", "refusal"]

_MODULES = {
    "rules": {
        "hello": "Hello",
        "resolve": "Resolve",
        "odds": "GetOdds",
        "compare": "Compare",
        "review": "Review",
        "chart": "Chart",
        "roll_hit_dice": "RollHitDice",
    },
    "page": {
        "scenario": "ReadScenario",
        "export": "ReadExport",
        "differences": "Differences",
        "blow": "Blow",
        "spare_blow": "SpareBlow",
        "undo_blow": "UndoBlow",
        "count_down": "CountDown",
    },
    "foundry": {
        "weapons": "Weapons",
        "may": "May",
        "read": "Read",
        "allows": "Allows",
        "strike": "Strike",
        "spare": "Spare",
        "undo": "Undo",
        "wake": "Wake",
        "move_silently": "MoveSilently",
    },
    "robbery": {"search": "Search", "rob": "Rob", "give_back": "UndoRobbery", "recount": "Recount"},
    "temporary_damage": {"temporary_damage": "TallyDamage"},
    "roster": {"roster": "Roster"},
    "roster_of_sheets": {
        "roster_of_sheets": "RosterOfSheets",
        "guesses": "Guesses",
        "check_fact": "CheckFact",
    },
    "editor": {
        "rulesets": "ListRules",
        "check_rules": "CheckRules",
        "guide": "GetGuide",
        "editor": "Editor",
        "open_rules": "OpenRules",
        "try_rules": "TryRules",
    },
}
"""The class of each operation, by the module that holds it. A module is imported only when it is needed."""

_PLACES = {op: (module, name) for module, ops in _MODULES.items() for op, name in ops.items()}

MAX_PART_VALUES = 2_000
_SMALL_PARTS = {
    **dict.fromkeys(("scenario", "given", "earlier", "taken", "writes", "ours", "theirs"), MAX_PART_VALUES),
    "form": 7_000,  # Enough for the form of any valid rule file.
}
"""The most values in each of these parts of a request. Reporting many more bad values would be slow."""


def handle(text: str) -> str:
    """Answer one request, echoing its `id`. Never raises: anything wrong is a reply with `ok` false."""
    request_id = None
    try:
        data = _parse(text)
        request_id = data.get("id")
        _check_small_parts(data)
        return _reply({"ok": True, **_operation(data.get("op")).read(data).reply()}, request_id)
    except MuggingError as error:
        return refusal(error, request_id)
    except Exception as error:  # A bug in the core must not stop the engine.
        return refusal(MuggingError("internal", reason=quoted(error)), request_id)


def refusal(error: MuggingError, id: object = None) -> str:
    """The reply that refuses the request `id` because of `error`."""
    return _reply({"ok": False, "error": fault_of(error)}, id)


def operations() -> dict[str, type[Request]]:
    """Every operation by name."""
    return {op: _load(*place) for op, place in _PLACES.items()}


@cache
def _load(module: str, name: str) -> type[Request]:
    found: type[Request] = getattr(import_module(f"{__name__}.{module}"), name)
    return found


def _parse(text: str) -> dict[str, object]:
    check_json(text)
    try:
        data = from_json(text.encode(), allow_inf_nan=False)
    except ValueError as error:
        raise MuggingError("not_json", reason=str(error)) from None
    if not isinstance(data, dict):
        raise MuggingError("not_object", value=quoted(data))
    return data


def _check_small_parts(request: dict[str, object]) -> None:
    for key, most in _SMALL_PARTS.items():
        if key in request:
            check_values(to_json(request[key]).decode(), most, key)


def _operation(name: object) -> type[Request]:
    if isinstance(name, str) and name in _PLACES:
        return _load(*_PLACES[name])
    raise MuggingError("unknown_word", "op", value=quoted(name), choices=", ".join(_PLACES))


def _reply(reply: dict[str, object], request_id: object) -> str:
    if request_id is not None:
        reply["id"] = request_id
    return to_json(reply, inf_nan_mode="null").decode()
