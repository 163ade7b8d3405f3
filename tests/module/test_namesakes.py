"""Tokens of one name can be told apart in the picker, the queue, the panel and the messages."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, card, gm_prompt
from tests.support.party import ROUND, Gathering, sleeper_rows


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS)


def lit(tab):
    return tab.page.locator(".token.hovered").evaluate_all("(all) => all.map((each) => each.dataset.tokenId)")


def centre(tab):
    return tab.page.locator("#board").get_attribute("data-centre")


def assert_points_at(party, tab, row, token):
    tab.page.bring_to_front()
    row.hover()
    assert lit(tab) == [token.id]
    party.click(row)
    source = party.world.source(token)
    assert centre(tab) == f"{source['x'] + 50},{source['y'] + 50}"
    tab.page.mouse.move(0, 0)
    assert lit(tab) == []


def picker(party):
    party.player.open_hud(party.thief).get_by_role("button", name="Mug").click()
    return party.player.page.locator(".mugging-victims label")


@pytest.mark.main_flow
def test_the_picker_points_marks_who_is_down_and_preselects_a_standing_stranger(party):
    for guard in party.guards[:2]:
        party.mug(victim=guard)
    party.world.update(party.guards[2], {"x": 600})
    party.world.settle()
    rows = picker(party)
    expect(rows).to_contain_text(
        ["Guard down", "Guard down", "Rogue 10 ft", "Guard 15 ft"], use_inner_text=True
    )
    expect(rows.last.get_by_role("radio")).to_be_checked()
    party.click(rows.first)
    assert_points_at(party, party.player, rows.last, party.guards[2])
    expect(rows.last.get_by_role("radio")).to_be_checked()


def test_a_giant_beside_the_thief_is_one_square_away(party):
    giant = party.add_token(party.guard_actor, name="Giant", at=(0, 0), width=3, height=3)
    far = party.add_token(party.guard_actor, name="Whale", at=(9, 0), width=8, height=8)
    party.world.settle()
    rows = picker(party)
    expect(rows.filter(has_text="Giant")).to_contain_text("5 ft")
    expect(rows.filter(has_text="Whale")).to_contain_text("30 ft")
    for victim, away in ((giant, "5 ft away"), (far, "30 ft away")):
        party.player.page.keyboard.press("Escape")
        party.prompt((), victim)
        expect(gm_prompt(party.gm).locator(".mugging-hints li").first).to_have_text(away)
        party.click(gm_prompt(party.gm).get_by_role("button", name="Deny"))


def test_the_queue_and_its_requests_point_at_their_victims(party):
    for guard in party.guards[:2]:
        party.prompt((), guard)
    assert_points_at(party, party.gm, gm_prompt(party.gm).locator("figure").last, party.guards[0])
    assert_points_at(party, party.gm, gm_prompt(party.gm).locator("nav button").last, party.guards[1])
    assert_points_at(party, party.gm, party.gm.chat.first.locator("figure").last, party.guards[0])


def test_the_panel_and_the_messages_point_name_another_scene_and_go_there(party):
    cellar = party.world.add_scene("Cellar")
    for guard in party.guards[:2]:
        party.mug(victim=guard)
    names = sleeper_rows(party.gm).locator("p")
    assert_points_at(party, party.gm, names.last, party.guards[1])
    assert_points_at(party, party.player, card(party.player).locator("figure").last, party.guards[1])
    expect(names.first).not_to_contain_text("Alley")
    party.gm.view(cellar)
    expect(names.first).to_contain_text("Guard Alley")
    party.click(names.first)
    assert (party.gm.eval("canvas.scene.name"), centre(party.gm)) == ("Alley", "350,450")

    party.click(sleeper_rows(party.gm).last.get_by_role("button", name="Wake"))
    expect(party.gm.chat.last).to_contain_text("Guard wakes up. Alley")
    assert_points_at(party, party.gm, party.gm.chat.last.locator("p"), party.guards[1])
    party.advance(7 * ROUND)
    assert "Alley" not in party.player.page.locator("#chat").text_content()


def test_a_player_is_not_shown_where_a_token_that_they_cannot_see_is(party):
    party.mug()
    party.world.update(party.guard, {"hidden": True})
    party.world.settle()
    party.click(card(party.player).locator("figure").last)
    assert (lit(party.player), centre(party.player)) == ([], None)
