"""Reads the text of a file that a user saved: a scenario in JSON or TOML, or an exported actor."""

import json
import tomllib
from collections import Counter
from collections.abc import Callable

from mugging.errors import MuggingError, shortened
from mugging.parsing import limits, syntax

Data = dict[str, object]


def _without_repeats(pairs: list[tuple[str, object]]) -> Data:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise MuggingError("repeated_key", shortened(key))
    return data


def is_json(text: str) -> bool:
    """Whether `text` is meant as JSON. Anything else is read as TOML."""
    return text.lstrip().startswith("{")


def _from_json(text: str, decimal: Callable[[str], object]) -> Data:
    limits.check_json(text)
    try:
        data: Data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=decimal)
    except json.JSONDecodeError as error:
        raise MuggingError("not_json", None, **syntax.explain_json(error)) from None
    return data


def _from_toml(text: str, decimal: Callable[[str], object]) -> Data:
    limits.check_toml(text)
    try:
        return tomllib.loads(text, parse_float=decimal)
    except tomllib.TOMLDecodeError as error:
        raise MuggingError("not_toml", None, **syntax.explain_toml(text, str(error))) from None


def parse(text: str, *, decimal: Callable[[str], object] = float) -> Data:
    """The keys and values in `text`. It is JSON if it opens with a brace, and otherwise TOML.

    Args:
        text: The whole file.
        decimal: Reads a number that has a decimal point.

    Raises:
        MuggingError: It is not well formed, gives a key twice, or is past the limits.
    """
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Text pasted from a web page is full of them.
    if not text.strip():
        raise MuggingError("empty_file")
    try:
        return (_from_json if is_json(text) else _from_toml)(text, decimal)
    except MuggingError:
        raise
    except (ValueError, RecursionError) as error:
        raise MuggingError("not_json" if is_json(text) else "not_toml", reason=str(error)) from None


def is_actor(data: Data) -> bool:
    """Whether `data` is a document exported from Foundry. Old ones hold `data` in place of `system`."""
    return "type" in data and ("system" in data or "data" in data)
