"""Publishes a release's files on GitHub with `gh`. Running it again finishes what was left undone."""

import json
import subprocess
import sys
import time
from pathlib import Path

from click import ClickException

from release_tag import Release, version_numbers

# GitHub often cannot find a draft that it has just made. These are the seconds to wait before each try.
_WAITS = (0, 0.25, 0.5, 1, 2, 4, 8, 16, 32)


def upload(release: Release, files: list[Path]) -> str:
    """Attach `files` to the release, publish it, and say what was done."""
    listed = json.loads(_gh(release, "list", "--limit=1000", "--json=tagName,isDraft,isPrerelease"))
    existing = next((each for each in listed if each["tagName"] == release.tag), None)
    if existing and not existing["isDraft"]:
        return _attach_what_is_missing(release, files)

    # It stays a draft until every file is there, so that Foundry never finds a manifest without its zip.
    if existing is None:
        about = [f"--title=Mugging {release.tag.removeprefix('v')}", "--notes-file=-"]
        _gh(release, "create", release.tag, *files, "--draft", "--verify-tag", *about, text=release.notes)
    else:
        _gh(release, "upload", release.tag, "--clobber", *files)

    # A fix to an older version must not become the one that Foundry installs and updates to.
    published = [each["tagName"] for each in listed if not each["isDraft"] and not each["isPrerelease"]]
    is_newest = all(version_numbers(tag) <= version_numbers(release.tag) for tag in published)
    flags = {
        "draft": False,
        "prerelease": release.is_prerelease,
        "latest": is_newest and not release.is_prerelease,
    }
    _gh(release, "edit", release.tag, *(f"--{name}={str(value).lower()}" for name, value in flags.items()))
    return f"Published {release.tag}."


def _attach_what_is_missing(release: Release, files: list[Path]) -> str:
    """Complete a published release. People may have installed its files, so none is replaced."""
    assets = json.loads(_gh(release, "view", release.tag, "--json=assets"))["assets"]
    missing = [file for file in files if file.name not in {asset["name"] for asset in assets}]
    if not missing:
        return f"{release.tag} is already published, and was left as it is. A change needs a new version."
    _gh(release, "upload", release.tag, *missing)
    return f"{release.tag} was already published. Attached {', '.join(file.name for file in missing)}."


def _gh(release: Release, action: str, *arguments: str | Path, text: str = "") -> str:
    repository = release.repository.partition("://")[2]
    command = ["gh", "release", action, f"--repo={repository}", *arguments]
    for seconds in _WAITS:
        time.sleep(seconds)
        try:
            done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
        except FileNotFoundError:
            raise ClickException("Publishing needs GitHub's command line, gh. Install it.") from None
        sys.stderr.write(done.stderr)
        if not done.returncode:
            return done.stdout
        if "release not found" not in done.stderr:
            break
    raise ClickException(f"`gh release {action}` failed. Put right what it reports, and run this again.")
