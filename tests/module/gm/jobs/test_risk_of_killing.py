"""Nobody is killed unless the GM saw the risk, and the card then offers to spare them."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, KILLING_BLOW, approve, card, gm_prompt
from tests.support.party import ROUND, Gathering, button, spare_button


@pytest.fixture
def party(kept_world, kept_bridge):
    party = kept_world(Gathering(kept_bridge), settings=GM_ROLLS)
    party.set_hp(party.guard, 2)
    return party


def test_a_request_that_could_kill_is_never_routine(party):
    party.make_routine()
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.prompt(())
    expect(gm_prompt(party.gm)).to_contain_text("chance that this blow kills the victim")
    assert party.ledger == []


def test_a_routine_mugging_does_not_kill_a_victim_who_is_wounded_before_it_lands(gather):
    party = gather()
    party.make_routine()
    for key, value in {"zeroHp": "game_system", "playersRoll": True}.items():
        party.world.set_setting(f"mugging.{key}", value)
    party.world.script_rolls(party.alice, *KILLING_BLOW)
    party.prompt((7,))
    party.set_hp(party.guard, 2)
    party.player.press("roll")
    assert party.state() == (1, "unconscious")


def test_approve_does_not_accept_a_risk_of_killing_that_was_not_yet_shown(party):
    party.set_hp(party.guard, 20)
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.prompt(KILLING_BLOW)
    gm_prompt(party.gm).locator('[data-action="approve"][aria-disabled="false"]').hover()
    party.gm.page.mouse.down()
    party.set_hp(party.guard, 2)
    party.world.settle()
    party.gm.page.mouse.up()
    expect(gm_prompt(party.gm)).to_contain_text("This blow could now kill.")
    assert party.ledger == []
    party.click(button(party.gm, "approve"))
    assert party.state() == (0, "dead")


def test_a_mugging_that_is_under_way_keeps_the_rule_that_it_began_with(gather):
    party = gather()
    party.set_hp(party.guard, 2)
    party.world.set_setting("mugging.playersRoll", True)
    party.world.script_rolls(party.alice, *KILLING_BLOW)
    party.prompt((7,))
    party.approve()
    party.world.set_setting("mugging.zeroHp", "dead")
    party.gm.reload()
    party.resume()
    party.player.press("roll")
    assert party.state() == (1, "unconscious")


@pytest.mark.main_flow
def test_spare_instead_turns_a_death_into_a_knockout_with_the_same_dice(killed):
    assert spare_button(killed.player).count() == 0
    killed.click(spare_button(killed.gm))
    assert killed.state() == (1, "unconscious")
    assert [roll.total for roll in killed.world.log.rolls] == [*KILLING_BLOW, 7]
    expect(killed.player.chat.first).to_contain_text("Spared instead by the GM")
    expect(card(killed.player).locator(".mugging-verdict")).to_have_text("Knocked out")
    assert killed.gm.chat.first.locator("button").count() == 0
    killed.advance(7 * ROUND)
    assert killed.state() == (1,)
    killed.undo()
    assert killed.state() == (2,)


def test_sparing_is_not_offered_where_it_would_bar_the_mugging(party):
    party.world.set_setting("mugging.ruleset", "noah")
    party.set_hp(party.rogue, -8)
    party.prompt(KILLING_BLOW, party.rogue)
    expect(gm_prompt(party.gm)).to_contain_text("chance that this blow kills the victim")
    expect(gm_prompt(party.gm).get_by_label("Spare the victim")).to_have_count(0)
    approve(party.gm)
    expect(card(party.gm).locator(".mugging-verdict")).to_have_text("Dead")
    assert spare_button(party.gm).count() == 0
