"""The module and the offline page in a stock Firefox, each with its own engine, through WebDriver BiDi."""

from collections import Counter
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.alley import KNOCKOUT, card, roll_button
from tests.support.harness import PATIENCE, V14, World
from tests.support.page import Tab
from tests.support.party import Party, button
from tests.support.programs import find_program, lacking
from tests.support.robbing import Marks, finds


@pytest.fixture(scope="module")
def firefox(playwright):
    found = find_program("MUG_FIREFOX", "firefox-esr", "firefox")
    executable = found or lacking("Firefox", "firefox", "MUG_FIREFOX")
    # Without this channel, Playwright expects its own patched build.
    with playwright.firefox.launch(channel="moz-firefox", executable_path=executable) as browser:
        yield browser


def test_a_player_mugs_and_robs_a_merchant_by_the_modules_own_buttons(firefox, module_zip):
    with closing(World(firefox, module_zip, V14)) as world:
        party = Party(world, "ars")
        marks = Marks(party)
        gm, player = party.gm, party.player = world.open_all(world.gm, party.alice)
        assert "Firefox" in gm.eval("navigator.userAgent")
        world.script_rolls(party.alice, *KNOCKOUT[:-1])
        world.script_rolls(world.gm, KNOCKOUT[-1])

        player.target(marks.merchant)
        party.click(player.open_hud(party.thief).get_by_role("button", name="Mug", exact=True))
        dialog = player.page.locator(".mugging-choose")
        dialog.get_by_label("Weapon").select_option(label="Club")
        party.click(dialog.get_by_role("button", name="Mug"))
        party.click(button(gm, "approve"))
        party.click(roll_button(player))
        expect(card(gm)).to_contain_text("Knocked out for 7 rounds")

        party.click(card(player).get_by_role("button", name="Search"))
        party.click(button(gm, "approve"))
        marks.take(finds(player), "everything")
        expect(player.chat.last).to_contain_text("Shadow robs Merchant of")
        assert party.state(marks.merchant) == (18, "unconscious")
        assert (marks.wealth(marks.merchant), marks.wealth(party.thief)["Ring"]) == (
            Counter(Claw=1, Sleep=1),
            1,
        )
        world.check()


def test_the_offline_page_strikes_a_blow_from_its_one_file_and_keeps_it(firefox, dist):
    with firefox.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        errors, page = [], context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((dist / "mugging-table.html").as_uri())
        tab = Tab(page).ready()

        tab.press("Hamish")
        tab.strike(15, 4, 7)
        expect(tab.outcome).to_contain_text("Knocked out for 7 rounds")
        page.reload()
        expect(tab.outcome).to_contain_text("68 − 11 damage = 57")
        assert errors == []
