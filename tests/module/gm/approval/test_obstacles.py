"""The prompt says what is in the way, where the GM can see it."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import item
from tests.support.alley import GM_ROLLS, KNOCKOUT, Alley, approve, bridge_settings, correct, fact, gm_prompt
from tests.support.party import Gathering, button


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def test_on_a_small_screen_all_that_blocks_approve_is_in_view_with_its_remedy(world, kept_bridge):
    alley = Alley(world(settings=GM_ROLLS))
    alley.world.add("Item", item("Great Helm", "item", location={"state": "equipped"}), alley.guard)
    alley.open(viewport=(1024, 520), client_settings=bridge_settings(kept_bridge))
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT)
    alley.ask(weapon=None, improvised="a vase")
    prompt = gm_prompt(alley.gm)
    missing = prompt.get_by_role("button", name="Damage (weapon)")
    expect(missing).to_be_in_viewport(ratio=1)
    missing.click()
    expect(fact(alley.gm, "weapon.damage").locator("input")).to_be_focused()

    correct(alley.gm, "weapon.damage", "lots")
    expect(prompt.locator(".mugging-obstacles")).to_contain_text("Correct: Damage (weapon)")
    correct(alley.gm, "weapon.damage", "1d6")
    helmet = prompt.locator('[data-condition="helmet"]')
    expect(helmet).to_contain_text("Wears a helmet: Great Helm")
    expect(helmet).to_be_in_viewport(ratio=1)
    helmet.get_by_role("checkbox", name="Waive").check()
    approve(alley.gm)
    alley.world.wait_for(lambda: alley.cards)
    assert alley.cards[0]["ending"] == "knocked_out"


def test_a_request_that_was_not_approved_by_itself_says_why_and_the_advice_works(party):
    party.prompt(())
    expect(gm_prompt(party.gm)).not_to_contain_text("by itself")
    party.click(button(party.gm, "deny"))

    party.world.set_setting("mugging.autoApprove", True)
    party.prompt(())
    reasons = gm_prompt(party.gm).locator(".mugging-why li")
    expect(reasons).to_contain_text(["not marked unaware", "had to guess: Helmet."])
    party.click(button(party.gm, "accept"))
    party.click(button(party.gm, "deny"))
    party.gm.select(party.guard)
    party.click(party.gm.tool("mugging-unaware"))
    party.prompt()
    assert party.endings == ["denied", "denied", "knocked_out"]


def test_a_request_from_before_the_gm_came_says_so(party):
    party.make_routine()
    party.gm.hold()
    party.ask()
    party.gm.reload()
    expect(gm_prompt(party.gm).locator(".mugging-why")).to_contain_text("before you opened this page")


@pytest.mark.parametrize(
    ("key", "code", "endings"),
    [
        ("ф", "KeyA", ["knocked_out"]),
        ("в", "KeyD", ["denied"]),
        ("a", "KeyQ", ["knocked_out"]),
        ("q", "KeyA", []),
    ],
    ids=["Russian A", "Russian D", "French A", "French Q"],
)
def test_the_shortcuts_work_on_any_layout(party, key, code, endings):
    party.prompt()
    button(party.gm, "approve").dispatch_event("keydown", {"key": key, "code": code})
    party.world.settle()
    assert party.endings == endings
