"""The message catalogue: every JSON file in this folder, as flat keys with `{name}` slots.

The command line, the offline page and Foundry all take their text from here. The messages about rule files
are kept apart, in `rule_files/`: the core always words those itself, so players need not download them.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files


@cache
def catalogue(folder: str = "") -> dict[str, str]:
    """Every message by its key. With a `folder`, those that are kept there instead."""
    sources = sorted(files(__name__).joinpath(folder).iterdir(), key=lambda source: source.name)
    return merged(source.read_bytes() for source in sources if source.name.endswith(".json"))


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
    return catalogue().get(key) or catalogue("rule_files")[key]


def word(key: str, values: Mapping[str, object] | None = None) -> str:
    """The message `key` with its slots filled in."""
    return message(key).format_map(values or {})
