"""Builds the Foundry module, with Pyodide and the core inside it.

The work is cached in layers, slowest first: the pinned downloads, the runtime as bytecode, the
core as bytecode. An edit rebuilds only the layers after it.
"""

from pathlib import Path

from mugging_bridge.bundle.cache import Progress, quiet, write_atomically
from mugging_bridge.bundle.engine import engine_files
from mugging_bridge.bundle.install import install
from mugging_bridge.bundle.licenses import license_files
from mugging_bridge.bundle.module import ZIP_NAME, manifest_bytes, module_zip
from mugging_bridge.bundle.table import table_files
from mugging_bridge.errors import BuildError

__all__ = ["ZIP_NAME", "BuildError", "Progress", "build", "engine_files", "install", "license_files"]


def build(out: Path, *, base_url: str | None = None, progress: Progress = quiet) -> None:
    """Write the module's zip and manifest, and the offline table, into the folder `out`.

    Args:
        out: Made if absent. Files that the build does not write are left alone.
        base_url: The folder in which the zip and the manifest will be published.
        progress: Told of each slow step as it begins.

    Raises:
        BuildError: A tool is missing, or a download failed or was not the pinned one.
    """
    manifest = manifest_bytes(base_url)
    out.mkdir(parents=True, exist_ok=True)
    write_atomically(out / ZIP_NAME, module_zip(manifest, progress))
    write_atomically(out / "module.json", manifest)
    for name, data in table_files(progress).items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(out / name, data)
