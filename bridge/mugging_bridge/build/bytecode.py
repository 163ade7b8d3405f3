"""Compiles Python for Pyodide, whose start-up is otherwise mostly spent compiling.

Bytecode works on only one Python version. If this Python is the same version as Pyodide's,
pyodide-build compiles it. Otherwise Pyodide itself does, running under Node.
"""

import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from mugging_bridge.build.archive import Files, pack, unpack
from mugging_bridge.build.cache import resource
from mugging_bridge.build.downloads import PYTHON
from mugging_bridge.build.tools import node_tool, run

_PURPOSE = "Compiling Python for the browser"


def compiler() -> str:
    """The name of the tool that compiles the bytecode on this Python."""
    same_python = sys.implementation.cache_tag == f"cpython-{PYTHON.replace('.', '')}"
    return "pyodide-build" if same_python and find_spec("pyodide_build") else "Node"


def to_bytecode(files: Files, pyodide: Callable[[], Files]) -> Files:
    """Replace each .py among `files` with its .pyc, less docstrings and assertions, as `python -OO` has it.

    Args:
        files: Those that are not Python are passed through.
        pyodide: Returns Pyodide's files. Called only when compiling under Node.
    """
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "sources.zip").write_bytes(pack(sources, compress=False))
        compiled = _under_node(folder, pyodide()) if compiler() == "Node" else _with_pyodide_build(folder)
        bytecode = unpack(compiled.read_bytes())
    others = {name: data for name, data in files.items() if name not in sources}
    return others | {f"{name}c": bytecode[f"{name}c"] for name in sources}


def _under_node(folder: Path, pyodide: Files) -> Path:
    scripts = {"compile.mjs": resource("guest/compile.mjs"), "script.py": resource("guest/compiler.py")}
    for name, data in (pyodide | scripts).items():
        (folder / name).write_bytes(data)
    run(_PURPOSE, [node_tool("node"), "compile.mjs"], cwd=folder)
    return folder / "bytecode.zip"


def _with_pyodide_build(folder: Path) -> Path:
    # With SOURCE_DATE_EPOCH set, a .pyc holds a hash of its source instead of the time.
    env = {"PYTHONOPTIMIZE": "2", "PYTHONHASHSEED": "0", "SOURCE_DATE_EPOCH": "1000000000"}
    command = [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", "--compression-level", "0"]
    run(_PURPOSE, [*command, "sources.zip"], cwd=folder, env=env)
    return folder / "sources.zip"
