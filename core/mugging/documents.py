"""Reads the text of a file that a user saved: a scenario in JSON or TOML, or an exported actor."""

import json
from collections import Counter

from mugging.errors import MuggingError, quoted
from mugging.scenario import Scenario


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise MuggingError("repeated_key", quoted(key).strip("'\""))
    return data


def _from_toml(text: str) -> dict[str, object]:
    import tomllib  # A program that sends JSON need not wait for it.

    return tomllib.loads(text)


def parse(text: str) -> dict[str, object]:
    """The keys and values in `text`. It is JSON if it opens with a brace, and otherwise TOML.

    Raises:
        MuggingError: It is not well formed, or gives a key twice.
    """
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Text pasted from a web page is full of them.
    if not text.strip():
        raise MuggingError("empty_file")
    is_json = text.lstrip().startswith("{")
    try:
        data: dict[str, object] = (
            json.loads(text, object_pairs_hook=_without_repeats) if is_json else _from_toml(text)
        )
    except MuggingError:
        raise
    except (ValueError, RecursionError) as error:
        raise MuggingError("not_json" if is_json else "not_toml", reason=str(error)) from None
    return data


def is_actor(data: dict[str, object]) -> bool:
    """Whether `data` is a document exported from Foundry. Old ones hold `data` in place of `system`."""
    return "type" in data and ("system" in data or "data" in data)


def read_scenario(text: str) -> Scenario:
    """The scenario in `text`.

    Raises:
        MuggingError: It is not a valid scenario.
    """
    data = parse(text)
    if is_actor(data):
        raise MuggingError("is_an_actor")
    return Scenario.read(data)
