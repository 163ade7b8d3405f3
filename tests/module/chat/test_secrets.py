"""What players are shown, and what they are not."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.actors import CLUB
from tests.support.alley import (
    GM_ROLLS,
    KNOCKOUT,
    MISS,
    Alley,
    approve,
    bridge_settings,
    card,
    fact,
    gm_prompt,
    roll_button,
    roll_window,
)
from tests.support.rule_files import ATTACK, CHANCE, rule

HOSTILE = '<img src=x onerror="window.owned=1"><b>"&amp;'
OWNER_HOVER = 20
SECRET = -2


def set_up(world, bridge):
    alley = Alley(world, hp=73).open(client_settings=bridge_settings(bridge))
    alley.bystander = world.open(alley.bram)
    return alley


@pytest.fixture
def alley(kept_world, kept_bridge):
    return kept_world(set_up, kept_bridge, settings=GM_ROLLS, dice_so_nice=True)


def shown_to(tab):
    """The markup of the chat and the windows, and the notifications: more than the eye gets."""
    parts = tab.page.locator(".message-content, .message-sender, .application").evaluate_all(
        "(nodes) => nodes.map((node) => node.innerHTML)"
    )
    return "\n".join([*parts, *(each.text for each in tab.notifications)])


def numbers_in(text):
    return set(map(int, re.findall(r"\d+", re.sub(r'src="[^"]*"', "", text))))


@pytest.mark.main_flow
def test_under_noahs_rules_players_see_neither_the_victims_scores_nor_their_dice(alley):
    alley.world.set_setting("mugging.ruleset", "noah")
    alley.mug((19, 2, 97, 11, 7))
    secrets = {73, 70, 40, 97, 14, 11, 18, 10}  # Hit points, shock, the save, their rolls, THAC0 and AC.
    assert secrets <= numbers_in(shown_to(alley.gm))
    for tab in (alley.player, alley.bystander):
        expect(card(tab)).to_contain_text("Knocked out")
        assert numbers_in(shown_to(tab)) & secrets == set()
        assert "%" not in shown_to(tab)
        assert [(each.formula, each.total) for each in tab.dice_seen] == [
            ("1d20", 19),
            ("1d6", 2),
        ]
    assert numbers_in(alley.world.messages[-1]["content"]) == set()


@pytest.mark.parametrize("told", [False, True], ids=["by default", "with the setting"])
def test_players_are_told_the_rounds_only_if_a_setting_says_so(alley, told):
    if told:
        alley.world.set_setting("mugging.showRounds", True)
    alley.world.update(alley.guard_actor, {alley.game.hp_path: 20})
    alley.mug((19, 1, 6, 11))
    expect(card(alley.gm)).to_contain_text("Knocked out for 11 rounds")
    verdict = "Knocked out for 11 rounds" if told else "Knocked out"
    expect(card(alley.player).locator(".mugging-verdict")).to_have_text(verdict)
    seen = (shown_to(alley.player), alley.world.messages[-1]["content"])
    assert ["11 rounds" in text for text in seen] == [told, told]
    assert ("3d4" in [each.formula for each in alley.player.dice_seen]) == told


def test_a_spared_victims_damage_does_not_give_away_their_hit_points(alley):
    alley.world.set_setting("mugging.zeroHp", "spare")
    alley.world.update(alley.world.actor_of(alley.guard), {alley.game.hp_path: 3})
    alley.mug((19, 3, 7))
    assert alley.hp(alley.guard) == 1
    expect(card(alley.player).locator("li")).to_have_text([re.compile("^To hit"), re.compile("= 4.$")])


def test_a_player_whose_character_is_the_victim_sees_their_own_rolls(alley):
    alley.world.set_setting("mugging.ruleset", "noah")
    victim = alley.add_token(alley.add_actor("Eorl", alley.game.guard(73), alley.bram), True, at=(2, 3))
    alley.world.settle()
    alley.mug((19, 2, 97, 11, 7), victim)
    expect(card(alley.bystander)).to_contain_text("70% − 3 damage × 10% = 40%. Rolled 97, failed.")
    expect(card(alley.bystander)).not_to_contain_text("THAC0")
    assert {97, 11} <= {each.total for each in alley.bystander.dice_seen}
    assert {97, 11, 73} & (
        numbers_in(shown_to(alley.player)) | {each.total for each in alley.player.dice_seen}
    ) == set()


def test_a_name_that_the_token_hides_is_hidden_from_start_to_finish(alley):
    alley.world.update(alley.guard, {"name": "Prince Incognito", "displayName": OWNER_HOVER})
    alley.world.settle()
    alley.player.target(alley.guard)
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    expect(alley.player.page.locator(".mugging-victims span")).to_have_text("Someone")
    alley.player.page.locator(".mugging-choose").get_by_label("Weapon").select_option(label="Club")
    alley.player.page.locator(".mugging-choose").get_by_role("button", name="Mug").click()
    alley.world.settle()
    seen = [shown_to(alley.player), alley.world.messages[0]["content"]]
    alley.world.script_rolls(alley.world.gm, 19, 1, 1)
    approve(alley.gm)
    expect(card(alley.gm)).to_contain_text("Prince Incognito")
    expect(card(alley.player).locator("figcaption")).to_have_text(["Shadow", "Someone"])
    seen += [shown_to(alley.player), shown_to(alley.bystander), alley.world.messages[0]["content"]]
    assert "Incognito" not in "".join(seen)


def test_a_secret_token_is_neither_offered_nor_named(alley):
    alley.world.update(alley.guard, {"name": "Gargoyle", "disposition": SECRET})
    alley.world.settle()
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    expect(alley.player.page.locator(".mugging-victims span")).to_have_text(["Guard"] * 2)
    alley.player.page.keyboard.press("Escape")
    alley.mug(MISS)
    expect(card(alley.player).locator("figcaption")).to_have_text(["Shadow", "Someone"])
    expect(card(alley.player).locator("img")).to_have_count(1)


def test_an_animated_token_gets_a_figure_instead_of_a_broken_picture(alley):
    alley.world.update(alley.guard, {"texture.src": "data:,guard.webm"})
    alley.mug(MISS)
    expect(card(alley.player).locator("figure > i")).to_have_count(1)


def test_a_hidden_npc_who_mugs_a_players_character_stays_unnamed_and_unpictured(alley):
    alley.world.set_setting("mugging.playersRoll", True)
    alley.world.set_setting("mugging.ruleset", "noah")
    assassin = alley.add_token(alley.add_actor("Assassin", alley.game.thief()), at=(2, 3), hidden=True)
    alley.world.settle()
    alley.world.script_rolls(alley.world.gm, 19, 1)
    alley.world.script_rolls(alley.alice, 1)
    alley.ask(alley.thief, tab=alley.gm, thief=assassin)
    approve(alley.gm)
    expect(roll_window(alley.player)).to_contain_text("Shadow is struck on the head.")
    seen = shown_to(alley.player)
    roll_button(alley.player).click()
    expect(card(alley.player).locator("figcaption")).to_have_text(["Someone", "Shadow"])
    expect(card(alley.player).locator("img")).to_have_count(1)
    assert not re.search("Assassin|Club", seen + shown_to(alley.player) + shown_to(alley.bystander))


@pytest.mark.parametrize("hidden", [True, False], ids=["hidden", "in view"])
def test_of_an_npcs_blow_players_see_only_the_totals(alley, hidden):
    assassin = alley.add_token(alley.add_actor("Assassin", alley.game.thief()), at=(2, 3), hidden=hidden)
    alley.world.settle()
    alley.mug((17, 2, 6, 7), alley.thief, tab=alley.gm, thief=assassin)
    expect(card(alley.gm)).to_contain_text("(3 for the backstab + 1 bonus) + 1 for Strength and magic = 25")
    totals = ["To hit: 21, a hit.", "Damage: 3.", "Knockout check: 25."]
    expect(card(alley.bystander).locator("li")).to_have_text(totals)
    expect(card(alley.player)).not_to_contain_text(re.compile("1d|×|d20"))
    assert [each.formula for each in alley.player.dice_seen] == []


def test_under_the_thiefs_handbook_a_victim_rolls_their_save_but_learns_nothing_of_an_npcs_level(alley):
    alley.world.set_setting("mugging.playersRoll", True)
    alley.world.set_setting("mugging.ruleset", "thiefs_handbook")
    assassin = alley.add_token(alley.add_actor("Assassin", alley.game.thief()), at=(2, 3), hidden=True)
    victim = alley.add_token(alley.add_actor("Eorl", alley.game.guard(9), alley.bram), True, at=(2, 4))
    alley.world.settle()
    alley.world.script_rolls(alley.world.gm, 17, 7)
    alley.world.script_rolls(alley.bram, 3)
    alley.ask(victim, tab=alley.gm, thief=assassin)
    approve(alley.gm)
    roll_button(alley.bystander).click()
    expect(card(alley.gm)).to_contain_text("for the difference in levels")
    told = ["To hit: 21, a hit.", "Save vs petrification: rolled 3, failed."]
    expect(card(alley.bystander).locator("li")).to_have_text(told)
    expect(card(alley.player).locator("li")).to_have_text(told[:1])
    assert [(each.formula, each.total) for each in alley.bystander.dice_seen] == [("1d20", 3)]


def test_the_gm_rolls_the_thiefs_dice_if_the_victims_level_chooses_them(alley):
    text = rule(ATTACK, CHANCE | {"dice": "1d4 if level > 5 else 1d12"})
    alley.keep_rules({"id": "own-1", "text": text})
    alley.world.set_setting("mugging.ruleset", "own-1")
    alley.world.set_setting("mugging.playersRoll", True)
    alley.world.settle()
    alley.world.script_rolls(alley.alice, 19)
    alley.world.script_rolls(alley.world.gm, 11, 7)
    alley.ask()
    approve(alley.gm)
    roll_button(alley.player).click()
    expect(card(alley.gm)).to_contain_text("Knockout check: 11 on 1d12.")
    expect(card(alley.player).locator("li")).to_have_text([re.compile("^To hit")])
    assert [each.formula for each in alley.player.dice_seen] == ["1d20"]


def test_a_mugging_that_turns_out_impossible_does_not_tell_the_player_why(alley):
    alley.world.set_setting("mugging.playersRoll", True)
    alley.ask()
    approve(alley.gm)
    roll = roll_button(alley.player)
    expect(roll).to_be_visible()
    alley.gm.open_hud(alley.guard).get_by_role("button", name="Mark as alert").dispatch_event("click")
    alley.world.settle()
    roll.click()
    expect(card(alley.gm)).to_contain_text("The victim is aware")
    expect(card(alley.player)).to_contain_text("Not possible")
    assert "aware" not in shown_to(alley.player)
    expect(alley.bystander.chat).to_have_count(0)


@pytest.mark.parametrize(
    ("audience", "seen_by"),
    [("Everyone", (1, 1)), ("The participants", (1, 0)), ("The GM alone", (0, 0))],
)
def test_the_gm_chooses_who_gets_the_card_and_the_dice(alley, audience, seen_by):
    alley.world.script_rolls(alley.world.gm, *MISS)
    alley.ask()
    gm_prompt(alley.gm).get_by_label("Show the result to").select_option(label=audience)
    approve(alley.gm)
    expect(card(alley.gm)).to_be_visible()
    alley.world.settle()
    players = (alley.player, alley.bystander)
    assert tuple(card(tab).count() for tab in players) == seen_by
    assert tuple(tab.chat.count() for tab in players) == (1, seen_by[1])
    assert ("goes to the GM alone" in shown_to(alley.player)) == (audience == "The GM alone")
    assert tuple(len(tab.dice_seen) for tab in players) == seen_by


def test_the_default_audience_is_a_setting(alley):
    alley.world.set_setting("mugging.audience", "participants")
    alley.mug(MISS)
    assert (alley.player.chat.count(), alley.bystander.chat.count()) == (1, 0)


def test_names_notes_and_reasons_that_hold_html_stay_text_everywhere(alley):
    world, tabs = alley.world, (alley.gm, alley.player, alley.bystander)
    world.set_setting("mugging.playersRoll", True)
    for token in (alley.thief, *alley.guards):
        world.update(token, {"name": HOSTILE})
    world.update(world.actor_of(alley.guard), {"name": HOSTILE, alley.game.hp_path: 20})
    world.update(world.actor_of(alley.thief).child("Item", CLUB), {"name": HOSTILE})
    world.update(alley.alice, {"name": HOSTILE})
    world.settle()

    def assert_text(locator):
        expect(locator).to_contain_text(HOSTILE)
        for tab in tabs:
            assert (
                tab.page.locator('img[src="x"], .mugging b, .message-content b, .notification b').count() == 0
            )

    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    assert_text(alley.player.page.locator(".mugging-choose"))
    alley.player.page.keyboard.press("Escape")
    alley.ask(note=HOSTILE)
    alley.ask(alley.guards[1], weapon=None, improvised=HOSTILE)
    assert_text(alley.player.chat.first.locator("blockquote"))
    assert_text(gm_prompt(alley.gm).locator("blockquote"))
    hit_points = fact(alley.gm, "victim.hp")
    hit_points.get_by_role("textbox").fill(HOSTILE)
    alley.gm.page.keyboard.press("Enter")
    assert_text(hit_points.get_by_role("alert"))
    hit_points.get_by_role("textbox").fill("")
    alley.gm.page.keyboard.press("Enter")

    world.script_rolls(alley.alice, *KNOCKOUT[:3])
    approve(alley.gm)
    assert_text(roll_window(alley.player))
    assert_text(gm_prompt(alley.gm).locator(".mugging-under-way"))
    roll_button(alley.player).click()
    assert_text(card(alley.bystander))
    gm_prompt(alley.gm).get_by_label("Reason for a denial").fill(HOSTILE)
    gm_prompt(alley.gm).get_by_role("button", name="Deny").click()
    assert_text(card(alley.player).locator("p"))

    alley.gm.tool("mugging-sleepers").click()
    assert_text(alley.gm.page.locator("#mugging-sleepers"))
    alley.gm.page.get_by_role("button", name="Wake", exact=True).click()
    expect(alley.gm.chat.last).to_contain_text("wakes up")
    assert_text(alley.gm.chat.last)
    alley.gm.eval("void Hooks.once('preUpdateActor', () => false)")
    alley.gm.page.locator("[data-mugging=undo]").dispatch_event("click")
    world.settle()
    assert_text(gm_prompt(alley.gm))
    assert all("<img" not in each.html for each in alley.gm.notifications)
    assert not any(tab.eval("window.owned") for tab in tabs)
