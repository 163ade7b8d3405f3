"""`scripts/play`, used as a contributor would: by mouse and keys, at the addresses that it prints."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.actors import WORLDS
from tests.support.alley import approve, card, fact, gm_prompt
from tests.support.harness import PATIENCE
from tests.support.paths import ROOT
from tests.support.robbing import finds

PLAY = [sys.executable, ROOT / "scripts/play"]

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Ctrl+C cannot be sent to one process on Windows")


class Person:
    """Someone at one of the addresses."""

    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        expect(page.locator("#by-hand")).to_be_visible()

    def token(self, name):
        self.page.bring_to_front()
        return self.page.locator(".token").filter(has=self.page.get_by_text(name, exact=True)).first

    def use_hud(self, button, thief, victim):
        self.token(victim).hover()
        self.page.keyboard.press("t")
        self.token(thief).click(button="right")
        self.page.locator("#token-hud").get_by_role("button", name=button).click()

    def mug(self, thief, victim):
        self.use_hud("Mug", thief, victim)
        self.page.locator(".mugging-choose").get_by_role("button", name="Mug").click()


@contextmanager
def playing(browser, folder, *options):
    """Run the script from another folder. Gives its banner and the people, and then stops it with Ctrl+C."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*PLAY, *options], cwd=folder, **pipes) as process:
        try:
            banner = ""
            while "Ctrl+C" not in banner and (line := process.stdout.readline()):
                banner += line
            addresses = dict(re.findall(r"(\w+) +(http://127\.0\.0\.1:\S+)", banner))
            assert list(addresses) == ["GM", "Alice", "Bram"], banner
            errors = []
            with closing(browser.new_context(viewport={"width": 1366, "height": 900})) as context:
                context.set_default_timeout(PATIENCE * 1000)
                context.on("weberror", lambda event: errors.append(event.error))
                yield banner, *(Person(context.new_page(), address) for address in addresses.values())
                process.send_signal(signal.SIGINT)
                assert (process.communicate(timeout=PATIENCE)[0], process.returncode, errors) == ("", 0, [])
        finally:
            process.kill()


def test_the_gm_is_welcomed_and_a_mugging_and_a_robbery_are_played_at_the_printed_addresses(
    browser, tmp_path
):
    with playing(browser, tmp_path) as (banner, gm, alice, bram):
        assert "v14, with the game system ars" in banner
        expect(gm.page.get_by_label("Which rules does your table play by?")).to_have_value("kerry")
        gm.token("Guard").click()
        gm.page.get_by_label("Hit points").fill("12")
        gm.page.keyboard.press("Enter")

        alice.mug("Shadow", "Guard")
        gm.page.bring_to_front()
        expect(fact(gm, "victim.hp").get_by_role("textbox")).to_have_value("12")
        approve(gm)
        alice.page.bring_to_front()
        alice.page.locator(".mugging-roll [data-action=roll]").click()
        expect(card(alice)).to_contain_text("Guard")  # The dice are random, so any ending will do.
        verdict = card(alice).locator(".mugging-verdict").text_content()
        expect(card(bram).locator(".mugging-verdict")).to_have_text(verdict)
        expect(card(gm).locator(".mugging-verdict")).to_contain_text(verdict)  # With a knockout's rounds.
        assert re.search("Miss|Still standing|Knocked out", verdict)

        bram.use_hud("Search", "Wren", "Sleeping watchman")
        gm.page.bring_to_front()
        approve(gm)
        bram.page.bring_to_front()
        finds(bram).get_by_role("button", name="Take everything").click()
        expect(bram.page.locator("#chat")).to_contain_text(re.compile(r"Wren robs .* of \d+ sp.*Lantern"))


def test_the_gm_sets_statuses_moves_tokens_passes_time_and_opens_the_settings(browser, tmp_path):
    with playing(browser, tmp_path, "--system", "dnd5e", "--profile", "v13") as (banner, gm, alice, bram):
        assert "v13, with the game system dnd5e" in banner
        expect(alice.token("Sleeping watchman")).to_contain_text("sleeping")
        gm.token("Weak recruit").click()
        expect(gm.page.get_by_label("Hit points")).to_have_value("2")
        gm.page.get_by_label("Status").select_option("prone")
        gm.page.keyboard.press("ArrowDown")
        gm.page.get_by_role("button", name="1 minute").click()
        expect(gm.page.locator("#by-hand")).to_contain_text("1 min 0 s")
        expect(alice.token("Weak recruit")).to_contain_text("prone")
        expect(alice.token("Weak recruit")).to_have_css("top", "300px")

        bram.mug("Wren", "Helmeted sergeant")
        gm.page.bring_to_front()
        expect(fact(gm, "victim.helmet").get_by_role("checkbox")).to_be_checked()
        gm_prompt(gm).locator(".window-title").drag_to(gm.page.locator("#scene-controls"))
        expect(gm_prompt(gm)).to_have_css("left", "0px")
        gm.page.get_by_role("button", name="Game Settings").click()
        expect(gm.page.get_by_role("button", name="Standing waivers")).to_be_visible()


def test_an_unknown_game_system_is_refused_with_the_choices():
    done = subprocess.run([*PLAY, "--system", "gurps"], capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    assert [system for system in WORLDS if system not in done.stderr] == []
