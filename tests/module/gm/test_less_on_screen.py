"""The GM's token tools and their menu, the prompt's folded ticks and its notices, and A turn passes."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, correct, fact, gm_prompt
from tests.support.party import Gathering, button, panel, sleeper_rows


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def our_tools(tab):
    tools = tab.page.locator('#scene-controls [data-tool^="mugging-"]')
    return [each.get_attribute("aria-label") for each in tools.all()]


def test_everyone_has_three_token_tools_and_the_gms_menu_stays_open_for_marking(party):
    gm, marks = party.gm, lambda: list(map(party.mark_of, party.guards))
    assert our_tools(party.player) == ["Mug", "Search", "How mugging works"]
    assert our_tools(gm) == ["Mug", "Search", "Mugging: lists and marks"]
    party.click(gm.tool("mugging-menu"))
    menu = gm.page.locator("#mugging-menu")
    for guard, state in zip(party.guards, ("unaware", "alert"), strict=False):
        gm.select(guard)
        party.click(menu.get_by_role("button", name=f"Mark the selected tokens {state}"))
    gm.select(party.guards[2])
    gm.page.keyboard.press("Shift+KeyU")
    party.world.settle()
    assert marks() == ["unaware", "alert", "unaware"]
    party.click(menu.get_by_role("button", name="Clear"))
    assert marks() == [None] * 3
    party.click(menu.get_by_role("button", name="How mugging works"))
    expect(gm.windows).to_have_id("mugging-guide")
    gm.page.keyboard.press("Alt+KeyM")
    expect(gm_prompt(gm)).to_contain_text("No requests are waiting.")


def test_the_conditions_that_are_met_are_one_line_which_stays_unfolded_through_an_edit(party):
    party.prompt(())
    line = gm_prompt(party.gm).locator(".mugging-met summary")
    ticks = gm_prompt(party.gm).locator('[data-state="met"]:visible')
    expect(line).to_have_text("Conditions that are met (9 of 9)")
    expect(ticks).to_have_count(0)
    line.press("Enter")
    expect(ticks).to_have_count(9)
    party.mark("alert", party.guard)
    expect(line).to_have_text("Conditions that are met (8 of 9)")
    expect(ticks).to_have_count(8)
    expect(line).to_be_focused()


def test_each_reason_for_asking_goes_when_it_is_put_right_and_the_request_still_waits(party):
    party.world.set_setting("mugging.autoApprove", True)
    party.prompt(())
    reasons = gm_prompt(party.gm).locator(".mugging-why li")
    expect(reasons).to_contain_text(["not marked unaware", "had to guess: Helmet."])
    party.click(fact(party.gm, "victim.helmet").get_by_role("checkbox"))
    expect(reasons).to_contain_text(["not marked unaware", "A condition is broken"])
    party.click(gm_prompt(party.gm).get_by_label("Waive"))
    expect(reasons).to_have_count(1)
    party.mark("unaware", party.guard)
    expect(gm_prompt(party.gm)).not_to_contain_text("by itself")
    party.world.settle()
    assert (party.ledger, len(party.requests)) == ([], 1)


def test_sparing_ends_the_warning_that_the_blow_could_now_kill(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.prompt(())
    button(party.gm, "approve").hover()
    party.gm.page.mouse.down()
    party.set_hp(party.guard, 2)
    party.world.settle()
    party.gm.page.mouse.up()
    expect(gm_prompt(party.gm)).to_contain_text("could now kill")
    party.click(gm_prompt(party.gm).get_by_label("Spare the victim"))
    expect(gm_prompt(party.gm)).not_to_contain_text("could now kill")


def test_a_refused_value_stops_blocking_approve_when_its_field_is_no_longer_needed(party):
    party.world.set_setting("mugging.zeroHp", "con_check")
    party.prompt(())
    party.click(gm_prompt(party.gm).get_by_label("Show all"))
    correct(party.gm, "victim.constitution", "lots")
    expect(gm_prompt(party.gm)).to_contain_text("Correct: Constitution")
    party.world.set_setting("mugging.zeroHp", "spare")
    expect(button(party.gm, "approve")).to_have_attribute("aria-disabled", "false")
    expect(gm_prompt(party.gm)).not_to_contain_text("Correct:")


def test_a_turn_takes_ten_rounds_off_each_count_without_the_clock(party):
    party.mug()
    party.mug((19, 1, 6, 12), party.guards[1])
    party.click(panel(party.gm).get_by_role("button", name="A turn passes"))
    expect(sleeper_rows(party.gm)).to_contain_text(["felled by Shadow"])
    expect(sleeper_rows(party.gm).get_by_role("spinbutton")).to_have_value("2")
    assert (party.announcements, party.world.time) == (["Guard wakes up."], 0)
