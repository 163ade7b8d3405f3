"""Starts the core inside Pyodide. The Worker imports this as `mugging_boot` and calls `start`."""

import gc
import sys
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType

_EXTENSION = "pydantic_core._pydantic_core"


class _ExtensionFinder:
    """Finds pydantic's compiled half, which cannot be imported from a zip as the rest is."""

    def __init__(self, path: str) -> None:
        self._path = path

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != _EXTENSION:
            return None
        return ModuleSpec(name, ExtensionFileLoader(name, self._path), origin=self._path)


def start(extension: str) -> Callable[[str], str]:
    """Import the core, given the path of pydantic's extension module, and give its entry point."""
    gc.disable()
    sys.meta_path.insert(0, _ExtensionFinder(extension))
    # No plugin can be installed here, and looking for one imports importlib.metadata and email.
    plugins = sys.modules["pydantic.plugin._loader"] = ModuleType("pydantic.plugin._loader")
    vars(plugins)["get_plugins"] = tuple

    from mugging.protocol import handle

    gc.freeze()
    gc.enable()
    return handle
