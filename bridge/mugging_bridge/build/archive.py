"""Sets of files in memory: read from a package or a zip, and written as a reproducible zip."""

from collections.abc import Mapping
from importlib.resources.abc import Traversable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes on every platform."""

_UNIX = 3


def read_tree(folder: Traversable, prefix: str = "") -> Files:
    """Read all the files under `folder`, except hidden ones and Python's caches."""
    found: Files = {}
    for child in sorted(folder.iterdir(), key=lambda child: child.name):
        if child.name.startswith(".") or child.name == "__pycache__":
            continue
        if child.is_dir():
            found |= read_tree(child, f"{prefix}{child.name}/")
        else:
            found[prefix + child.name] = child.read_bytes()
    return found


def within(folder: str, files: Mapping[str, bytes]) -> Files:
    """The same files, moved into `folder`."""
    return {f"{folder}/{name}": data for name, data in files.items()}


def unpack(archive: bytes) -> Files:
    """Read all the files of a zip."""
    with ZipFile(BytesIO(archive)) as source:
        return {info.filename: source.read(info) for info in source.infolist() if not info.is_dir()}


def pack(files: Mapping[str, bytes], *, onto: bytes = b"", compress: bool = True) -> bytes:
    """Make a zip, or add to the zip `onto`. The same files always give the same bytes."""
    buffer = BytesIO(onto)
    with ZipFile(buffer, "a") as archive:
        for name in sorted(files):
            info = ZipInfo(name)  # Dated 1980, the format's epoch.
            info.create_system = _UNIX
            info.external_attr = 0o100644 << 16
            archive.writestr(info, files[name], ZIP_DEFLATED if compress else ZIP_STORED, compresslevel=9)
    return buffer.getvalue()
