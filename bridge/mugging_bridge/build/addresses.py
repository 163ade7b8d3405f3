"""The addresses in the manifest of a release on GitHub."""

from mugging_bridge.build.module import MANIFEST_NAME, ZIP_NAME


def release_addresses(repository: str, tag: str) -> dict[str, str]:
    """The manifest's addresses, by key, for the release `tag` of the repository at this web address."""
    return {
        "url": repository,
        # Foundry looks here for updates, so it must be the same in every release.
        "manifest": f"{repository}/releases/latest/download/{MANIFEST_NAME}",
        "download": attachment_address(repository, tag, ZIP_NAME),
        "readme": source_address(repository, tag, "README.md"),
        "changelog": source_address(repository, tag, "CHANGELOG.md"),
        "license": source_address(repository, tag, "LICENSE"),
        "bugs": f"{repository}/issues",
    }


def attachment_address(repository: str, tag: str, name: str) -> str:
    """The address of a file that is attached to a release."""
    return f"{repository}/releases/download/{tag}/{name}"


def source_address(repository: str, tag: str, path: str) -> str:
    """The address of a file in the repository, as it was at `tag`."""
    return f"{repository}/blob/{tag}/{path}"
