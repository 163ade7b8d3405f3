"""The licences that must be distributed with the engine."""

import re
from importlib.resources import files

from mugging_bridge.build import downloads
from mugging_bridge.build.archive import Files, read_tree, unpack
from mugging_bridge.build.cache import Progress, cached, quiet, resource

_COMMENT = re.compile(rb"^#.*\n(?:\n*#.*\n)*", re.MULTILINE)
_NOTICE = re.compile(rb"copyright|licen[cs]ed (?:to|under)", re.IGNORECASE)


def license_files(progress: Progress = quiet) -> Files:
    """The licence texts of everything in the engine, by file name, with `NOTICE.txt` to list them."""
    # The wheels carry their own licences. Pyodide's package has none, for itself or for the libraries
    # compiled into it, so copies are kept in notices/.
    found = read_tree(files("mugging_bridge.build") / "notices")
    found["python-modules.txt"] = _standard_library_notices(progress)
    for path, data in downloads.wheels(progress).items():
        package, _, inside = path.partition(".dist-info/")
        if inside.startswith(("licenses/", "LICENSE")):
            found[f"{package}.txt"] = data
    return found


def _standard_library_notices(progress: Progress) -> bytes:
    """The copyright notices in the standard library's comments, which compiling it leaves out."""

    def collect() -> bytes:
        modules: dict[bytes, list[str]] = {}
        for name, source in sorted(unpack(downloads.pyodide(progress)["python_stdlib.zip"]).items()):
            for comment in filter(_NOTICE.search, _COMMENT.findall(source)):
                modules.setdefault(comment, []).append(name)
        return b"\n".join(f"== {', '.join(names)}\n\n".encode() + text for text, names in modules.items())

    inputs = {"pyodide": downloads.PYODIDE_INTEGRITY.encode(), "licenses.py": resource("licenses.py")}
    return cached("notices", inputs, collect)
