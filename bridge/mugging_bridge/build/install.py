"""Puts the module straight into Foundry's data folder."""

import json
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from mugging_bridge.build.archive import Files, unpack
from mugging_bridge.build.cache import Progress, forget_unused, quiet
from mugging_bridge.build.file_list import unedited_files
from mugging_bridge.build.folders import Update, read_plain_file
from mugging_bridge.build.module import MANIFEST_NAME, json_bytes, manifest_bytes, module_zip
from mugging_bridge.errors import BuildError

_ID = "mugging"


def install(foundry_data: Path, *, base_url: str | None = None, progress: Progress = quiet) -> Path:
    """Build the module, install it, and return its folder.

    An earlier build is replaced only once the new one is complete. What the user added to it is kept.

    Args:
        foundry_data: Foundry's User Data folder, or the `Data` or `Data/modules` inside it.
        base_url: As for `build`.
        progress: As for `build`.

    Raises:
        BuildError: The folder is not Foundry's, or a file that no build made is in the way.
    """
    target = _modules_folder(foundry_data) / _ID
    if target.is_symlink():
        raise BuildError(f"{target} is a link, so it was left alone. Remove it and try again.")
    if target.is_file() or (target / ".git").exists():
        raise BuildError(f"{target} is not a build of Mugging, so it was left alone. Move it and try again.")
    contents = unpack(module_zip(manifest_bytes(base_url), progress))
    forget_unused()
    earlier = unedited_files(target)
    contents[MANIFEST_NAME] = _with_added_languages(contents, target, earlier)
    _swap_in(Update(target, contents, earlier))
    return target


def _with_added_languages(contents: Files, target: Path, earlier: set[str]) -> bytes:
    """The new manifest, with the translations that the user has listed in the installed one."""
    manifest = json.loads(contents[MANIFEST_NAME])
    built = earlier | contents.keys()
    with suppress(ValueError, LookupError, TypeError):
        listed = json.loads(read_plain_file(target / MANIFEST_NAME))["languages"]
        manifest["languages"] += [language for language in listed if language["path"] not in built]
    return json_bytes(manifest)


def _swap_in(update: Update) -> None:
    """Update a copy of the folder, and put the copy in its place."""
    target = update.folder
    # Beside the target, so that the renames stay on one file system.
    staging = target.with_name(f".{_ID}-{secrets.token_hex(4)}")
    new, old = staging / "new", staging / "old"
    try:
        if target.exists():
            shutil.copytree(target, new, symlinks=True)
        update.write(new)
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(staging, ignore_errors=True)


def _modules_folder(given: Path) -> Path:
    folder = given.expanduser().absolute()
    candidates = [folder / "Data", folder, *([folder.parent] if folder.name == "modules" else [])]
    for data in candidates:
        if any((data / inside).is_dir() for inside in ("modules", "systems", "worlds")):
            return data / "modules"
    raise BuildError(
        f"{given} is not a Foundry data folder: it has no Data/modules. "
        "Give the User Data Path that Foundry's set-up screen shows under Configure."
    )
