"""The steps of the release workflow, as the commands of `scripts/release`."""

import json
import subprocess
import sys

import click

from checkout import ROOT
from mugging.version import __version__
from mugging_bridge.build import output
from mugging_bridge.build.module import MANIFEST_NAME, ZIP_NAME
from mugging_bridge.build.offline_page import PAGE_NAME
from mugging_bridge.cli.build import show_progress
from mugging_bridge.errors import BuildError
from release_tag import current_release
from release_upload import upload

FOLDER = ROOT / "dist" / "release"
# The manifest comes after the zip that it points to.
FILES = [
    FOLDER / name for name in (ZIP_NAME, MANIFEST_NAME, PAGE_NAME, f"mugging-{__version__}-py3-none-any.whl")
]


@click.group()
def main() -> None:
    """Release the tag GITHUB_REF_NAME of the repository GITHUB_REPOSITORY on GITHUB_SERVER_URL."""


@main.command()
def check() -> None:
    """Check the tag against the version and the changelog."""
    click.echo(f"{current_release().tag} agrees with the version and the changelog.")


@main.command()
def build() -> None:
    """Build the release's four files in dist/release."""
    try:
        output.build(FOLDER, addresses=current_release().addresses, progress=show_progress)
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    show_progress("Building the wheel")
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
    if subprocess.call([*pip, "--wheel-dir", FOLDER, ROOT]):
        raise click.ClickException("The wheel could not be built. See what pip reports above.")
    click.echo(f"Built in {FOLDER}")


@main.command()
def publish() -> None:
    """Publish the four files on GitHub, with gh."""
    release = current_release()
    is_built = all(file.is_file() for file in FILES)
    manifest = json.loads((FOLDER / MANIFEST_NAME).read_bytes()) if is_built else {}
    if manifest.get("download") != release.addresses["download"]:
        raise click.ClickException(
            f"{FOLDER} holds no build of {release.tag} for {release.repository}. Run `scripts/release build`."
        )
    click.echo(upload(release, FILES))


if __name__ == "__main__":
    main(prog_name="scripts/release")
