"""Builds the Foundry module, with Pyodide and the core inside it.

The work is cached in layers, slowest first: the pinned downloads, the runtime as bytecode, the
core as bytecode. An edit rebuilds only the layers after it.
"""

from mugging_bridge.build.cache import Progress
from mugging_bridge.build.engine import engine_files
from mugging_bridge.build.install import install
from mugging_bridge.build.licenses import license_files
from mugging_bridge.build.module import ZIP_NAME
from mugging_bridge.build.output import build, prepare_build
from mugging_bridge.errors import BuildError

__all__ = [
    "ZIP_NAME",
    "BuildError",
    "Progress",
    "build",
    "engine_files",
    "install",
    "license_files",
    "prepare_build",
]
