"""A GM makes a rule set of their own in Foundry, and it is then played like any other."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS, KNOCKOUT, card, gm_prompt, roll_window
from tests.support.editor import Editor
from tests.support.party import ROUND, Gathering, button, panel, spare_button
from tests.support.rule_files import DAMAGE, OWN, SAVE, rule
from tests.support.rule_files import KNOCKOUT as OUT


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge, ("second_player",)))


def open_editor(tab):
    tab.page.bring_to_front()
    tab.open_settings()
    tab.page.get_by_role("button", name="Your own rules").click()
    editor = Editor(tab.page)
    expect(editor.root).to_be_visible()
    return editor


def close_windows(tab):
    for window in ("#mugging-rules", "#settings-config"):
        tab.page.locator(f'{window} [data-action="close"]').click()


def adopt(party, text):
    editor = open_editor(party.gm)
    editor.open_file(text)
    editor.save()
    close_windows(party.gm)
    party.world.settle()


def stored(party):
    return party.gm.eval('game.settings.get("mugging", "ownRules").rules')


@pytest.mark.main_flow
def test_a_gm_makes_kerrys_rules_2d4_rounds_at_plus_2_and_mugs_a_guard(world):
    party = Gathering(None)(world(settings=GM_ROLLS))
    editor = open_editor(party.gm)
    editor.copy("Kerry's rules", "Our rules")
    expect(editor.odds("Guard, 6 hp")).to_have_text(["70%", "70%"])
    editor.field("Bonus to hit").fill("+2")
    editor.field("Duration").fill("2d4")
    expect(editor.odds("Guard, 6 hp")).to_have_text(["60%", "70%"])
    expect(editor.sample).to_contain_text("Out for 2d4")
    editor.save()
    # The settings were open all along, and saving them now keeps the new choice.
    party.gm.page.locator('#mugging-rules [data-action="close"]').click()
    party.click(party.gm.page.get_by_role("button", name="Save Changes"))

    party.gm.reload()
    party.prompt((19, 1, 6, 5))
    expect(gm_prompt(party.gm)).to_contain_text("Our rules")
    party.click(button(party.gm, "approve"))
    expect(card(party.gm)).to_contain_text("19 on the d20 + 2 in modifiers = 21")
    expect(card(party.gm)).to_contain_text("Out for 2d4 = 5 rounds")
    party.advance(4 * ROUND)
    assert party.state() == (18, "unconscious")
    party.advance(ROUND)
    assert party.state() == (18,)


def test_each_die_goes_to_its_player_and_editing_or_deleting_the_rule_disturbs_nothing(party):
    adopt(party, OWN["save-or-sleep"])
    party.world.set_setting("mugging.roundSeconds", 30)
    for user, rolls in ((party.alice, (19, 3)), (party.bram, (2,))):
        party.world.script_rolls(user, *rolls)
    party.prompt((7,), party.rogue)
    party.click(button(party.gm, "approve"))
    party.click(roll_window(party.player).locator('[data-action="roll"]'))
    expect(roll_window(party.second_player)).to_contain_text("Save vs paralysis")
    expect(gm_prompt(party.gm)).to_contain_text("Save vs paralysis")

    editor = open_editor(party.gm)
    editor.on("Save or sleep", "Edit")
    editor.choose("Counted in", "Hours")
    editor.save("Save")
    editor.on("Save or sleep", "Delete")
    expect(editor.row("Save or sleep")).to_contain_text("the rule set becomes Kerry's rules")
    editor.on("Save or sleep", "Delete")
    expect(editor.row("Kerry's rules")).to_contain_text("In use")
    expect(editor.status).to_have_text("Save or sleep is deleted.")
    assert stored(party) == []

    party.click(roll_window(party.second_player).locator('[data-action="roll"]'))
    party.gm.reload()
    expect(card(party.gm).locator(".mugging-verdict")).to_have_text("Knocked out for 7 turns")
    expect(card(party.gm)).to_contain_text("Duration: 7 on 2d6. Out for 7 turns.")
    expect(card(party.player).locator(".mugging-verdict")).to_have_text("Knocked out")
    expect(panel(party.gm)).to_contain_text("Knocked out for 7 turns")
    party.advance(70 * 60 - 1)
    assert party.state(party.rogue)[1:] == ("unconscious",)
    party.advance(1)
    assert party.state(party.rogue)[1:] == ()


def test_the_prompt_asks_for_the_rules_own_facts_and_can_waive_its_own_condition(party):
    tough = {"broken_when": "hp > 10", "met": "<b>10</b> hit points or fewer"}
    adopt(party, rule(SAVE | {"at_least": "constitution"}, conditions={"tough": tough, "weapon": False}))
    party.world.set_setting("mugging.playersRoll", False)
    party.prompt((1, 4))
    prompt = gm_prompt(party.gm)
    prompt.get_by_label("Show all").check()
    expect(prompt.locator(".mugging-fact")).to_have_count(3)
    expect(prompt.locator('[data-condition="tough"]')).to_contain_text("<b>10</b> hit points or fewer")
    prompt.locator('[data-condition="tough"]').get_by_role("checkbox").check()
    party.click(prompt.locator('[data-action="approve"][aria-disabled="false"]'))
    assert party.state() == (20, "unconscious")


def test_a_duration_that_shows_a_secret_is_kept_from_players_and_sparing_counts_in_the_worlds_rounds(party):
    adopt(party, rule(DAMAGE, OUT | {"plus": "level", "unit": "minutes"}))
    for key, value in {"playersRoll": False, "showRounds": True, "roundSeconds": 6}.items():
        party.world.set_setting(f"mugging.{key}", value)
    party.set_hp(party.guard, 2)
    party.mug((4,))
    party.world.script_rolls(party.world.gm, 5)
    party.click(spare_button(party.gm))
    minutes = party.cards[-1]["rounds"] // 10
    expect(card(party.gm).locator(".mugging-verdict")).to_have_text(f"Knocked out for {minutes} minutes")
    expect(card(party.player).locator(".mugging-verdict")).to_have_text("Knocked out")
    assert "minutes" not in party.world.messages[-1]["content"]


def test_a_draft_outlasts_escape_a_reload_and_a_dropped_connection(party):
    editor = open_editor(party.gm)
    editor.copy("Noah's rules", "Half done")
    editor.field("Duration").fill("2d")
    party.gm.page.keyboard.press("Escape")
    party.gm.reload()
    editor = open_editor(party.gm)
    editor.on("Half done", "Continue editing")
    expect(editor.field("Duration")).to_have_value("2d")
    editor.field("Duration").fill("2d6")
    party.gm.drop()
    editor.press("Save and use")
    expect(editor.status).to_contain_text("Reload the page")
    party.gm.reconnect()
    party.gm.reload()
    editor = open_editor(party.gm)
    editor.on("Half done", "Continue editing")
    editor.root.get_by_role("button", name="Save", exact=True).dblclick()
    expect(editor.status).to_have_text("Half done is saved.")
    assert ['dice = "2d6"' in each["text"] for each in stored(party)] == [True]


def test_the_gm_is_told_when_the_chosen_rule_set_is_gone(party):
    party.world.set_setting("mugging.ruleset", "own-gone")
    party.prompt(KNOCKOUT)
    expect(gm_prompt(party.gm)).to_contain_text("The default rule set is no longer in this world")
    party.click(button(party.gm, "deny"))
    assert party.endings == ["denied"]


def test_rule_sets_from_a_newer_release_are_not_written_over(party):
    party.world.set_setting("mugging.ownRules", {"version": 2, "rules": ["theirs"]})
    editor = open_editor(party.gm)
    editor.copy("Kerry's rules")
    editor.press("Save")
    expect(editor.status).to_contain_text("newer version")
    assert stored(party) == ["theirs"]
