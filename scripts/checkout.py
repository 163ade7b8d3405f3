"""Sets up a checkout for the commands in `scripts/`, with the standard library alone.

Each step leaves a stamp of its inputs, and runs again only when they change. It speaks on stderr,
so that the output of the command that follows can be piped.
"""

from __future__ import annotations  # An old Python must get as far as being told so.

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_PINS = "scripts/constraints.txt"
_OLDEST_PYTHON = (3, 11)
_OLDEST_NODE = 20


def say(text: str) -> None:
    """Report progress."""
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Whether a program runs without error. Its output is dropped."""
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def set_up_python(*, dev: bool) -> None:
    """Install the project into `.venv`, with the tools for its checks if `dev`."""
    inputs = _fingerprint("pyproject.toml", _PINS)
    stamp = VENV / ".stamp"
    enough = {f"{inputs} dev"} if dev else {inputs, f"{inputs} dev"}
    with _one_at_a_time():
        if PYTHON.exists() and _read(stamp) in enough:
            return
        say("Setting up .venv...")
        if not succeeds(PYTHON, "-c", "import pip"):
            _run(
                "On Debian or Ubuntu, install python3-venv.", _recent_python(), "-m", "venv", "--clear", VENV
            )
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        wanted = ["--constraint", _PINS, "--editable", ".[dev]" if dev else "."]
        _run("Check the connection and pip's settings.", *pip, *wanted)
        stamp.write_text(f"{inputs} dev" if dev else inputs)


def set_up_node() -> None:
    """Install the JavaScript checkers into `node_modules`."""
    npm = shutil.which("npm")
    check = f"process.exit(+(parseInt(process.versions.node) < {_OLDEST_NODE}))"
    if not npm or not succeeds("node", "-e", check):
        sys.exit(f"The checks need Node.js {_OLDEST_NODE} or newer, with npm: see https://nodejs.org.")
    inputs = _fingerprint("package.json", "package-lock.json", ".npmrc")
    stamp = ROOT / "node_modules" / ".stamp"
    with _one_at_a_time():
        if _read(stamp) != inputs:
            say("Setting up node_modules...")
            _run("Check the connection and npm's settings.", npm, "ci", "--loglevel=error")
            stamp.write_text(inputs)


def write_protocol_types() -> None:
    """Turn the protocol's schema into the types that the JavaScript is checked against."""
    _run("Check docs/protocol.schema.json.", "node", "scripts/protocol-types.mjs")


def hand_over(*options: str) -> None:
    """Run `.venv`'s Python in place of this script, with `options` and then the script's own arguments."""
    command = [str(PYTHON), *options, *sys.argv[1:]]
    if os.name == "nt":  # There, exec would hand the prompt back while the program still ran.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _recent_python() -> str:
    check = f"import sys; sys.exit(sys.version_info < {_OLDEST_PYTHON})"
    for python in (sys.executable, "python3.14", "python3.13", "python3.12", "python3.11"):
        if succeeds(python, "-c", check):
            return python
    sys.exit("Mugging needs Python 3.11 or newer: see https://www.python.org/downloads.")


def _run(advice: str, *command: str | Path) -> None:
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}Set-up failed. {advice}")


def _fingerprint(*names: str) -> str:
    # The path counts too: an editable install points at it.
    return hashlib.sha256(
        os.fsencode(ROOT) + b"".join((ROOT / name).read_bytes() for name in names)
    ).hexdigest()


def _read(stamp: Path) -> str | None:
    return stamp.read_text() if stamp.exists() else None


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Keep two first runs from installing over each other, where the system has file locks."""
    with Path(__file__).open("rb") as lock:
        if os.name != "nt":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
