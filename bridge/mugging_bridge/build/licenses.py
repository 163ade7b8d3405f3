"""The licences that must be distributed with the engine."""

from importlib.resources import files

from mugging_bridge.build import downloads
from mugging_bridge.build.archive import Files, read_tree
from mugging_bridge.build.cache import Progress, quiet


def license_files(progress: Progress = quiet) -> Files:
    """The licence texts of everything in the engine, by file name, with `NOTICE.txt` to list them."""
    # Pyodide's package holds no licence, so copies are kept in notices/. Each wheel has its own.
    found = read_tree(files("mugging_bridge.build") / "notices")
    found["NOTICE.txt"] = found["NOTICE.txt"].replace(b"{pyodide}", downloads.PYODIDE.encode())
    for path, data in downloads.wheels(progress).items():
        package, _, inside = path.partition(".dist-info/")
        if inside.startswith(("licenses/", "LICENSE")):
            found[f"{package}.txt"] = data
        elif inside.startswith("sboms/"):
            found[f"{package}.cyclonedx.json"] = data
    return found
