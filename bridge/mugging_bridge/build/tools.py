"""Runs the outside programs that a build needs, and explains their failures."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from mugging_bridge.errors import BuildError

_OLDEST_NODE = 20
_GET_NODE = (
    f"Install Node.js {_OLDEST_NODE} or newer, with npm, from https://nodejs.org and try again. "
    "`mug serve --bridge-only` works without it."
)


def node_tool(name: str) -> str:
    """Find `node` or `npm`, or raise a BuildError that says how to get a recent one."""
    node, tool = shutil.which("node"), shutil.which(name)
    if node is None or tool is None:
        raise BuildError(f"Building needs {name if node else 'Node.js'}, which is not on PATH. {_GET_NODE}")
    version = run("Asking Node.js for its version", [node, "--version"]).strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < _OLDEST_NODE:
        raise BuildError(f"Node.js {version} is too old. {_GET_NODE}")
    return tool


def run(
    purpose: str,
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> str:
    """Run a program and return its output. If it fails, raise a BuildError with the end of its output."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        ending = " ".join((done.stderr or done.stdout).split())[-600:]
        raise BuildError(f"{purpose} failed: {ending or f'exit status {done.returncode}'}")
    return done.stdout
