"""In every window and in the chat, a click acts on what the user saw, and none is lost.

Playwright's own clicks wait until a control is ready, so these tests use the bare mouse. The pause after a
shift is kept from ending, so that a slow machine does not turn a hasty click into a considered one.
"""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.alley import (
    GM_ROLLS,
    KNOCKOUT,
    card,
    correct,
    fact,
    gm_prompt,
    roll_button,
)
from tests.support.harness import Ref
from tests.support.party import Gathering, button, panel, undo_button


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


@contextmanager
def aiming_at(party, tab, control):
    """Rest the pointer on a control. Gives a function that clicks there, whatever is there by then."""
    tab.page.bring_to_front()
    control.hover()
    tab.stop_timers()

    def click():
        party.world.settle()
        tab.page.mouse.down()
        tab.page.mouse.up()
        party.world.settle()

    yield click
    tab.restart_timers()


def slow_click(party, control):
    """Hold the button down until all that leaving a field sets off has happened."""
    control.hover()
    control.page.mouse.down()
    party.world.settle()
    control.page.mouse.up()
    party.world.settle()


def two_requests(party):
    party.join(["second_player"])
    first = party.prompt()
    party.prompt((), party.guards[1], tab=party.second_player, thief=party.rogue)
    return Ref(f"ChatMessage.{first}")


@pytest.mark.main_flow
@pytest.mark.parametrize("action", ["approve", "deny"])
def test_a_click_meant_for_a_withdrawn_request_does_not_decide_the_next(party, action):
    first = two_requests(party)
    party.prompt((), party.guards[2])
    with aiming_at(party, party.gm, button(party.gm, action)) as click:
        party.world.delete(first)
        click()
        assert party.ledger == []
    party.click(button(party.gm, action))
    assert [page["victim"] for page in party.ledger] == [party.guards[1].uuid]


def test_a_key_meant_for_a_withdrawn_request_does_not_approve_the_next(party):
    first = two_requests(party)
    party.gm.page.keyboard.press("Alt+KeyM")
    with aiming_at(party, party.gm, button(party.gm, "approve")):
        party.world.delete(first)
        party.world.settle()
        for key in ("a", "Enter"):
            party.gm.page.keyboard.press(key)
        party.world.settle()
    assert party.ledger == []


def test_a_second_click_on_wake_does_not_wake_the_next_captive(party):
    for guard in party.guards[:2]:
        party.mug(victim=guard)
    with aiming_at(party, party.gm, panel(party.gm).get_by_role("button", name="Wake").first) as click:
        click()
        click()
    assert [party.state(guard) for guard in party.guards[:2]] == [(18,), (18, "unconscious")]


def two_waiting_for_alice(party):
    party.world.set_setting("mugging.playersRoll", True)
    for guard in party.guards[:2]:
        party.prompt((), guard)
        party.click(button(party.gm, "approve"))


@pytest.mark.parametrize("action", ["giveUp", "resume"])
def test_a_second_click_on_an_unfinished_mugging_does_not_reach_the_next(party, action):
    two_waiting_for_alice(party)
    party.world.set_setting("mugging.playersRoll", False)
    party.world.script_rolls(party.world.gm, 1)
    party.gm.reload()
    party.world.settle()
    with aiming_at(party, party.gm, button(party.gm, action).first) as click:
        click()
        click()
    assert [page["victim"] for page in party.unfinished] == [party.guards[1].uuid]


def test_a_second_click_on_a_roll_window_does_not_roll_for_the_one_beneath(party):
    two_waiting_for_alice(party)
    party.world.script_rolls(party.alice, 1)
    rolls = roll_button(party.player)
    with aiming_at(party, party.player, rolls.last) as click:
        click()
        click()
    assert (party.endings, rolls.count()) == (["miss"], 1)


def test_a_click_meant_for_one_cards_undo_does_nothing_once_the_chat_has_moved(party):
    for guard in party.guards[:2]:
        party.mug(victim=guard)
    with aiming_at(party, party.gm, undo_button(party.gm, 0)) as click:
        party.world.delete(Ref(f"ChatMessage.{party.ledger[0]['id']}"))
        click()
    assert [card["undone"] for card in party.cards] == [False]


@pytest.mark.main_flow
def test_the_first_click_after_typing_in_the_prompt_counts(party):
    party.prompt()
    fact(party.gm, "situation_modifier").get_by_role("textbox").fill("2")
    slow_click(party, fact(party.gm, "victim.aware").get_by_role("checkbox"))
    expect(gm_prompt(party.gm).locator('[data-condition="aware"]')).to_have_attribute("data-state", "broken")
    party.click(gm_prompt(party.gm).get_by_label("Waive"))

    fact(party.gm, "victim.hp").get_by_role("textbox").fill("9")
    slow_click(party, button(party.gm, "approve"))
    expect(card(party.gm)).to_contain_text("+2 from the GM")
    assert party.state() == (7, "unconscious")


def test_approve_is_not_paused_when_typing_makes_the_prompt_grow_over_the_panel(party):
    for guard in party.guards[1:]:
        party.mug(KNOCKOUT, guard)
    expect(panel(party.gm).get_by_role("listitem")).to_have_count(2)
    party.prompt()
    fact(party.gm, "victim.hp").get_by_role("textbox").click()
    with aiming_at(party, party.gm, button(party.gm, "approve")):
        correct(party.gm, "victim.hp", 9)
        party.world.settle()
        assert button(party.gm, "approve").get_attribute("data-mugging-paused") is None


def test_a_list_of_options_that_is_opened_after_typing_stays_open(party):
    party.prompt()
    party.click(gm_prompt(party.gm).get_by_label("Show all"))
    fact(party.gm, "situation_modifier").get_by_role("textbox").fill("2")
    size = fact(party.gm, "victim.size").get_by_role("combobox")
    size.click()
    party.world.settle()
    assert size.evaluate("(select) => select.matches(':open')")
    size.select_option(label="Small")
    expect(fact(party.gm, "victim.size")).to_have_attribute("data-source", "given")


def test_the_first_click_after_typing_in_the_panel_counts(party):
    for guard in party.guards[:2]:
        party.mug(KNOCKOUT, guard)
    first, second = map(panel(party.gm).get_by_role("listitem").nth, (0, 1))
    first.get_by_role("spinbutton").fill("3")
    slow_click(party, second.get_by_role("button", name="Wake"))
    expect(first.get_by_role("spinbutton")).to_have_value("3")
    assert party.state(party.guards[1]) == (18,)
