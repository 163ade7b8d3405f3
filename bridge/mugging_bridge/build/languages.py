"""The language files: every message of the module and the page, as Foundry wants them."""

import json
from functools import reduce
from pathlib import PurePosixPath
from typing import Any

from mugging.messages import TRANSLATED, catalogue, merged
from mugging_bridge.build.archive import Files

PREFIX = "MUGGING."


def languages(sources: Files) -> dict[str, dict[str, str]]:
    """Every language's messages by its code, English first, from the module's source files."""
    found = {
        PurePosixPath(name).stem: merged([data]) for name, data in sources.items() if name.startswith("lang/")
    }
    shared = merged([json.dumps(catalogue(TRANSLATED)).encode(), sources["offline-page/strings.json"]])
    from_others = json.dumps({PREFIX + key: text for key, text in shared.items()}).encode()
    english = dict(sorted(merged([from_others, sources["lang/en.json"]]).items()))
    return {"en": english} | {code: words for code, words in sorted(found.items()) if code != "en"}


def for_foundry(messages: dict[str, str]) -> bytes:
    """A language file that is as small as it can be, as every player downloads English and their own.

    It has no layout, its keys are nested at their dots, and the offline page's messages are left out.
    """
    tree: dict[str, Any] = {}
    for key, text in messages.items():
        if key.startswith(f"{PREFIX}page."):
            continue
        *groups, name = key.split(".")
        reduce(lambda branch, group: branch.setdefault(group, {}), groups, tree)[name] = text
    return json.dumps(tree, ensure_ascii=False, separators=(",", ":")).encode()
