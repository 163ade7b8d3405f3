"""Limits on the size of an actor, so that no sheet can stall the engine."""

from collections.abc import Iterable

from mugging.errors import MuggingError
from mugging.messages import inset

MOST = {
    "items": 2000,
    "weapons": 250,
    "classes": 50,
    "effects": 2000,
    "changes": 2000,
    "statuses": 1000,
    "answers": 500,
    "letters": 60_000,
    "heaps": 2500,
    "depth": 20,
}
"""For one actor, with its token and all its items.

The `answers` are the remembered corrections, the `letters` are the characters that are read of the items'
names, the `heaps` are the items' places for coins, and the `depth` is that of containers in containers.
"""

MAX_LIST = 100
"""A longer list inside a sheet, such as a weapon's tags, is unreadable."""


def check(what: str, count: int, code: str = "actor_too_large") -> None:
    """Refuse an actor that has too many of `what`, with the error `code`.

    Raises:
        MuggingError: There are too many.
    """
    if count > MOST[what]:
        raise MuggingError(code, None, count=count, limit=MOST[what], **inset("what", f"limit.{what}"))


def total(lists: Iterable[object]) -> int:
    """The total length of `lists`. Anything other than a list or a dictionary counts as 0."""
    return sum(len(each) for each in lists if isinstance(each, list | dict))
