"""Puts the module straight into Foundry's data folder."""

import json
import secrets
import shutil
from pathlib import Path

from mugging_bridge.bundle.archive import unpack
from mugging_bridge.bundle.cache import Progress, quiet
from mugging_bridge.bundle.module import manifest_bytes, module_zip
from mugging_bridge.errors import BuildError

_ID = "mugging"


def install(foundry_data: Path, *, base_url: str | None = None, progress: Progress = quiet) -> Path:
    """Build the module, install it, and give its folder.

    An earlier build is replaced whole, and only once the new one is complete.

    Args:
        foundry_data: Foundry's User Data folder, or the `Data` or `Data/modules` inside it.
        base_url: As for `build`.
        progress: As for `build`.

    Raises:
        BuildError: The folder is not Foundry's, or something else has the module's place.
    """
    target = _modules_folder(foundry_data) / _ID
    _check_replaceable(target)
    contents = unpack(module_zip(manifest_bytes(base_url), progress))
    # Beside the target, so that the renames stay on one file system.
    staging = target.with_name(f".{_ID}-{secrets.token_hex(4)}")
    new, old = staging / "new", staging / "old"
    try:
        for name, data in contents.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(staging, ignore_errors=True)
    return target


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


def _check_replaceable(target: Path) -> None:
    if target.is_symlink():
        raise BuildError(f"{target} is a link, so it was left alone. Remove it and try again.")
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    try:
        built = json.loads((target / "module.json").read_bytes())["id"] == _ID
    except (OSError, ValueError, LookupError, TypeError):
        built = False
    if not built or not (target / "pyodide").is_dir() or (target / ".git").exists():
        raise BuildError(f"{target} is not a build of Mugging, so it was left alone. Move it and try again.")
