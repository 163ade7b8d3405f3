"""What is being released: the tag and the repository that GitHub Actions names, and the changelog's notes."""

import os
import re
from dataclasses import dataclass

from click import ClickException

from checkout import ROOT
from mugging.version import __version__
from mugging_bridge.build.addresses import attachment_address, release_addresses, source_address
from mugging_bridge.build.module import MANIFEST_NAME

# Only the spellings that Python's packaging leaves unchanged, so that the wheel has the tag's version.
_TAG = re.compile(r"v(?P<final>(?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*))(?P<pre>(?:a|b|rc)(?:0|[1-9]\d*))?")
_RELATIVE_LINK = re.compile(r"(?<=\]\()(?![a-z]+:|#)[^)]+")


@dataclass(frozen=True)
class Release:
    """A tag that agrees with the version and the changelog."""

    repository: str
    """The repository's web address."""
    tag: str
    is_prerelease: bool
    changes: str
    """The changelog's section for this version."""

    @property
    def addresses(self) -> dict[str, str]:
        """The manifest's addresses, by key."""
        return release_addresses(self.repository, self.tag)

    @property
    def notes(self) -> str:
        """The text of the release's page: how to install it, and what has changed."""
        own = attachment_address(self.repository, self.tag, MANIFEST_NAME)
        manifest = own if self.is_prerelease else self.addresses["manifest"]
        changes = _RELATIVE_LINK.sub(
            lambda path: source_address(self.repository, self.tag, path[0]), self.changes
        )
        return f"Install it in Foundry with this Manifest URL:\n\n```text\n{manifest}\n```\n\n{changes}\n"


def current_release() -> Release:
    """The release that the environment names.

    Raises:
        ClickException: A variable is not set, or the tag, the version and the changelog do not agree.
    """
    server, name, tag = map(_variable, ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_REF_NAME"))
    parts = _TAG.fullmatch(tag)
    if parts is None:
        raise ClickException(f"{tag} is not a version tag. Use one like v1.2.3, or v1.2.3rc1 for a trial.")
    if tag != f"v{__version__}":
        raise ClickException(
            f"The tag is {tag}, but core/mugging/version.py says {__version__}. Make them agree."
        )
    changes = _changes_in(__version__) or _changes_in(parts["final"])
    if not changes:
        raise ClickException(f"CHANGELOG.md has nothing under '## {parts['final']}'. Say what has changed.")
    return Release(f"{server.rstrip('/')}/{name}", tag, is_prerelease=bool(parts["pre"]), changes=changes)


def version_numbers(tag: str) -> list[int]:
    """The three numbers of a version tag, to compare with another's. Empty for any other tag."""
    parts = _TAG.fullmatch(tag)
    return [int(number) for number in parts["final"].split(".")] if parts else []


def _variable(name: str) -> str:
    if not (value := os.environ.get(name)):
        raise ClickException(f"{name} is not set. GitHub Actions sets it; elsewhere, see docs/releasing.md.")
    return value


def _changes_in(version: str) -> str:
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    section = re.search(rf"(?ms)^## {re.escape(version)}(?: [^\n]*)?$(.*?)(?=^## |\Z)", changelog)
    return section[1].strip() if section else ""
