"""The build cache: each entry is one file, named by a hash of its inputs.

An entry appears by an atomic rename and never changes, so several builds can run at once.
"""

import hashlib
import os
import re
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

Progress = Callable[[str], None]
"""Called with a short description of each slow step as it begins."""

_KEEP_SECONDS = 30 * 24 * 60 * 60
_ENTRY_NAME = re.compile(r"[a-z-]+-[0-9a-f]{32}\.layer")


def quiet(step: str) -> None:
    """Report no progress."""


def fingerprint(inputs: Mapping[str, bytes]) -> str:
    """Hash the names and contents of `inputs`."""
    digest = hashlib.sha256()
    for name in sorted(inputs):
        digest.update(f"{name}\0{len(inputs[name])}\0".encode())
        digest.update(inputs[name])
    return digest.hexdigest()[:32]


@cache
def resource(name: str) -> bytes:
    """Read a file of this package."""
    return files("mugging_bridge.build").joinpath(name).read_bytes()


def write_atomically(path: Path, data: bytes) -> None:
    """Write `path` so that a reader sees the old file or the new one, never a part."""
    draft = path.with_name(f".{secrets.token_hex(8)}-{path.name}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def cached(name: str, inputs: Mapping[str, bytes], make: Callable[[], bytes]) -> bytes:
    """Return the cached result for these inputs. If there is none, call `make` and cache its result."""
    entry = _entry(name, inputs)
    with suppress(FileNotFoundError):
        if (data := _contents(entry)) is not None:
            _touch(entry)
            return data
    data = make()
    entry.parent.mkdir(parents=True, exist_ok=True)
    # Windows refuses if another build is reading this entry. It has the same bytes, so nothing is lost.
    with suppress(PermissionError):
        write_atomically(entry, _checksum(data) + b"\n" + data)
    return data


def mark_used(name: str, inputs: Mapping[str, bytes]) -> None:
    """Keep an entry from expiring, if it is there, without reading it."""
    _touch(_entry(name, inputs))


def forget_unused() -> None:
    """Delete the entries that no build has used for 30 days.

    Call it only when a build has all its files, since by then it has marked every entry that it needs.
    The folder may hold other people's files, so a file must have an entry's name and checksum to be deleted.
    """
    for path in _folder().glob("*"):
        with suppress(OSError):  # Another build may have got there first.
            ours = _ENTRY_NAME.fullmatch(path.name) and not path.is_symlink()
            if ours and time.time() - path.stat().st_mtime > _KEEP_SECONDS and _contents(path) is not None:
                path.unlink()


def _folder() -> Path:
    return Path(os.environ.get("MUG_CACHE_DIR") or user_cache_path("mugging", appauthor=False))


def _entry(name: str, inputs: Mapping[str, bytes]) -> Path:
    return _folder() / f"{name}-{fingerprint(inputs)}.layer"


def _contents(entry: Path) -> bytes | None:
    checksum, _, data = entry.read_bytes().partition(b"\n")
    return data if checksum == _checksum(data) else None


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _touch(entry: Path) -> None:
    with suppress(OSError):  # It may be absent, or in a read-only cache.
        os.utime(entry)
