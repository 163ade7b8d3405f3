"""The build cache: one file an entry, named by a hash of all that it was made from.

An entry appears by an atomic rename and never changes, so builds may run side by side.
"""

import hashlib
import os
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

Progress = Callable[[str], None]
"""Takes a few words on the step that is beginning."""

_KEEP_SECONDS = 30 * 24 * 60 * 60
_SUFFIX = ".layer"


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
    """Read one of the bundler's own files."""
    return files("mugging_bridge.bundle").joinpath(name).read_bytes()


def write_atomically(path: Path, data: bytes) -> None:
    """Write `path` so that a reader sees the old file or the new one, never a part."""
    draft = path.with_name(f".{secrets.token_hex(8)}-{path.name}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def cached(name: str, inputs: Mapping[str, bytes], make: Callable[[], bytes]) -> bytes:
    """Give what `make` gave for these inputs before, or else call it and keep the result."""
    folder = Path(os.environ.get("MUG_CACHE_DIR") or user_cache_path("mugging", appauthor=False))
    entry = folder / f"{name}-{fingerprint(inputs)}{_SUFFIX}"
    with suppress(FileNotFoundError):
        checksum, _, data = entry.read_bytes().partition(b"\n")
        if checksum == _checksum(data):
            os.utime(entry)
            return data
    data = make()
    folder.mkdir(parents=True, exist_ok=True)
    # Windows refuses to replace the identical entry that another build is reading.
    with suppress(PermissionError):
        write_atomically(entry, _checksum(data) + b"\n" + data)
    _forget_unused(folder)
    return data


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _forget_unused(folder: Path) -> None:
    for entry in folder.glob(f"*{_SUFFIX}"):
        with suppress(OSError):  # Another build may have got there first.
            if time.time() - entry.stat().st_mtime > _KEEP_SECONDS:
                entry.unlink()
