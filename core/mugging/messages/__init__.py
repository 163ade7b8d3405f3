"""The message catalogue: every JSON file in this folder, as flat keys with `{name}` slots.

The command line, the offline page and Foundry all word codes from here.
"""

from collections.abc import Mapping
from functools import cache

from pydantic_core import from_json


@cache
def catalogue() -> dict[str, str]:
    """Every message by its key."""
    from importlib.resources import files  # Slow to import, and no successful request needs it.

    sources = sorted(files(__name__).iterdir(), key=lambda source: source.name)
    return {
        key: text
        for source in sources
        if source.name.endswith(".json")
        for key, text in from_json(source.read_bytes()).items()
    }


def word(key: str, values: Mapping[str, object] | None = None) -> str:
    """The message `key` with its slots filled in."""
    return catalogue()[key].format_map(values or {})
