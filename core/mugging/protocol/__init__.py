"""The entry point for the browser and the bridge: a JSON request in, a JSON reply out."""

from functools import cache
from importlib import import_module

from pydantic_core import from_json, to_json

from mugging.errors import MuggingError, quoted
from mugging.parsing.limits import MAX_CHARS, check_json, check_values
from mugging.protocol.request import Request, fault_of

__all__ = ["MAX_CHARS", "handle", "refusal"]

_GROUPS = ("scenario", "page", "foundry", "file", "rule", "editor", "robbery")

_SMALL_PARTS = ("scenario", "given", "earlier", "taken", "form")
MAX_PART_VALUES = 2_000
"""The most values in each of `_SMALL_PARTS`. Every bad value takes time to report."""


def handle(text: str) -> str:
    """Answer one request, echoing its `id`. Never raises: anything wrong is a reply with `ok` false."""
    request_id = None
    try:
        data = _parse(text)
        request_id = data.get("id")
        _check_small_parts(data)
        return _reply({"ok": True, **_operation(data.get("op")).read(data).answer()}, request_id)
    except MuggingError as error:
        return refusal(error, request_id)
    except Exception as error:  # A bug in the core must not stop the engine.
        return refusal(MuggingError("internal", reason=quoted(error)), request_id)


def refusal(error: MuggingError, id: object = None) -> str:
    """The reply that refuses the request `id` because of `error`."""
    return _reply({"ok": False, "error": fault_of(error)}, id)


def operations() -> dict[str, type[Request]]:
    """Every operation by name."""
    return {name: operation for group in map(_group, _GROUPS) for name, operation in group.items()}


@cache
def _group(name: str) -> dict[str, type[Request]]:
    """The operations of one module. To start sooner, it is imported only when a search reaches it."""
    found: dict[str, type[Request]] = import_module(f"{__name__}.{name}_operations").OPERATIONS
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
    for key in _SMALL_PARTS:
        if key in request:
            check_values(to_json(request[key]).decode(), MAX_PART_VALUES, key)


def _operation(name: object) -> type[Request]:
    for group in map(_group, _GROUPS):
        if isinstance(name, str) and name in group:
            return group[name]
    raise MuggingError("unknown_word", "op", value=quoted(name), choices=", ".join(operations()))


def _reply(reply: dict[str, object], request_id: object) -> str:
    if request_id is not None:
        reply["id"] = request_id
    return to_json(reply, inf_nan_mode="null").decode()
