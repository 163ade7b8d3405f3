"""The buttons and requests with which a victim is tied up."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, KNOCKOUT, card, gm_prompt
from tests.support.party import ROUND, Gathering, panel, sleeper_rows, told

BOUND = (18, "restrain", "unconscious")


@pytest.fixture
def party(kept_world, kept_bridge):
    party = kept_world(Gathering(kept_bridge, ("second_player",)), settings=GM_ROLLS)
    party.mug()
    return party


def tie_button(tab):
    return card(tab).get_by_role("button", name="Tie up")


def request_row(party):
    return gm_prompt(party.gm).locator(".mugging-tie")


@pytest.mark.main_flow
def test_a_captive_wakes_up_bound_and_helpless_and_stays_listed_until_untied(party):
    party.click(tie_button(party.gm))
    assert party.state() == BOUND
    party.advance(7 * ROUND)
    party.mug(KNOCKOUT[1:])
    expect(card(party.player)).to_contain_text("the blow hits without a roll")
    party.advance(7 * ROUND)
    expect(sleeper_rows(party.gm)).to_contain_text("Awake, tied up")
    party.add_status(party.guard, "dead")
    expect(sleeper_rows(party.gm)).to_contain_text("Dead, tied up")
    party.click(sleeper_rows(party.gm).get_by_role("button", name="Untie"))
    assert party.state() == (16, "dead")
    expect(panel(party.gm)).to_contain_text("Nobody is knocked out")


def test_two_clicks_in_the_panel_tie_once_and_undo_removes_only_our_bonds(party):
    party.add_status(party.guard, "restrain")
    party.gm.hold()
    for _ in range(2):
        party.click(sleeper_rows(party.gm).get_by_role("button", name="Tie up"))
    party.gm.release()
    party.world.settle()
    assert (party.state(), party.gm.refusals) == ((18, "restrain", *BOUND[1:]), [])
    party.click(panel(party.gm).get_by_role("button", name="Undo"))
    assert party.state() == (20, "restrain")


def test_a_player_asks_once_and_the_gm_approves(party):
    for _ in range(2):
        party.click(tie_button(party.player))
    assert (party.state(), told(party.player)) == (
        BOUND[::2],
        ["You have already asked about this victim. The GM has the request."],
    )
    party.gm.reload()
    expect(request_row(party)).to_contain_text("Alice asks to tie up Guard.")
    party.click(request_row(party).get_by_role("button", name="Approve"))
    assert (party.state(), gm_prompt(party.gm).is_visible()) == (BOUND, False)
    expect(party.player.chat).to_contain_text(["Knocked out", "Guard is tied up."])
    party.click(tie_button(party.player))
    assert told(party.player)[-1] == "Guard is already tied up."


@pytest.mark.parametrize("ending", ["denied", "withdrawn"])
def test_a_request_that_is_denied_or_withdrawn_ties_nobody(party, ending):
    party.click(tie_button(party.player))
    if ending == "denied":
        party.click(request_row(party).get_by_role("button", name="Deny"))
        expect(party.player.chat.last).to_contain_text("The GM denies")
    else:
        party.click(party.player.chat.get_by_role("button", name="Withdraw"))
    assert (party.state(), gm_prompt(party.gm).is_visible()) == (BOUND[::2], False)
    expect(party.second_player.chat).to_have_count(1)


def test_one_who_has_woken_cannot_simply_be_tied_up(party):
    party.click(tie_button(party.player))
    party.advance(7 * ROUND)
    expect(request_row(party)).to_contain_text("no longer out")
    expect(request_row(party).get_by_role("button")).to_have_text(["Deny"])
    for tab in (party.gm, party.second_player):
        party.click(tie_button(tab))
        assert told(tab) == ["Guard is no longer out, so cannot simply be tied up."]
    assert party.state() == (18,)


def test_a_thief_who_is_tied_up_cannot_mug_and_their_player_is_not_offered_the_rope(party):
    party.mug(victim=party.rogue)
    assert tie_button(party.second_player).count() == 0
    party.click(tie_button(party.gm))
    party.advance(7 * ROUND)
    assert party.ask(party.guards[1], tab=party.second_player, thief=party.rogue) is None
    assert "cannot mug" in told(party.second_player)[-1]
