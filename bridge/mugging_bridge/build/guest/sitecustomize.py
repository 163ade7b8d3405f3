"""Starts the core inside Pyodide.

Python runs a module of this name before Pyodide's own start-up; the Worker then calls `start`.
It relies on details of CPython, Pyodide and pydantic, which are all pinned by hash.
"""

import gc
import site
import sys
import zipimport
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import module_from_spec
from pathlib import PurePosixPath
from types import ModuleType

_EXTENSION = "pydantic_core._pydantic_core"


class _Deferred(ModuleType):
    """Stands in for a module that start-up imports but does not use, until something does use it."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # The import system and `inspect` probe every module for these.
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def _defer(name: str, /, **known: object) -> None:
    """Put off importing the module `name` until an attribute other than those `known` is read."""
    module = sys.modules[name] = _Deferred(name)
    vars(module).update(known)


def start(extension: str) -> Callable[[str], str]:
    """Import the core, given the path of pydantic's extension module, and return its entry point."""
    # An extension module cannot be imported from a zip like the rest of pydantic, so it is loaded first.
    loader = ExtensionFileLoader(_EXTENSION, extension)
    sys.modules[_EXTENSION] = module_from_spec(ModuleSpec(_EXTENSION, loader, origin=extension))
    loader.exec_module(sys.modules[_EXTENSION])
    from mugging.protocol import handle

    return handle


# Start-up makes many objects and almost no garbage, so collecting less often saves time.
gc.set_threshold(100_000)

# zipimport unpacks each module twice: once to learn its file name, and once to run it. Remembering the last
# one saves about 0.1 seconds.
vars(zipimport)["_get_module_code"] = lru_cache(maxsize=1)(vars(zipimport)["_get_module_code"])

# The core is synchronous, prints nothing in colour, installs no package and has no pydantic plugin. Not
# importing the code for those saves about 0.25 seconds.
_defer("asyncio")
_defer("_colorize")
_defer("pyodide.webloop", _initialize_event_loop=lambda: None)
_defer(
    "pyodide._package_loader",
    SITE_PACKAGES=PurePosixPath(site.getsitepackages()[0]),
    DSO_DIR=PurePosixPath("/usr/lib"),
    init_loaded_packages=lambda: None,
)
_defer("pydantic.plugin._loader", get_plugins=tuple)
