"""Who is unaware and who is alert: on the map, after a waking or an alarm, and by Move Silently."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, MISS, STANDING, card, gm_prompt
from tests.support.harness import both_profiles, item
from tests.support.party import ROUND, Gathering, told

BREAK_THE_CANVAS = """() => {
    const fail = () => { throw new Error("Another module has changed the canvas"); };
    canvas.animatePan = fail;
    for (const token of canvas.tokens.placeables) token.addChild = token.renderFlags.set = fail;
}"""


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), settings=GM_ROLLS, dice_so_nice=True)


def labels(tab):
    return tab.page.locator(".canvas-text")


def sneak(party):
    return gm_prompt(party.gm).locator(".mugging-sneak")


def roll_silently(party, total):
    party.world.script_rolls(party.world.gm, total)
    party.click(sneak(party).get_by_role("button", name="Roll in secret"))


@both_profiles
@pytest.mark.main_flow
def test_only_the_gm_sees_the_marks_and_one_click_clears_that_scenes(party):
    cellar = party.world.add_scene("Cellar")
    elsewhere = party.add_token(party.guard_actor, scene=cellar)
    party.mark("unaware", *party.guards[:2], elsewhere)
    party.mug(MISS)
    expect(labels(party.gm)).to_have_text(["alert", "unaware"])
    party.gm.reload()
    expect(labels(party.gm)).to_have_text(["alert", "unaware"])
    assert labels(party.player).count() == 0
    party.click(party.gm.tool("mugging-clear"))
    assert (labels(party.gm).count(), told(party.gm)) == (0, ["Tokens no longer marked: 2."])
    party.gm.view(cellar)
    expect(labels(party.gm)).to_have_text(["unaware"])


def test_a_canvas_that_fails_stops_no_mugging(party):
    party.gm.eval(BREAK_THE_CANVAS)
    party.mark("unaware", party.guard)
    party.prompt()
    party.click(gm_prompt(party.gm).locator("figure").last)
    party.click(gm_prompt(party.gm).get_by_role("button", name="Approve"))
    party.advance(7 * ROUND)
    assert (party.state(), party.mark_of(), told(party.gm)) == ((18,), "alert", [])


def test_a_victim_who_wakes_is_alert_and_undo_puts_the_old_mark_back(gather):
    party = gather()
    party.mark("unaware", party.guard)
    party.mug()
    party.advance(7 * ROUND)
    assert party.mark_of() == "alert"
    party.undo()
    assert party.mark_of() == "unaware"


@pytest.mark.parametrize("rolls", [MISS, STANDING])
def test_the_alarm_alerts_the_marked_guards_who_are_near_and_standing_until_it_is_undone(party, rolls):
    edge, far = (party.add_token(party.guard_actor, at=(x, 14)) for x in (15, 16))
    party.add_status(party.guards[2], "sleep")
    others = (*party.guards[1:], edge, far, party.rogue)
    party.mark("unaware", *others[:-1])
    party.mug(rolls)
    assert card(party.player).get_by_role("button").count() == 0
    for _ in range(2):
        party.click(card(party.gm).get_by_role("button", name="Raise the alarm"))
    assert list(map(party.mark_of, others)) == ["alert", "unaware", "alert", "unaware", None]
    assert [text[:19] for text in told(party.gm)] == ["The alarm is raised", "There is nobody lef"]
    party.undo()
    assert list(map(party.mark_of, (party.guard, *others))) == [None, *["unaware"] * 4, None]


@pytest.mark.parametrize("first", [0, 1])
def test_a_guard_who_was_missed_twice_is_alert_until_both_are_undone(gather, first):
    party = gather()
    party.mark("unaware", party.guard)
    party.world.set_setting("mugging.waive-aware", True)
    for _ in range(2):
        party.mug(MISS)
    party.undo(card=first)
    assert party.mark_of() == "alert"
    party.undo(card=1 - first)
    assert party.mark_of() == "unaware"


@pytest.mark.parametrize("first", [0, 1])
def test_guards_who_heard_two_alarms_are_alert_until_both_are_undone(gather, first):
    party = gather()
    party.mark("unaware", *party.guards)
    for guard in party.guards[:2]:
        party.mug(MISS, guard)
    for place in (0, 1):
        party.gm.press("alarm", place)
    party.undo(card=first)
    assert list(map(party.mark_of, party.guards)) == ["alert"] * 3
    party.undo(card=1 - first)
    assert list(map(party.mark_of, party.guards)) == ["unaware"] * 3


def test_the_alarm_after_a_waking_leaves_just_the_alerted_tokens_selected_on_their_scene(party):
    gm, cellar = party.gm, party.world.add_scene("Cellar")
    party.mark("unaware", party.guards[1])
    party.mug()
    party.advance(7 * ROUND)
    gm.select(party.thief)
    for _ in range(2):
        party.click(gm.chat.filter(has_text="wakes up").get_by_role("button", name="Raise the alarm"))
        selected = gm.eval("canvas.tokens.controlled.map(({id}) => id)")
        assert selected == [each.id for each in party.guards[:2]]
        gm.view(cellar)
    expect(party.player.chat.last).to_contain_text("Guard raises the alarm!")


def test_undo_leaves_a_mark_that_the_gm_has_set_since(party):
    party.mark("unaware", party.guard)
    party.mug(MISS)
    party.gm.select(party.guard)
    for tool in ("mugging-clear", "mugging-alert"):
        party.click(party.gm.tool(tool))
    party.undo()
    assert party.mark_of() == "alert"


def test_a_knockout_offers_no_alarm(party):
    party.mug()
    expect(card(party.gm).get_by_role("button")).to_have_text(["Undo", "Tie up", "Who is out", "Search"])


@pytest.mark.main_flow
def test_move_silently_asks_the_chance_once_and_a_failure_alerts_the_victim_whom_no_success_calms(party):
    aware = gm_prompt(party.gm).locator('[data-condition="aware"]')
    party.prompt(())
    party.click(sneak(party).get_by_role("button"))
    assert "chance to Move Silently first" in told(party.gm)[-1]
    sneak(party).get_by_role("textbox").fill("40 %")
    roll_silently(party, 41)
    expect(aware).to_have_attribute("data-state", "broken")
    party.gm.reload()
    expect(sneak(party)).to_contain_text("rolled 41 against 40%. The victim hears, and is alert.")
    for offer in (sneak(party), party.gm.chat.filter(has_text="creeps up")):
        party.click(offer.get_by_role("button", name="Raise the alarm"))
    expect(party.player.chat.filter(has_text="Guard raises the alarm!")).to_have_count(1)
    party.click(gm_prompt(party.gm).get_by_role("button", name="Deny"))

    party.prompt(())
    expect(sneak(party)).to_contain_text("rolled 41")
    party.click(gm_prompt(party.gm).get_by_role("button", name="Deny"))
    party.mark("alert", party.guards[1])
    party.prompt((), party.guards[1])
    expect(sneak(party).get_by_role("textbox")).to_have_value("40")
    roll_silently(party, 40)
    expect(sneak(party)).to_contain_text("The victim hears nothing.")
    assert (party.mark_of(), party.mark_of(party.guards[1])) == ("alert", "alert")
    assert (party.shown, party.player.dice_seen) == ([41, 40], [])
    assert "Silently" not in party.player.page.locator("#chat").text_content()


def test_two_clicks_roll_once_and_a_chance_that_is_no_percentage_rolls_nothing(party):
    party.prompt(())
    sneak(party).get_by_role("textbox").fill("150")
    party.click(sneak(party).get_by_role("button"))
    expect(sneak(party).get_by_role("alert")).to_contain_text("100")
    sneak(party).get_by_role("textbox").fill("50")
    party.gm.page.keyboard.press("Tab")
    party.world.settle()
    sneak(party).get_by_role("button").evaluate("(button) => { button.click(); button.click(); }")
    party.world.settle()
    assert [roll.formula for roll in party.world.log.rolls] == ["1d100"]


def test_a_chance_that_the_sheet_stores_is_not_asked_for(world, kept_bridge):
    party = Gathering(kept_bridge, system="ose")(world(system="ose"))
    skill = {"roll": "1d100", "rollType": "below", "rollTarget": 35}
    party.world.add("Item", item("Move silently (MS)", "ability", skill), party.thief)
    party.prompt(())
    roll_silently(party, 35)
    expect(sneak(party)).to_contain_text("rolled 35 against 35%. The victim hears nothing.")
