"""Size limits on a request or a file, checked before parsing. Each is far above real use."""

import re
from itertools import accumulate, takewhile

from pydantic import BeforeValidator
from pydantic_core import to_json

from mugging.errors import MuggingError
from mugging.parsing.text import MAX_TEXT

MAX_CHARS = 4_000_000
"""The longest request or file. A large character's whole export is about a tenth of this."""

MAX_VALUES = 200_000
"""The most values in one piece of JSON, counted as its commas and opening brackets."""

MAX_SCENARIO_CHARS = 30_000
"""The longest scenario file. One that gives every key is about a thirtieth of this."""

MAX_TIMED_VICTIMS = 5_000
"""The most victims for whom one request lets time pass."""

MAX_KEY_PARTS = 8
"""The most parts of a dotted TOML key. `victim.hp` has two, and tomllib's work grows with their square."""

# The closing quotes are optional, so that an unclosed string is scanned only once.
TOML_STRING = (
    r'"""(?:\\.|[^"]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:\\.|[^"\n])*+"?'
    r"|'[^'\n]*+'?"
)


def at_most(limit: int) -> BeforeValidator:
    """Refuse a field with more than `limit` members before reading any.

    pydantic's `max_length` first reads all of a dictionary, and does not count members that it leaves out.
    """

    def check(members: object) -> object:
        if isinstance(members, list | dict) and len(members) > limit:
            raise MuggingError("too_many", limit=limit)
        return members

    return BeforeValidator(check)


def only_the_first(most_objects: int, *, from_the_end: bool = False) -> BeforeValidator:
    """Read only as many of a list's members as hold `most_objects` JSON objects, and at least one."""
    step = -1 if from_the_end else 1

    def cut(members: object) -> object:
        if not isinstance(members, list):
            return members
        totals = accumulate(to_json(member).count(b"{") for member in members[::step])
        count = sum(1 for _ in takewhile(lambda total: total <= most_objects, totals))
        return members[::step][: max(count, 1)][::step]

    return BeforeValidator(cut)


def check_json(text: str) -> None:
    """Raise a `MuggingError` if `text` is too long, or holds too many values."""
    if len(text) > MAX_CHARS:
        raise MuggingError("too_long", limit=MAX_CHARS)
    check_values(text, MAX_VALUES)


def check_values(text: str, limit: int, field: str | None = None) -> None:
    """Raise a `MuggingError` about `field` if the JSON in `text` holds more than `limit` values."""
    if sum(map(text.count, ",[{")) > limit:
        raise MuggingError("too_many_values", field, limit=limit)


def check_scenario(text: str) -> None:
    """Raise a `MuggingError` if `text` is too long for a scenario."""
    if len(text) > MAX_SCENARIO_CHARS:
        raise MuggingError("scenario_too_long", limit=MAX_SCENARIO_CHARS)


def check_toml(text: str) -> None:
    """Raise a `MuggingError` if `text` is too long for a scenario, or has a key of too many parts."""
    check_scenario(text)
    bare = re.sub(rf"(?s){TOML_STRING}|#[^\n]*", "", text)
    if any(piece.count(".") >= MAX_KEY_PARTS for piece in re.split(r"[=,\n]", bare)):
        raise MuggingError("key_too_deep", limit=MAX_KEY_PARTS)
    if re.search(rf"\b0[xob]\w{{{MAX_TEXT}}}", bare):  # Python would read such a number, but not print it.
        raise MuggingError("too_long", limit=MAX_TEXT)
