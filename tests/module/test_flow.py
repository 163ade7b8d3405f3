"""Mug, approval, damage and status, from the built zip, on each engine."""

import pytest
from playwright.sync_api import expect

from tests.support.actors import CLUB, SAP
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
)
from tests.support.harness import V13, V14
from tests.support.party import told

NOT_CARRIED = "Object.values(game.settings.get('mugging', 'fittestWeapons').byActor)[0].not_carried"


def set_up(world, bridge):
    return Alley(world).open(client_settings=bridge and bridge_settings(bridge))


@pytest.fixture
def on_engine(request, world, kept_bridge):
    is_worker = request.param == "worker"
    alley = set_up(world(settings=GM_ROLLS, log_downloads=True), None if is_worker else kept_bridge)
    yield alley
    assert [each for each in alley.player.downloads if "pyodide" in each.path or "/gm/" in each.path] == []
    assert any("pyodide" in each.path for each in alley.gm.downloads) == is_worker


@pytest.fixture
def alley(kept_world, kept_bridge):
    return kept_world(set_up, kept_bridge, settings=GM_ROLLS)


def dialog(tab):
    return tab.page.locator(".mugging-choose")


def click_mug(alley):
    alley.player.target(alley.guard)
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    dialog(alley.player).get_by_label("Weapon").select_option(label="Club")
    dialog(alley.player).get_by_role("button", name="Mug").click()


@pytest.mark.parametrize(
    ("on_engine", "profile"), [("worker", V14), ("bridge", V13)], indirect=["on_engine"], ids=str
)
@pytest.mark.main_flow
def test_a_knockout_takes_hit_points_and_leaves_the_victim_unconscious(on_engine):
    alley = on_engine
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT)
    click_mug(alley)
    approve(alley.gm)
    expect(card(alley.player).locator(".mugging-verdict")).to_have_text("Knocked out")
    alley.world.settle()

    assert (alley.hp(alley.guard), alley.world.statuses(alley.guard)) == (18, {"unconscious"})
    assert alley.player.eval("(token) => token.actor.statuses.has('unconscious')", alley.guard)
    written = [write.type for write in alley.world.log.writes if write.type in ("Actor", "ActiveEffect")]
    assert written == ["Actor", "ActiveEffect"]
    assert [roll.formula for roll in alley.world.log.rolls] == ["1d20", "1d3", "1d6", "3d4"]
    expect(card(alley.gm)).to_contain_text("(3 for the backstab + 1 bonus) + 1 for Strength and magic = 25")
    expect(gm_prompt(alley.gm)).to_have_count(0)
    assert alley.requests == []


@pytest.mark.main_flow
def test_a_miss_changes_no_hit_points(alley):
    alley.world.script_rolls(alley.world.gm, *MISS)
    click_mug(alley)
    approve(alley.gm)
    expect(card(alley.player).locator(".mugging-verdict")).to_have_text("Miss")
    assert (alley.hp(alley.guard), alley.world.statuses(alley.guard)) == (20, set())


@pytest.mark.main_flow
def test_a_denial_gives_the_player_the_reason_and_rolls_nothing(alley):
    click_mug(alley)
    expect(gm_prompt(alley.gm).locator(".mugging-odds")).to_be_visible()
    gm_prompt(alley.gm).get_by_label("Reason for a denial").fill("He hears you coming.")
    gm_prompt(alley.gm).get_by_role("button", name="Deny").click()
    expect(card(alley.player)).to_contain_text("Denied")
    expect(card(alley.player)).to_contain_text("He hears you coming.")
    assert (alley.hp(alley.guard), alley.world.log.rolls) == (20, [])


@pytest.mark.main_flow
def test_a_broken_condition_blocks_approval_until_it_is_waived(alley):
    alley.world.script_rolls(alley.world.gm, *KNOCKOUT)
    click_mug(alley)
    fact(alley.gm, "victim.aware").get_by_role("checkbox").check()
    broken = gm_prompt(alley.gm).locator('[data-condition="aware"][data-state="broken"]')
    expect(broken).to_be_visible()
    alley.world.settle()  # The offer of other rules moves Approve, and a forced click does not follow it.
    gm_prompt(alley.gm).get_by_role("button", name="Approve").click(force=True)
    alley.world.settle()
    assert "cannot be approved yet" in alley.gm.notifications[-1].text
    assert alley.ledger == []

    broken.get_by_label("Waive").click()
    approve(alley.gm)
    expect(card(alley.gm)).to_contain_text("Waived: the victim is aware of the attacker.")
    assert alley.world.statuses(alley.guard) == {"unconscious"}


@pytest.mark.main_flow
def test_the_prompt_shows_both_portraits_and_odds_that_follow_the_gms_edits(alley):
    alley.ask()
    expect(gm_prompt(alley.gm).locator("figcaption")).to_have_text(["Shadow", "Guard"])
    expect(gm_prompt(alley.gm).locator("figure img")).to_have_count(2)
    expect(gm_prompt(alley.gm).locator(".mugging-hints li")).to_have_text(["5 ft away", "behind the victim"])
    odds = gm_prompt(alley.gm).locator(".mugging-odds")
    expect(odds).to_contain_text("40% Miss")  # THAC0 18 against AC 5 at +4 needs 9.
    fact(alley.gm, "situation_modifier").get_by_role("textbox").fill("+2")
    alley.gm.page.keyboard.press("Enter")
    expect(odds).to_contain_text("30% Miss")


def test_a_value_typed_just_before_clicking_approve_counts(alley):
    alley.world.script_rolls(alley.world.gm, 19)
    alley.ask()
    fact(alley.gm, "situation_modifier").get_by_role("textbox").fill("-20")
    approve(alley.gm)
    expect(card(alley.gm).locator(".mugging-verdict")).to_have_text("Miss")


def test_the_prompt_keeps_its_controls_when_another_module_renders_it(alley):
    alley.ask()
    gm_prompt(alley.gm).get_by_label("Show the result to").select_option(label="The GM alone")
    gm_prompt(alley.gm).get_by_label("Reason for a denial").fill("Too loud")
    alley.gm.page.keyboard.press("Tab")
    alley.world.settle()
    alley.gm.eval("foundry.applications.instances.get('mugging-prompt').render().then(() => {})")
    expect(gm_prompt(alley.gm).get_by_label("Show the result to")).to_have_value("gm")
    expect(gm_prompt(alley.gm).get_by_label("Reason for a denial")).to_have_value("Too loud")
    expect(gm_prompt(alley.gm).locator("[data-action=approve]")).to_have_attribute("aria-disabled", "false")


def test_half_typed_text_survives_a_change_to_the_victim(alley):
    alley.ask()
    field = fact(alley.gm, "situation_modifier").get_by_role("textbox")
    field.fill("-")
    alley.world.update(alley.world.actor_of(alley.guard), {alley.game.hp_path: 13})
    expect(fact(alley.gm, "victim.hp").get_by_role("textbox")).to_have_value("13")
    expect(field).to_have_value("-")
    alley.gm.page.keyboard.type("2")
    alley.gm.page.keyboard.press("Tab")
    expect(gm_prompt(alley.gm).locator(".mugging-odds")).to_contain_text("50% Miss")


def test_a_thief_whose_sheet_changed_is_shown_again_before_approval(alley):
    alley.ask()
    expect(gm_prompt(alley.gm).locator(".mugging-odds")).to_contain_text("40% Miss")
    alley.player.eval("(thief) => void thief.actor.update({'system.attributes.thaco.value': 1})", alley.thief)
    alley.world.settle()
    approve(alley.gm)
    expect(gm_prompt(alley.gm)).to_contain_text("The thief's sheet changed")
    expect(gm_prompt(alley.gm).locator(".mugging-odds")).to_contain_text("5% Miss")
    assert alley.ledger == []
    alley.world.script_rolls(alley.world.gm, *MISS)
    approve(alley.gm)
    expect(card(alley.gm)).to_contain_text("THAC0 1 against")


@pytest.mark.parametrize("way", ["tool", "key", "api"])
def test_mug_is_also_a_tool_a_keybinding_and_an_api_call(alley, way):
    alley.player.select(alley.thief)
    alley.player.target(alley.guards[1])
    if way == "tool":
        alley.player.tool("mugging-mug").click()
    elif way == "key":
        alley.player.page.keyboard.press("Shift+KeyM")
    else:
        alley.player.eval("void game.modules.get('mugging').api.mug()")
    dialog(alley.player).get_by_role("button", name="Mug").click()
    [request] = alley.world.wait_for(lambda: alley.requests)
    assert (request["thief"], request["victim"]) == (alley.thief.uuid, alley.guards[1].uuid)


def test_with_no_target_the_player_picks_among_those_they_can_see_nearby(alley):
    alley.add_token(alley.guard_actor, name="Far", at=(12, 12))
    alley.add_token(alley.guard_actor, name="Hidden", at=(2, 3), hidden=True)
    alley.add_token(alley.guard_actor, name="Behind a wall", at=(3, 2), unseen_by=[alley.alice])
    alley.world.settle()
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    expect(dialog(alley.player).locator(".mugging-victims span")).to_have_text(["Guard"] * 3)
    dialog(alley.player).get_by_role("radio").last.check()
    dialog(alley.player).get_by_role("button", name="Mug").click()
    assert alley.world.wait_for(lambda: alley.requests)[0]["victim"] == alley.guards[2].uuid


def test_the_dialog_starts_on_the_fittest_weapon_and_then_on_the_last_while_that_is_carried(alley):
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    weapon = dialog(alley.player).get_by_label("Weapon")
    expect(weapon).to_have_value(SAP)
    weapon.select_option(label="Club")
    dialog(alley.player).get_by_role("button", name="Mug").click()
    assert alley.world.wait_for(lambda: alley.requests)[0]["weapon"] == CLUB
    alley.player.reload()
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    expect(weapon).to_have_value(CLUB)

    dialog(alley.player).locator('[data-action="close"]').click()
    for item in (CLUB, SAP):
        alley.world.update(
            alley.world.actor_of(alley.thief).child("Item", item), {"system.location.state": "nocarried"}
        )
    alley.world.wait_for(lambda: SAP in str(alley.player.eval(NOT_CARRIED)))
    alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
    expect(weapon.locator("option:checked")).to_have_text("Brawl")


def test_an_npcs_dialog_starts_on_its_fittest_weapon_too(alley):
    footpad = alley.add_token(alley.add_actor("Footpad", alley.game.thief()), at=(2, 4))
    alley.world.settle()
    alley.gm.open_hud(footpad).get_by_role("button", name="Mug", exact=True).click()
    expect(dialog(alley.gm).get_by_label("Weapon")).to_have_value(SAP)


def test_a_player_with_no_token_selected_is_told_what_to_do(alley):
    alley.player.tool("mugging-mug").click()
    alley.world.settle()
    assert [each.text for each in alley.player.notifications] == [
        "Select your thief's token, and only that one."
    ]


def test_the_gm_mugs_with_an_npc_through_the_same_prompt(alley):
    cutpurse = alley.add_token(alley.add_actor("Cutpurse", alley.game.thief()), at=(2, 3))
    alley.world.settle()
    alley.mug(tab=alley.gm, thief=cutpurse, victim=alley.thief)
    assert (alley.hp(alley.thief), alley.world.statuses(alley.thief)) == (18, {"unconscious"})


def test_the_settings_choose_the_rule_set_and_its_options(alley):
    alley.ask()
    odds = gm_prompt(alley.gm).locator(".mugging-odds")
    expect(odds).to_contain_text("26.7% Knocked out")
    alley.world.set_setting("mugging.multiplierBonus", 3)
    expect(odds).to_contain_text("40% Knocked out")
    alley.world.set_setting("mugging.ruleset", "thiefs_handbook")
    expect(gm_prompt(alley.gm)).to_contain_text("Thief's Handbook")
    alley.world.script_rolls(alley.world.gm, 19, 2, 9)
    approve(alley.gm)
    expect(card(alley.gm)).to_contain_text("Out for 2d8 = 9 rounds.")
    assert (alley.hp(alley.guard), alley.world.statuses(alley.guard)) == (20, {"unconscious"})


@pytest.mark.main_flow
@pytest.mark.parametrize("language", ["de", "pt-BR"])  # These also download all that English does.
def test_a_player_downloads_under_250_kb_before_their_first_click(world, language):
    alley = Alley(world(cached=False, log_downloads=True))
    player = alley.world.open(alley.alice, client_settings={"core.language": language})
    assert 0 < sum({each.path: each.bytes for each in player.downloads}.values()) < 250_000


def test_with_no_token_selected_the_thief_is_the_players_own_character(alley):
    def mug():
        script = "(victim) => void game.modules.get('mugging').api.mug({victim, weapon: null})"
        alley.player.eval(script, alley.guard)
        alley.world.settle()

    alley.player.select()
    mug()
    assert (told(alley.player), alley.requests) == (["Select your thief's token, and only that one."], [])
    alley.world.update(alley.alice, {"character": alley.world.source(alley.thief)["actorId"]})
    alley.world.settle()
    mug()
    assert [request["thief"] for request in alley.requests] == [alley.thief.uuid]
