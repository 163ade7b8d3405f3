"""The list of built files in the module's zip, which tells an upgrade what it may replace."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from mugging_bridge.build.archive import Files
from mugging_bridge.build.cache import resource
from mugging_bridge.build.folders import names_in, read_plain_file

LIST_NAME = "built-files.json"

# Left out of the manifest's hash: the addresses vary between builds, and users may add languages.
_UNHASHED_KEYS = ("manifest", "download", "languages")


def file_list(files: Files) -> Files:
    """The list of `files`, with a hash of each, as one more file."""
    hashes = {name: _hash(name, files[name]) for name in sorted(files)}
    return {LIST_NAME: (json.dumps(hashes, indent=2) + "\n").encode()}


def unedited_files(module: Path) -> set[str]:
    """The names of the files in an installed `module` that have not changed since they were built."""
    own = read_plain_file(module / LIST_NAME)
    try:
        # Version 0.1.0 wrote no list, so one is kept here. A null hash means that any contents match,
        # because that file's bytes depend on the compiler.
        hashes = dict(json.loads(own or resource("built-files-0.1.0.json")))
    except (ValueError, TypeError):
        return set()
    found = {name: read_plain_file(module / name) for name in names_in(module) & hashes.keys()}
    unedited = {name for name, data in found.items() if data and hashes[name] in (None, _hash(name, data))}
    return unedited | {LIST_NAME} if own else unedited


def _hash(name: str, data: bytes) -> str:
    if name == "module.json":
        with suppress(ValueError, TypeError):
            manifest = dict(json.loads(data)) | dict.fromkeys(_UNHASHED_KEYS)
            data = json.dumps(manifest, sort_keys=True).encode()
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]  # Git on Windows changes line endings.
