"""What a takedown costs in clicks, and what its windows show. Every click and key in each page is counted."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.alley import KNOCKOUT, gm_prompt, roll_button
from tests.support.party import Gathering, button
from tests.support.robbing import Marks, finds, names_in, row

TIED = (18, "restrain", "unconscious")
COUNT = """() => {
    window.clicks = 0;
    if (window.isCounting) return;
    window.isCounting = true;
    for (const type of ["click", "contextmenu", "keydown"])
        addEventListener(type, () => window.clicks++, true);
}"""


@pytest.fixture
def party(kept_world, kept_bridge):
    party = kept_world(Gathering(kept_bridge))
    party.marks = Marks(party)
    return party


def ask(party, victim, choose=lambda _dialog: None):
    """Start counting, and mug the targeted victim from the thief's HUD."""
    party.world.script_rolls(party.alice, *KNOCKOUT[:-1])
    party.world.script_rolls(party.world.gm, KNOCKOUT[-1])
    party.player.target(victim)
    for tab in (party.gm, party.player):
        tab.eval(COUNT)
    party.click(party.player.open_hud(party.thief).get_by_role("button", name="Mug", exact=True))
    dialog = party.player.page.locator(".mugging-choose")
    choose(dialog)
    party.click(dialog.get_by_role("button", name="Mug"))


def choosing(take):
    def choose(dialog):
        dialog.get_by_label("Weapon").select_option(label="Club")
        dialog.get_by_label("Tie up").check()
        dialog.get_by_label("What to take").select_option(label=take)

    return choose


def roll(party):
    """Gives the GM's clicks and the player's, once the takedown is over."""
    lines = len(party.announcements)
    party.click(roll_button(party.player))
    party.world.wait_for(lambda: len(party.announcements) == lines + 2 and not party.unfinished)
    party.world.settle()
    return [tab.eval("window.clicks") for tab in (party.gm, party.player)]


@pytest.mark.main_flow
def test_a_takedown_costs_the_gm_one_click_or_none_when_routine_and_the_player_four(party):
    marks, prompt = party.marks, gm_prompt(party.gm)
    first, second = marks.merchant, marks.other_merchant
    third = party.add_token(marks.merchant_actor, at=(4, 3))

    ask(party, first, choosing("Take everything"))
    expect(prompt.locator(".mugging-follow-up > label")).to_have_text(["Tie up", "Take everything"])
    row(prompt, "Dagger").get_by_role("checkbox").first.uncheck()
    party.click(button(party.gm, "accept"))
    party.click(button(party.gm, "approve"))
    roll(party)

    ask(party, second)
    expect(prompt.get_by_text("The same finds that you approved before")).to_be_visible()
    expect(row(prompt, "Dagger")).to_be_hidden()
    party.click(button(party.gm, "approve"))
    assert roll(party) == [1, 4]

    party.mark("unaware", third)
    party.world.set_setting("mugging.autoApprove", True)
    party.world.settle()
    ask(party, third)
    expect(roll_button(party.player)).to_be_visible()
    expect(prompt).to_have_count(0)
    assert roll(party) == [0, 4]

    for victim in (first, second, third):
        assert (party.state(victim), marks.wealth(victim)) == (TIED, Counter(Claw=1, Sleep=1, Dagger=1))


def test_a_player_who_asked_to_look_is_shown_the_finds_and_takes_without_asking_again(party):
    marks = party.marks
    goods = marks.wealth(marks.merchant)
    ask(party, marks.merchant, choosing("Let me look"))
    party.click(button(party.gm, "approve"))
    roll(party)
    assert "Dagger" in names_in(finds(party.player))
    assert (marks.wealth(marks.merchant), finds(party.gm).count()) == (goods, 0)

    marks.take(finds(party.player), "ticked", "Dagger")
    party.world.wait_for(lambda: marks.wealth(marks.merchant) == goods - Counter(Dagger=1))
    assert party.gm.eval("window.clicks") == 1
