"""The folder that `mug build --out` writes, and how to recognise an earlier build's files in it."""

import json
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from mugging_bridge.build.cache import Progress, forget_unused, quiet
from mugging_bridge.build.folders import Update, names_in, read_plain_file
from mugging_bridge.build.module import MANIFEST_NAME, ZIP_NAME, manifest_bytes, module_zip
from mugging_bridge.build.offline_page import (
    PAGE_NAME,
    SITE_NAME,
    WORKER_NAME,
    integrity,
    is_built_page,
    page_files,
    site_hashes,
)
from mugging_bridge.errors import BuildError


def build(
    out: Path,
    *,
    base_url: str | None = None,
    addresses: dict[str, str] | None = None,
    progress: Progress = quiet,
) -> None:
    """Write the module's zip and manifest, and the offline page, into the folder `out`.

    Args:
        out: Made if absent. An earlier build's files are replaced, and all others are left alone.
        base_url: The folder in which the zip and the manifest will be published.
        addresses: Addresses for the manifest, by key, for a release that is not published in one folder.
        progress: Called for each slow step as it begins.

    Raises:
        BuildError: A tool is missing, a download failed or was not the pinned one, or a file is in the way.
    """
    prepare_build(out, base_url=base_url, addresses=addresses, progress=progress).write()


def prepare_build(
    out: Path,
    *,
    base_url: str | None = None,
    addresses: dict[str, str] | None = None,
    progress: Progress = quiet,
) -> Update:
    """Do everything that `build` does, except write the files."""
    for path in (out, *out.parents):  # Checked first, so that the user does not wait for this error.
        if path.is_file():
            raise BuildError(f"{path} is a file, so the build cannot go there. Choose another folder.")
    manifest = manifest_bytes(base_url, addresses)
    files = {ZIP_NAME: module_zip(manifest, progress), MANIFEST_NAME: manifest} | page_files(progress)
    forget_unused()
    earlier = _earlier_module(out) | _earlier_site(out / SITE_NAME)
    if is_built_page(read_plain_file(out / PAGE_NAME)):
        earlier.add(PAGE_NAME)
    return Update(out, files, earlier)


def _earlier_module(out: Path) -> set[str]:
    """Which of the zip and the manifest in `out` an earlier build made, and nobody has edited."""
    loose, zipped = read_plain_file(out / MANIFEST_NAME), b""
    with suppress(BadZipFile, KeyError), ZipFile(BytesIO(read_plain_file(out / ZIP_NAME))) as archive:
        zipped = archive.read(MANIFEST_NAME)
    names = {ZIP_NAME} if _is_built_manifest(zipped) else set()
    if _is_built_manifest(loose) and zipped in (loose, b""):
        names.add(MANIFEST_NAME)
    return names


def _is_built_manifest(data: bytes) -> bool:
    """Whether a build wrote this manifest. The source manifest has the same id, but no flags."""
    with suppress(ValueError):
        match json.loads(data):
            case {"id": "mugging", "flags": {"mugging": _}}:
                return True
    return False


def _earlier_site(site: Path) -> set[str]:
    """The service worker, and each file that still has the hash that the worker lists for it."""
    hashes = site_hashes(read_plain_file(site / WORKER_NAME))
    if not hashes:
        return set()
    listed = names_in(site) & hashes.keys()
    unedited = {name for name in listed if integrity(read_plain_file(site / name)) == hashes[name]}
    return {f"{SITE_NAME}/{name}" for name in (*unedited, WORKER_NAME)}
