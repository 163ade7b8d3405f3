"""Plays many muggings on the stand-in with everything going wrong, and checks that the world balances.

    python -m tests.slow.soak --muggings 1000 --seed 1

The seed decides the dice, the lag and the faults. How the tabs interleave is up to the machine.
"""

import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import click

from mugging_bridge.build.module import ZIP_NAME
from mugging_bridge.build.output import build
from tests.conftest import find_chromium
from tests.slow.soak.process import play_in_own_browser
from tests.support.building import serving
from tests.support.harness import V13, V14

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
    executable = find_chromium()
    if executable is None:
        sys.exit("Chromium was not found: put `chromium` on the PATH, or name it in MUG_CHROMIUM.")
    started = time.monotonic()
    click.echo(f"Seed {seed}")
    with tempfile.TemporaryDirectory() as folder, serving("--bridge-only") as bridge:
        if module is None:
            build(Path(folder))
            module = Path(folder) / ZIP_NAME
        address = SimpleNamespace(url=bridge.url, token=bridge.token)
        runs = [
            (executable, module, address, profile, len(range(number, muggings, len(PROFILES))), seed + number)
            for number, profile in enumerate(PROFILES)
        ]
        with ProcessPoolExecutor(len(runs), multiprocessing.get_context("spawn")) as pool:
            futures = [pool.submit(play_in_own_browser, *run) for run in runs]
    faults = [f"{p}: {f.exception()}" for p, f in zip(PROFILES, futures, strict=True) if f.exception()]
    if faults:
        sys.exit("\n".join([f"Failed with seed {seed}.", *faults]))
    for what, count in sorted(sum((each.result() for each in futures), Counter()).items()):
        click.echo(f"{count:6} {what}")
    click.echo(f"All {muggings} muggings balance, in {time.monotonic() - started:.0f} seconds.")


if __name__ == "__main__":
    soak()
