"""Tying up a victim who is out."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import WORLDS
from tests.support.alley import GM_ROLLS, KNOCKOUT, card, gm_prompt
from tests.support.harness import both_profiles
from tests.support.party import ROUND, Gathering, panel, sleeper_rows, spare_button, told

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


@both_profiles
@pytest.mark.main_flow
def test_a_captive_wakes_up_bound_and_helpless_and_stays_listed_until_untied(party):
    party.click(tie_button(party.gm))
    assert party.state() == BOUND
    party.advance(7 * ROUND)
    assert party.state() == (18, "restrain")
    assert party.announcements == ["Guard is tied up.", "Guard wakes up, bound."]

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


def test_a_player_and_the_gm_get_the_same_refusal_when_only_a_spell_keeps_the_victim_down(party):
    party.add_status(party.guard, "sleep")
    party.advance(7 * ROUND)
    assert party.announcements == ["Guard's knockout is over, but something else keeps them down."]
    for tab in (party.gm, party.player):
        party.click(tie_button(tab))
        assert told(tab) == ["Guard is no longer out, so cannot simply be tied up."]
    assert (party.state(), party.requests) == ((18, "sleep"), [])


def test_a_thief_who_is_unconscious_cannot_ask_and_one_who_falls_meanwhile_cannot_be_approved(party):
    down = "A thief who is dead, unconscious or helpless cannot mug, rob or tie anyone."
    knockout = party.add_status(party.thief, "unconscious")
    party.world.settle()
    party.click(tie_button(party.player))
    assert (told(party.player), gm_prompt(party.gm).is_visible()) == ([down], False)
    party.world.delete(knockout)
    party.world.settle()
    party.click(tie_button(party.player))
    party.set_hp(party.thief, 0)
    expect(request_row(party)).to_contain_text(down)
    expect(request_row(party).get_by_role("button")).to_have_text(["Deny"])


def test_the_dead_are_not_tied_up(party):
    dead = "Guard is dead, so there is no need to tie them up."
    party.add_status(party.guard, "dead")
    party.click(tie_button(party.player))
    expect(request_row(party)).to_contain_text(dead)
    party.click(tie_button(party.gm))
    assert (party.state(), told(party.gm)) == ((18, "dead", "unconscious"), [dead])


def test_the_card_ties_up_a_sleeper_who_was_carried_to_another_scene(party):
    carried = party.world.move_token(party.guard, party.world.add_scene("Cellar"))
    party.world.settle()
    party.click(tie_button(party.gm))
    assert party.state(carried) == BOUND


def test_a_thief_who_is_tied_up_cannot_mug_and_their_player_is_not_offered_the_rope(party):
    party.mug(victim=party.rogue)
    assert tie_button(party.second_player).count() == 0
    party.click(tie_button(party.gm))
    party.advance(7 * ROUND)
    assert party.ask(party.guards[1], tab=party.second_player, thief=party.rogue) is None
    assert "cannot mug" in told(party.second_player)[-1]


def test_bonds_outlast_sparing_and_go_with_its_undo(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.rogue, 2)
    party.mug((19, 3), party.rogue)
    party.click(tie_button(party.gm))
    party.world.script_rolls(party.world.gm, 7)
    party.click(spare_button(party.gm))
    assert party.state(party.rogue) == (1, "restrain", "unconscious")
    party.undo()
    assert party.state(party.rogue) == (2,)


@pytest.mark.parametrize(
    ("system", "status"), [("dnd5e", "restrained"), ("adnd2e", "entangled"), ("ose", "restrain")]
)
def test_each_game_system_gets_its_own_status(world, kept_bridge, system, status):
    party = Gathering(kept_bridge, system=system)(world(system=system, settings=GM_ROLLS))
    party.world.update(party.guard_actor, {WORLDS[system].hp_path: 12})
    party.mug((20, 1, 4, 7))
    party.click(tie_button(party.gm))
    assert status in party.world.statuses(party.guard)
