"""One request strikes once, however the windows and cards are clicked."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, KNOCKOUT, STANDING, approve, fact, gm_prompt
from tests.support.harness import both_profiles
from tests.support.jobs import assert_knocked_out_once
from tests.support.party import Gathering, button, told, undo_button


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def test_an_approval_closes_the_other_gms_prompts(kept_world, kept_bridge):
    crowd = kept_world(Gathering(kept_bridge, ("twin", "assistant")), settings=GM_ROLLS)
    crowd.world.script_rolls(crowd.asha, *KNOCKOUT)
    crowd.prompt(rolls=())
    tabs = (crowd.gm, crowd.twin, crowd.assistant)
    assert [gm_prompt(each).is_visible() for each in tabs] == [True] * 3
    crowd.click(button(crowd.assistant, "approve"))
    assert_knocked_out_once(crowd)
    assert [gm_prompt(each).is_visible() for each in tabs] == [False] * 3


def test_five_clicks_on_mug_and_two_on_approve_under_lag_strike_once(party):
    party.world.script_rolls(party.world.gm, *KNOCKOUT)
    party.player.target(party.guard)
    party.player.open_hud(party.thief)
    party.player.hold()
    mug = party.player.hud.locator('[data-mugging="mug"]')
    for _ in range(3):
        mug.dispatch_event("click")
    party.player.page.locator(".mugging-choose").get_by_label("Weapon").select_option(label="Club")
    party.click(party.player.page.locator('.mugging-choose [data-action="mug"]'))
    for _ in range(2):
        mug.dispatch_event("click")
    # A click acts only after an `import()`. This call queues behind those, so they all act during the lag.
    assert party.ask() is None
    party.player.release()
    party.world.settle()
    assert (len(party.requests), party.player.windows.filter(has_text="Mug someone").count()) == (1, 0)

    party.gm.hold()
    for _ in range(2):
        party.click(button(party.gm, "approve"))
    party.gm.release()
    party.world.settle()
    assert_knocked_out_once(party)


def test_a_double_click_on_approve_does_not_approve_the_next_request(party):
    party.prompt()
    party.prompt(rolls=(), victim=party.guards[1])
    button(party.gm, "approve").hover()
    party.gm.stop_timers()
    button(party.gm, "approve").dblclick(delay=100)
    party.world.settle()
    party.gm.restart_timers()
    assert (party.endings, len(party.requests)) == (["knocked_out"], 1)


def test_the_blow_lands_while_the_gm_views_another_scene(party):
    tavern = party.world.add_scene("Tavern")
    namesake = party.add_token(party.guard_actor, scene=tavern, _id=party.guard.id)
    party.world.settle()
    party.gm.view(tavern)
    party.mug()
    assert_knocked_out_once(party)
    assert party.state(namesake) == (20,)


def test_the_second_of_two_thieves_cannot_strike_a_victim_whom_the_first_knocked_out(party):
    party.prompt()
    party.prompt((), tab=party.gm, thief=party.rogue)
    party.click(button(party.gm, "approve"))
    expect(button(party.gm, "approve")).to_have_attribute("aria-disabled", "true")
    button(party.gm, "approve").dispatch_event("click")
    party.world.settle()
    assert (party.state(), len(party.cards), len(party.requests)) == ((18, "unconscious"), 1, 1)


def test_a_wound_while_the_prompt_is_open_counts(party):
    party.prompt((*STANDING, 7))
    party.set_hp(party.guard, 6)
    expect(fact(party.gm, "victim.hp").locator("input")).to_have_value("6")
    party.click(button(party.gm, "approve"))
    assert party.state() == (4, "unconscious")


@pytest.mark.parametrize("whose", ["guard", "thief"])
def test_a_token_deleted_while_the_prompt_is_open_gives_a_message(party, whose):
    party.prompt()
    party.world.delete(getattr(party, whose))
    party.world.settle()
    expect(gm_prompt(party.gm)).to_contain_text("token has been deleted")
    button(party.gm, "approve").dispatch_event("click")
    party.world.settle()
    assert (party.ledger, party.writes("Actor")) == ([], [])
    party.click(button(party.gm, "deny"))
    assert party.endings == ["denied"]


def test_with_no_gm_online_the_player_is_told_can_withdraw_and_the_request_waits(world, kept_bridge):
    party = Gathering(kept_bridge)(world(settings=GM_ROLLS))
    party.gm.close()
    party.world.settle()
    party.prompt((), party.guards[1])
    [notice] = told(party.player)
    assert "No GM is online" in notice
    party.click(party.player.chat.get_by_role("button", name="Withdraw"))
    assert party.requests == []

    party.prompt()
    party.player.close()
    party.gm = party.world.open(party.world.gm)
    approve(party.gm)
    party.world.settle()
    assert_knocked_out_once(party)


def test_withdrawing_a_request_closes_the_prompt(party):
    party.prompt()
    party.click(party.player.chat.get_by_role("button", name="Withdraw"))
    assert (gm_prompt(party.gm).is_visible(), party.ledger) == (False, [])


def test_closing_the_prompt_leaves_the_request_pending(party):
    party.prompt()
    party.click(gm_prompt(party.gm).locator('[data-action="close"]'))
    assert (gm_prompt(party.gm).is_visible(), len(party.requests), party.ledger) == (False, 1, [])
    party.click(party.gm.chat.get_by_role("button", name="Review"))
    party.click(button(party.gm, "approve"))
    assert_knocked_out_once(party)


@both_profiles
def test_a_card_forged_by_a_player_is_not_drawn_and_offers_no_undo(party):
    party.mug()
    forged = {"content": "Trust me", "flags": {"mugging": {"card": party.cards[0]}}}
    if party.world.profile.switches.author_can_be_forged:
        forged["author"] = party.world.gm.id
    party.player.eval("(data) => ChatMessage.implementation.create(data)", forged)
    party.world.settle()
    expect(party.gm.chat.last).to_contain_text("Trust me")
    assert (undo_button(party.gm).count(), party.gm.chat.last.locator("button").count()) == (1, 0)
