"""The GM's list of who is out: what it shows, and what its controls do."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, MISS, approve, bridge_settings, card, correct, fact, gm_prompt
from tests.support.party import ROUND, Gathering, Party, button, panel, sleeper_rows, told
from tests.support.writes import CLAIM

OUT, AWAKE = (18, "unconscious"), (18,)
WOKE = "Guard wakes up."


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def rounds_left(tab):
    return panel(tab).get_by_role("spinbutton")


def pass_round(party):
    party.click(panel(party.gm).get_by_role("button", name="A round passes"))


def type_rounds(party, text):
    rounds_left(party.gm).fill(text)
    rounds_left(party.gm).press("Tab")
    party.world.settle()


@pytest.mark.main_flow
def test_the_open_panel_follows_time_combat_and_wounds_until_the_gm_takes_the_dead_off(party):
    party.mug()
    expect(rounds_left(party.gm)).to_have_value("7")
    party.advance(ROUND)
    expect(rounds_left(party.gm)).to_have_value("6")
    combat = party.world.add_combat([party.thief], round=1)
    party.world.settle()
    party.world.update(combat, {"round": 3})
    expect(rounds_left(party.gm)).to_have_value("4")
    tavern = party.world.add_scene("Tavern")
    party.world.settle()
    party.gm.view(tavern)
    expect(sleeper_rows(party.gm)).to_contain_text("Guard Alley")
    party.set_hp(party.guard, 0)
    expect(sleeper_rows(party.gm)).to_have_attribute("data-state", "dead")
    expect(rounds_left(party.gm)).to_have_count(0)
    party.click(sleeper_rows(party.gm).get_by_role("button", name="Take off the list"))
    expect(panel(party.gm)).to_contain_text("Nobody is knocked out")


def test_the_gm_types_the_rounds_left_and_an_impossible_number_is_explained(party):
    party.mug()
    type_rounds(party, "3")
    for count, typed in enumerate(["", "-1", "1.5", "100000"], 1):
        type_rounds(party, typed)
        assert told(party.gm) == ["Give a whole number of rounds, from 0 to 99999."] * count
    party.advance(ROUND)
    expect(rounds_left(party.gm)).to_have_value("2")
    party.advance(2 * ROUND)
    expect(party.gm.chat.last).to_contain_text(WOKE)
    assert (party.state(), party.player.chat.count()) == (AWAKE, 1)


def test_the_panel_lists_who_is_out_and_a_round_passes_without_the_clock(party):
    party.world.update(party.guards[1], {"name": "Sentry"})
    party.mug()
    party.mug((19, 1, 6, 3), party.guards[1])
    party.click(card(party.gm).get_by_role("button", name="Who is out"))
    rows = party.gm.page.locator("#mugging-sleepers li strong")
    expect(rows).to_have_text(["Guard", "Sentry"])
    for _ in range(2):
        pass_round(party)
    assert [each.input_value() for each in rounds_left(party.gm).all()] == ["5", "1"]
    pass_round(party)
    expect(rows).to_have_text(["Guard"])
    assert (party.announcements, party.state(party.guards[1])) == (["Sentry wakes up."], AWAKE)
    assert party.world.time == 0
    party.advance(4 * ROUND)
    assert party.state() == AWAKE


def test_until_i_wake_them_outlasts_any_time_and_then_goes_on_from_where_the_count_stood(party):
    party.mug()
    party.advance(3 * ROUND)
    held = panel(party.gm).get_by_role("checkbox", name="Until I wake them")
    party.click(held)
    party.advance(1000 * ROUND)
    party.world.update(party.world.add_combat([party.thief], round=1), {"round": 9})
    party.world.settle()
    expect(panel(party.gm).get_by_role("button", name="A round passes")).to_be_disabled()
    assert party.state() == OUT
    expect(sleeper_rows(party.gm)).to_contain_text("Held until you wake them")
    party.click(held)
    expect(rounds_left(party.gm)).to_have_value("4")
    party.advance(4 * ROUND)
    assert (party.state(), party.announcements, told(party.gm)) == (AWAKE, [WOKE], [])


def test_when_the_bridge_restarts_overdue_wakings_finish_by_themselves(world, bridge):
    party = Party(world(settings=GM_ROLLS), "ars").open(client_settings=bridge_settings(bridge))
    party.world.expect_problem("WebSocket connection", required=False)
    for guard in party.guards[:2]:
        party.mug(victim=guard)
    party.world.remove_files("*.wasm")
    bridge.stop()
    party.world.advance_time(7 * ROUND)
    party.world.wait_for(lambda: any("could not be loaded" in text for text in told(party.gm)))
    expect(sleeper_rows(party.gm)).to_contain_text(["Waiting for the rules to load"] * 2)
    bridge.start()
    party.world.wait_for(lambda: party.announcements == [WOKE] * 2, timeout=120)
    assert sum("could not be loaded" in text for text in told(party.gm)) == 1


def test_after_the_chat_is_cleared_the_panel_still_offers_undo_spare_and_the_alarm(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.guards[1], 2)
    party.mark("unaware", party.rogue)
    for rolls, guard in zip(((19, 1, 6, 7), (19, 3), MISS), party.guards, strict=True):
        party.mug(rolls, guard)
    party.world.clear_chat()
    recent = panel(party.gm).locator("article")
    expect(recent).to_contain_text(["Miss", "Dead", "Knocked out for 7 rounds"])
    party.click(recent.get_by_role("button", name="Raise the alarm"))
    party.click(recent.last.get_by_role("button", name="Undo"))
    party.world.script_rolls(party.world.gm, 7)
    party.click(recent.get_by_role("button", name="Spare instead"))
    assert [party.state(guard) for guard in party.guards[:2]] == [(20,), (1, "unconscious")]
    assert party.mark_of(party.rogue) == "alert"
    expect(recent).to_contain_text(["Knocked out", "Miss"])


@pytest.mark.main_flow
def test_a_gm_whose_reply_was_lost_is_told_to_reload_and_the_sleeper_then_wakes(party):
    party.mug()
    party.gm.cut_off(CLAIM, applied=True)
    party.advance(7 * ROUND)
    party.gm.drop()
    party.gm.reconnect()
    [warning] = party.world.wait_for(lambda: told(party.gm))
    assert "Reload the page" in warning
    assert party.state() == OUT
    with party.gm.page.expect_navigation():
        panel(party.gm).get_by_role("button", name="Reload").click()
    party.gm.wait_until_ready()
    party.world.settle()
    assert (party.state(), party.announcements) == (AWAKE, [WOKE])


def test_a_tab_that_may_have_missed_something_writes_nothing_whatever_is_clicked(party):
    party.mug()
    party.prompt((), party.guards[1])
    party.gm.drop()
    party.set_hp(party.guards[1], 1)
    party.gm.reconnect()
    party.world.settle()
    written = len(party.world.log.writes)
    expect(gm_prompt(party.gm).get_by_role("alert")).to_contain_text("Reload the page")
    approve(party.gm)
    party.click(button(party.gm, "deny"))
    party.gm.page.keyboard.press("Escape")
    party.undo()
    for name in ("Wake", "Tie up", "A round passes"):
        party.click(panel(party.gm).get_by_role("button", name=name))
    party.advance(7 * ROUND)
    assert party.world.log.writes[written:] == []
    assert ["Reload the page" in text for text in told(party.gm)] == [True] * 7


def test_the_gm_sees_and_corrects_the_temporary_damage_of_a_guard_who_is_still_standing(party):
    party.world.set_setting("mugging.ruleset", "combat_and_tactics")
    party.mug((19, 5, 100))
    row = panel(party.gm).locator(".mugging-damage article")
    total = row.get_by_label("Points")
    expect(total).to_have_value("5")
    pass_round(party)
    expect(row).to_contain_text("Guard Heals in 4 rounds")
    for typed in ("-1", "15"):
        total.fill(typed)
        total.press("Tab")
        party.world.settle()
    assert told(party.gm) == ["Give a whole number of points, from 0 to 99999."]

    party.prompt((19, 5, 7))
    in_prompt = fact(party.gm, "victim.temporary_damage").locator("input")
    expect(in_prompt).to_have_value("15")
    party.advance(ROUND)
    expect(in_prompt).to_have_value("14")
    correct(party.gm, "victim.temporary_damage", 17)
    expect(total).to_have_value("17")
    party.approve()
    expect(total).to_have_value("22")
    assert party.state() == OUT
    expect(card(party.player)).to_contain_text("Knocked out")
    assert "17" not in card(party.player).text_content()
    assert "on top of 17 temporary damage" in card(party.gm).text_content()
