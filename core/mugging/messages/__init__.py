"""The message catalogue: the JSON files in this folder, as flat keys with `{name}` slots.

The command line, the offline page and Foundry all take their text from here. The messages about rule files
are kept apart, in `rule_files/`, so that a mugging need not load them.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pkgutil import get_data

FILES = (
    "bridge",
    "common",
    "errors",
    "fields",
    "sheets",
    "kerry",
    "noah",
    "thiefs_handbook",
    "combat_and_tactics",
)
_ABOUT_RULES = ("rule_files/editor", "rule_files/errors", "rule_files/explanation", "rule_files/names")
RULE_FILES = (*_ABOUT_RULES, "rule_files/wording")

TRANSLATED = (*FILES, *_ABOUT_RULES)
"""The files that Foundry and the page word by themselves. Only the core uses `rule_files/wording`."""


@cache
def catalogue(names: tuple[str, ...] = FILES) -> dict[str, str]:
    """Every message of these JSON files, by its key."""
    # Finding the files with importlib.resources would add a twentieth to the engine's start in a browser.
    return merged(get_data(__name__, f"{name}.json") or b"" for name in names)


def merged(sources: Iterable[bytes]) -> dict[str, str]:
    """The messages of several JSON files together.

    Raises:
        ValueError: A key is given twice, in one file or in two.
    """
    pairs = [pair for source in sources for pair in json.loads(source, object_pairs_hook=list)]
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(f"These message keys are given twice: {', '.join(repeated)}")
    return dict(pairs)


def message(key: str) -> str:
    """The message `key`, with its slots still in it."""
    return catalogue().get(key) or catalogue(RULE_FILES)[key]


def word(key: str, values: Mapping[str, object] | None = None) -> str:
    """The message `key` with its slots filled in."""
    return message(key).format_map(values or {})


def inset(slot: str, key: str, **values: str | int) -> dict[str, str | int]:
    """The values that put the message `key` into another's `slot`. With `<slot>_key` it can be translated."""
    return {slot: word(key, values), f"{slot}_key": key, **values}
