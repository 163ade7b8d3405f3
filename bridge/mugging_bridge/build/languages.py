"""The language files: every message of the module and the page, as Foundry wants them."""

import json
from pathlib import PurePosixPath

from mugging.messages import TRANSLATED, catalogue, merged
from mugging_bridge.build.archive import Files

PREFIX = "MUGGING."

_FOR_LATER = """
    ac_direction always asked by_hand condition desk document editor engine error explain field formula
    guide hint kind ledger limit marked name notice page probe remedy roster search size sleepers sneak
    source state syntax task term town why wrong
"""
"""The groups of messages that only the GM's windows, the guide or the offline page use."""


def languages(sources: Files) -> dict[str, dict[str, str]]:
    """Every language's messages by its code, English first, from the module's source files."""
    found = {
        PurePosixPath(name).stem: merged([data]) for name, data in sources.items() if name.startswith("lang/")
    }
    shared = merged([json.dumps(catalogue(TRANSLATED)).encode(), sources["offline-page/strings.json"]])
    from_others = json.dumps({PREFIX + key: text for key, text in shared.items()}).encode()
    english = dict(sorted(merged([from_others, sources["lang/en.json"]]).items()))
    return {"en": english} | {code: words for code, words in sorted(found.items()) if code != "en"}


def language_files(sources: Files) -> dict[str, dict[str, str]]:
    """The module's language files, by name.

    Every player downloads those in `lang/first/`, which the manifest names. The module fetches the whole
    files in `lang/` when it needs them.
    """
    found, later = {}, set(_FOR_LATER.split())
    for code, words in languages(sources).items():
        found[f"lang/{code}.json"] = words
        found[f"lang/first/{code}.json"] = {
            key: text for key, text in words.items() if key.split(".")[1] not in later
        }
    return found
