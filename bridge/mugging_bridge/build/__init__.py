"""Builds the Foundry module, with Pyodide and the core inside it.

Three steps are cached: downloading Pyodide and pydantic, compiling them, and compiling the core.
A step runs again only if its inputs have changed.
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
