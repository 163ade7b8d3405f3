"""One profile's share of the soak, in a process of its own."""

from contextlib import closing
from tempfile import NamedTemporaryFile

import click
from playwright.sync_api import sync_playwright

from tests.conftest import CHROMIUM_ARGS
from tests.slow.soak.evening import Evening
from tests.support.harness import World


def play_in_own_browser(chromium, module, bridge, profile, muggings, seed):
    """Give the counts of what happened. Raises AssertionError, with the history, if anything fails."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_ARGS)
        with closing(World(browser, module, profile, dice_so_nice=True, seed=seed)) as world:
            evening = Evening(world, bridge, seed)
            try:
                for played in evening.play(muggings):
                    click.echo(f"{profile}: {played} of {muggings} balance")
            except Exception as failure:
                with NamedTemporaryFile("w", encoding="utf-8", prefix="mugging-soak-", delete=False) as file:
                    file.write(evening.history.whole)
                click.echo(f"{profile}: failed. {failure}\nThe whole evening is in {file.name}")
                raise AssertionError(f"{failure}\n{evening.history.about(str(failure))}") from failure
            return evening.counts
