"""Pyodide and the core's libraries, pinned by hash and fetched with the user's own npm and pip settings."""

import base64
import hashlib
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from mugging_bridge.build.archive import Files, pack, unpack
from mugging_bridge.build.cache import Progress, cached, mark_used, resource
from mugging_bridge.build.tools import node_tool, run
from mugging_bridge.errors import BuildError

PYODIDE = "314.0.8"
PYODIDE_INTEGRITY = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYTHON = "3.14"
"""The Python inside that Pyodide."""

_PLATFORM = "pyemscripten_2026_0_wasm32"
_NEEDED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_PYODIDE_PIN = {"integrity": PYODIDE_INTEGRITY.encode()}


def pyodide(progress: Progress) -> Files:
    """The files of stock Pyodide."""

    def download() -> bytes:
        npm = node_tool("npm")
        step = f"Downloading Pyodide {PYODIDE}"
        progress(step)
        with TemporaryDirectory() as folder:
            run(step, [npm, "pack", f"pyodide@{PYODIDE}", "--loglevel=error"], cwd=Path(folder))
            return pack(_open_tarball(Path(folder, f"pyodide-{PYODIDE}.tgz")), compress=False)

    return unpack(cached("pyodide", _PYODIDE_PIN, download))


def wheels(progress: Progress) -> Files:
    """The contents of the wheels that the core needs, as if in site-packages."""
    pins = resource("wheels.txt")

    def download() -> bytes:
        step = "Downloading pydantic"
        progress(step)
        with TemporaryDirectory() as folder:
            Path(folder, "wheels.txt").write_bytes(pins)
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
            target = ["--platform", _PLATFORM, "--python-version", PYTHON, "--only-binary=:all:"]
            run(step, [*pip, *target, "--no-deps", "--require-hashes", "-r", "wheels.txt"], cwd=Path(folder))
            contents: Files = {}
            for wheel in Path(folder).glob("*.whl"):
                contents |= unpack(wheel.read_bytes())
            return pack(contents, compress=False)

    return unpack(cached("wheels", {"pins": pins}, download))


def keep_cached() -> None:
    """Keep both downloads from expiring, so that a later build can recompile them offline."""
    mark_used("pyodide", _PYODIDE_PIN)
    mark_used("wheels", {"pins": resource("wheels.txt")})


def _open_tarball(path: Path) -> Files:
    integrity = "sha512-" + base64.b64encode(hashlib.sha512(path.read_bytes()).digest()).decode()
    if integrity != PYODIDE_INTEGRITY:
        raise BuildError(
            f"The Pyodide {PYODIDE} that npm fetched does not have the pinned hash, so it was not used. "
            "Check `npm config get registry`, run `npm cache verify`, and try again."
        )
    with tarfile.open(path) as tarball:
        members = {name: tarball.extractfile(f"package/{name}") for name in _NEEDED}
        return {name: member.read() for name, member in members.items() if member}
