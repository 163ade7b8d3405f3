"""Plays many muggings on the stand-in with everything going wrong, and checks that the world balances.

    python -m tests.foundry.soak --muggings 1000 --seed 1

The seed decides the dice, the lag and the faults. How the tabs interleave is up to the machine.
"""

import os
import random
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from mugging_bridge.bundle import ZIP_NAME, build
from tests.building import serving
from tests.conftest import CHROMIUM_ARGS
from tests.foundry.harness import V13, V14, World
from tests.foundry.soak.evening import Evening

PROFILES = (V13, V14)


@click.command(help=__doc__)
@click.option("--muggings", type=click.IntRange(1), default=1000, help="Shared between v13 and v14.")
@click.option("--seed", type=int, default=lambda: random.randrange(10**6), help="Random if not given.")
@click.option(
    "--module",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A built mugging.zip. By default the checkout is built.",
)
def soak(muggings, seed, module):
    executable = shutil.which(os.environ.get("MUG_CHROMIUM", "chromium"))
    if executable is None:
        sys.exit("Chromium was not found: put `chromium` on the PATH, or name it in MUG_CHROMIUM.")
    started = time.monotonic()
    click.echo(f"Seed {seed}")
    with ExitStack() as stack:
        if module is None:
            module = Path(stack.enter_context(tempfile.TemporaryDirectory())) / ZIP_NAME
            build(module.parent)
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_ARGS)
        bridge = stack.enter_context(serving("--bridge-only"))
        for number, profile in enumerate(PROFILES):
            share = len(range(number, muggings, len(PROFILES)))
            world = World(browser, module, profile, dice_so_nice=True, seed=seed + number)
            with closing(world):
                evening = Evening(world, bridge, seed + number)
                try:
                    for played in evening.play(share):
                        click.echo(f"{profile}: {played} of {share} balance")
                except AssertionError as fault:
                    sys.exit(f"{profile}: failed with seed {seed}. {fault}")
            click.echo(", ".join(f"{count} {what}" for what, count in sorted(evening.counts.items())))
    click.echo(f"All {muggings} muggings balance, in {time.monotonic() - started:.0f} seconds.")


if __name__ == "__main__":
    soak()
