"""A card is small, and a denial is one line."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import item
from tests.support.alley import GM_ROLLS, card, gm_prompt
from tests.support.party import Gathering, button


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def test_a_knockout_shows_the_verdict_the_rule_set_and_one_line_and_folds_the_rest_away(party):
    party.mug()
    shown = card(party.gm).inner_text()
    assert [text for text in ("Knocked out for 7 rounds", "Kerry's rules") if text not in shown] == []
    expect(card(party.gm).locator("summary")).to_have_text("Club · 2 damage · 20 → 18 hp")
    expect(card(party.player).locator("summary")).to_have_text("Club · 2 damage")
    assert "To hit" not in shown
    assert card(party.gm).bounding_box()["height"] < 170

    card(party.gm).locator("summary").click()
    expect(card(party.gm).get_by_text("Damage: 1 on 1d3 + 1 for Strength and magic = 2.")).to_be_visible()
    assert "+0" not in card(party.gm).inner_text()


def deny(party):
    party.click(button(party.gm, "deny"))
    return card(party.player)


def wear_helmet(party):
    party.world.add("Item", item("Great Helm", "item", location={"state": "equipped"}), party.guard)


def test_a_denial_with_no_reason_gives_the_broken_conditions_that_are_no_secret(party):
    wear_helmet(party)
    party.mark("alert", party.guard)
    party.prompt(())
    reason = gm_prompt(party.gm).locator("[name=reason]")
    expect(reason).to_have_attribute("placeholder", "If denied: The victim wears a helmet.")
    expect(deny(party)).to_have_text("Shadow → Guard: Denied. The victim wears a helmet.")
    assert card(party.player).locator("> *").count() == 1


def test_the_gms_own_reason_comes_first(party):
    wear_helmet(party)
    party.prompt(())
    gm_prompt(party.gm).locator("[name=reason]").fill("Not in the temple.")
    expect(deny(party)).to_have_text("Shadow → Guard: Denied. Not in the temple.")


def test_nothing_is_given_away_about_a_hidden_victim(party):
    wear_helmet(party)
    party.world.update(party.guard, {"hidden": True})
    party.prompt(())
    expect(deny(party)).to_have_text("Shadow → Someone: Denied")
    assert "helmet" not in str(party.world.messages)
