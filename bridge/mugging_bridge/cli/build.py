"""`mug build`."""

from pathlib import Path

import click

from mugging_bridge.build.install import install
from mugging_bridge.build.module import ZIP_NAME
from mugging_bridge.build.output import prepare_build


def show_progress(stage: str) -> None:
    """Print a build's progress to standard error."""
    click.echo(f"{stage}...", err=True)


@click.command("build")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to write the files.  [default: dist]",
)
@click.option(
    "--foundry-data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Install the module into this Foundry User Data folder instead.",
)
@click.option(
    "--base-url",
    metavar="URL",
    help="The web folder that you will upload module.json and mugging.zip to, with no file name. "
    "Foundry can then install and update the module from there.",
)
def command(out: Path | None, foundry_data: Path | None, base_url: str | None) -> None:
    """Build the Foundry module and the offline page.

    The first build needs Node.js 20 or newer, and downloads Pyodide and pydantic (9 MB, pinned by
    hash). They are kept in your user cache, or in MUG_CACHE_DIR, so later builds work offline.

    Only files that a build made are replaced. If any other is in the way, nothing is changed.
    """
    # The output is written last, so that if either folder is refused, neither has changed.
    output = None
    if out is not None or foundry_data is None:
        output = prepare_build(out or Path("dist"), base_url=base_url, progress=show_progress)
    if foundry_data is not None:
        folder = install(foundry_data, base_url=base_url, progress=show_progress)
        click.echo(f"Installed in {click.format_filename(folder)}")
        click.echo("Restart Foundry, then enable Mugging under Manage Modules in your world.")
    if output is None:
        return
    output.write()
    click.echo(f"Built in {click.format_filename(output.folder.absolute())}")
    click.echo(f"To install, unzip {ZIP_NAME} into Foundry's Data/modules/mugging.")
    if base_url is not None:
        click.echo(f"To publish, upload module.json and {ZIP_NAME} to {base_url}")
