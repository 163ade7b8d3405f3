"""Who can mug, and who can be mugged: the immune, the helpless, and a thief who is down."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, KNOCKOUT, card, condition, roll_button
from tests.support.party import ROUND, Gathering, button, told


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def test_a_skeleton_cannot_be_mugged_unless_the_gm_waives_that(party):
    skeleton = party.add_token(party.add_actor("Skeleton", party.game.guard(20)), at=(2, 3))
    party.world.settle()
    party.prompt(victim=skeleton)
    expect(condition(party.gm, "immune")).to_have_attribute("data-state", "broken")
    party.click(condition(party.gm, "immune").get_by_label("Waive"))
    party.click(button(party.gm, "approve"))
    assert party.state(skeleton) == (18, "unconscious")


def test_a_sleeper_is_hit_without_a_roll_and_sleeps_on_after_the_knockout(party):
    party.add_status(party.guard, "sleep")
    party.mug(KNOCKOUT[1:])
    expect(card(party.player)).to_contain_text("the blow hits without a roll")
    assert party.state() == (18, "sleep", "unconscious")
    party.advance(7 * ROUND)
    assert (party.state(), party.mark_of()) == ((18, "sleep"), None)
    assert party.announcements == ["Guard's knockout is over, but something else keeps them down."]


def test_in_dnd5e_a_sleeper_gets_a_knockout_of_our_own_that_outlasts_the_sleep(kept_world, kept_bridge):
    party = kept_world(Gathering(kept_bridge, system="dnd5e"), system="dnd5e", settings=GM_ROLLS)
    party.set_hp(party.guard, 10)
    toggle_sleep = "(token) => token.actor.toggleStatusEffect('sleeping').then(() => {})"
    party.gm.eval(toggle_sleep, party.guard)
    party.mug((1, 4, 7))
    party.prompt(())
    expect(condition(party.gm, "already_down")).to_have_attribute("data-state", "broken")
    party.gm.eval(toggle_sleep, party.guard)
    party.world.settle()
    assert "unconscious" in party.world.statuses(party.guard)
    party.advance(7 * 6)
    assert party.world.statuses(party.guard) == {"prone"}


@pytest.mark.parametrize("status", ["dead", "unconscious", "paralysis"])
def test_a_thief_who_is_down_is_told_so_and_asks_nothing(gather, status):
    party = gather()
    party.add_status(party.thief, status)
    party.world.settle()
    assert party.ask() is None
    assert told(party.player) == [
        "A thief who is dead, unconscious or helpless cannot mug, rob or tie anyone."
    ]


def test_a_thief_who_falls_while_the_request_waits_cannot_be_approved_until_they_are_up(party):
    party.prompt()
    sleep = party.add_status(party.thief, "sleep")
    expect(condition(party.gm, "thief_down")).to_have_attribute("data-state", "broken")
    expect(condition(party.gm, "thief_down").get_by_label("Waive")).to_have_count(0)
    expect(button(party.gm, "approve")).to_be_disabled()
    party.world.delete(sleep)
    party.click(button(party.gm, "approve"))
    assert party.state() == (18, "unconscious")


def test_a_thief_who_falls_before_the_blow_lands_does_not_strike(party):
    party.world.set_setting("mugging.playersRoll", True)
    party.prompt(())
    party.click(button(party.gm, "approve"))
    party.set_hp(party.thief, 0)
    party.click(roll_button(party.player))
    expect(card(party.gm)).to_contain_text("The thief is dead, unconscious or helpless.")
    assert (party.state(), party.endings) == ((20,), ["ineligible"])
