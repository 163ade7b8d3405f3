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
    for tab in (party.player, party.gm):
        expect(tie_button(tab)).to_have_count(0)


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


def test_the_gm_is_told_that_the_victim_has_woken_since_the_player_asked_and_may_still_approve(party):
    party.click(tie_button(party.player))
    party.advance(7 * ROUND)
    expect(request_row(party)).to_contain_text("The victim is awake, and may resist.")
    party.click(request_row(party).get_by_role("button", name="Approve"))
    assert party.state() == (18, "restrain")


def test_the_gm_ties_and_unties_from_the_captives_hud_and_a_double_click_counts_once(party):
    captain = party.guards[1]
    hud = party.gm.open_hud(captain)
    hud.get_by_role("button", name="Tie up").dblclick()
    party.world.settle()
    assert party.state(captain) == (20, "restrain")
    party.click(hud.get_by_role("button", name="Untie"))
    assert party.state(captain) == (20,)
    party.add_status(captain, "dead")
    party.world.settle()
    assert party.gm.open_hud(captain).get_by_role("button", name="Tie up").count() == 0


def test_a_player_asks_from_their_own_hud_and_chooses_among_the_living_who_are_not_tied(party):
    player = party.player
    party.add_status(party.guards[2], "dead")
    party.world.settle()
    player.open_hud(party.thief).get_by_role("button", name="Tie someone up").click()
    dialog = player.page.locator(".mugging-choose")
    expect(dialog.locator(".mugging-victims label")).to_contain_text(["down", "Guard", "Rogue"])
    expect(dialog.get_by_role("radio")).to_have_count(3)
    dialog.get_by_role("radio").nth(1).check()
    dialog.get_by_role("button", name="Tie up").click()
    party.click(request_row(party).get_by_role("button", name="Approve"))
    assert (party.state(), party.state(party.guards[1])) == (BOUND[::2], (20, "restrain"))


def test_a_thief_who_is_tied_up_cannot_mug_and_their_player_is_not_offered_the_rope(party):
    party.mug(victim=party.rogue)
    assert tie_button(party.second_player).count() == 0
    party.click(tie_button(party.gm))
    party.advance(7 * ROUND)
    assert party.ask(party.guards[1], tab=party.second_player, thief=party.rogue) is None
    assert "cannot mug" in told(party.second_player)[-1]
