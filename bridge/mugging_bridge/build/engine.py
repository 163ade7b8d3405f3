"""The files from which a Worker starts the core: the `pyodide/` folder of the module."""

import json
from importlib.resources import files

from mugging_bridge.build import downloads
from mugging_bridge.build.archive import Files, pack, read_tree, unpack
from mugging_bridge.build.bytecode import compiler, to_bytecode
from mugging_bridge.build.cache import Progress, cached, quiet, resource

_INDEX_FORMAT = 1
_BOOT = "sitecustomize.py"
_RECIPE = (
    "archive.py",
    "bytecode.py",
    "downloads.py",
    "engine.py",
    "guest/compile.mjs",
    "guest/compiler.py",
    "wheels.txt",
)
"""The build's own files that affect the bytecode. Editing one of them invalidates the cache."""

_SELDOM_USED = """
    _pydatetime _pyio _pyrepl argparse asyncio bdb concurrent configparser ctypes doctest email ftplib http
    imaplib logging mailbox multiprocessing optparse pdb pickle pickletools plistlib poplib pstats pydoc
    smtplib socket ssl subprocess tarfile trace unittest urllib wsgiref xml xmlrpc zipfile
"""
"""Standard modules that no start needs. They are in a zip of their own, so that Python starts without it."""


def engine_files(progress: Progress = quiet) -> Files:
    """Every file that the JavaScript `WorkerEngine` reads, by name."""
    runtime = runtime_files(progress)
    return runtime | own_files(runtime, progress)


def runtime_files(progress: Progress) -> Files:
    """Pyodide, its standard library and pydantic: the large part, which seldom changes."""

    def make() -> bytes:
        stock, wheels = downloads.pyodide(progress), downloads.wheels(progress)
        progress(f"Compiling the standard library and pydantic with {compiler()}")
        extension = next(data for name, data in wheels.items() if name.endswith(".so"))
        packages = {name: data for name, data in wheels.items() if name.endswith(".py")}
        library = to_bytecode(unpack(stock["python_stdlib.zip"]) | packages, lambda: stock)
        seldom = tuple(f"{module}{end}" for module in _SELDOM_USED.split() for end in (".pyc", "/"))
        rest = {name: library.pop(name) for name in list(library) if name.startswith(seldom)}
        # With no packages listed, Pyodide has nothing that it could ask a CDN for.
        lock = {"info": json.loads(stock["pyodide-lock.json"])["info"], "packages": {}}
        changed = {
            "python_stdlib.zip": pack(library),
            "python_rest.zip": pack(rest),
            "pyodide-lock.json": json.dumps(lock).encode(),
            "pydantic_core.wasm": extension,
        }
        return pack(stock | changed, compress=False)

    downloads.keep_cached()
    return unpack(cached("runtime", _recipe(), make))


def own_files(runtime: Files, progress: Progress) -> Files:
    """The core, the Worker's script, and `index.json`, which lists these and the runtime."""
    sources = read_tree(files("mugging"), "mugging/") | {_BOOT: resource(f"guest/{_BOOT}")}

    def make() -> bytes:
        progress("Compiling the rules")
        # Its many small files compress better together, in the module's zip or the page, and load sooner.
        return pack(to_bytecode(sources, lambda: downloads.pyodide(progress)), compress=False)

    own = {
        "core.zip": cached("core", _recipe() | sources, make),
        "worker.mjs": files("mugging_module").joinpath("shared/engine/worker.mjs").read_bytes(),
    }
    sizes = {name: len(data) for name, data in sorted((runtime | own).items())}
    return own | {"index.json": json.dumps({"format": _INDEX_FORMAT, "sizes": sizes}).encode()}


def _recipe() -> Files:
    return {name: resource(name) for name in _RECIPE} | {"compiler": compiler().encode()}
