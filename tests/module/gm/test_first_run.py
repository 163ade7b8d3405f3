"""What a GM meets first: the card, How mugging works, and the settings."""

import pytest
from playwright.sync_api import expect

from mugging.messages import word
from tests.support.alley import Alley, bridge_settings
from tests.support.party import Gathering, told
from tests.support.rule_files import KNOCKOUT, rule


@pytest.fixture
def party(kept_world, kept_bridge):
    return kept_world(Gathering(kept_bridge), log_downloads=True)


def guide(tab):
    return tab.page.locator("#mugging-guide")


def test_a_new_world_gets_one_card_for_the_gms_which_sets_the_rule_set(world, kept_bridge):
    alley = Alley(world(settings={"mugging.welcomed": False}))
    town = alley.world
    gm, twin, player = town.open_all(
        town.gm, town.gm, alley.alice, client_settings=bridge_settings(kept_bridge)
    )
    town.expect_problem("already exists", required=False)
    welcome = gm.page.locator(".mugging-welcome")
    expect(welcome).to_have_count(1)
    assert player.chat.count() == 0

    gm.page.bring_to_front()
    welcome.get_by_label("Which rules").select_option(label="Noah's rules")
    expect(twin.page.locator(".mugging-welcome")).to_contain_text("Real damage to a bare head")
    assert player.eval("game.settings.get('mugging', 'ruleset')") == "noah"
    welcome.get_by_role("button", name="How mugging works").click()
    expect(guide(gm)).to_contain_text("System shock")
    guide(gm).get_by_label("Close Window").click()
    welcome.get_by_role("button", name="Check my set-up").click()
    expect(gm.page.locator("#mugging-check")).to_contain_text("Nothing failed.")

    gm.eval("Promise.all(game.messages.map((message) => message.delete()))")
    gm.reload()
    town.settle()
    assert town.messages == []


def test_a_players_guide_follows_the_tables_rules_and_needs_no_engine(party):
    party.click(party.player.tool("mugging-guide"))
    expect(guide(party.player)).to_contain_text("The victim wears a helmet.")
    expect(guide(party.player)).to_contain_text("the GM's multiplier bonus is 1")
    party.world.set_setting("mugging.waive-helmet", True)
    party.world.set_setting("mugging.zeroHp", "dead")
    expect(guide(party.player)).to_contain_text("At 0 hit points: Dead.")
    expect(guide(party.player)).not_to_contain_text("helmet")

    own = {
        "id": "own-1",
        "text": rule(KNOCKOUT | {"dice": "2d6", "unit": "turns"}, description=word("about.kerry")),
        "name": "<b>Ours</b>",
        "description": word("about.kerry"),
    }
    party.keep_rules(own)
    party.world.set_setting("mugging.ruleset", "own-1")
    expect(guide(party.player)).to_contain_text("knocked out for 2d6 turns")
    expect(guide(party.player).locator("h3").last).to_have_text("<b>Ours</b>")
    expect(guide(party.player)).not_to_contain_text("never kills")
    assert [
        each.path for each in party.player.downloads if each.path.startswith(("pyodide", "scripts/gm"))
    ] == []


def test_the_settings_lead_with_the_rule_set_and_keep_the_waivers_and_the_bridge_behind_buttons(party):
    settings = party.gm.open_settings()
    expect(settings.locator("select, input").first).to_have_attribute("name", "mugging.ruleset")
    assert settings.locator("[name*=waive], [name*=bridge], [name*=engine]").count() == 0

    dialog = party.gm.page.locator(".mugging-settings")
    settings.get_by_role("button", name="Standing waivers").evaluate(
        "(each) => { each.click(); each.click(); }"
    )
    dialog.get_by_label("The victim wears a helmet").check()
    party.click(dialog.get_by_role("button", name="Save"))
    assert party.player.eval("game.settings.get('mugging', 'waive-helmet')") is True
    assert len(party.writes("Setting")) == 1

    party.click(settings.get_by_role("button", name="The bridge"))
    expect(dialog.get_by_label("Where the rules run")).to_have_value("bridge")
    dialog.get_by_label("Bridge pairing code").fill("never saved")
    party.click(dialog.get_by_label("Close Window"))
    party.click(settings.get_by_role("button", name="The bridge"))
    dialog.get_by_label("Where the rules run").select_option(label="In this browser")
    party.click(dialog.get_by_role("button", name="Save"))
    assert party.gm.storage["mugging.engine"] == '"worker"'
    assert "never saved" not in party.gm.storage["mugging.bridgeToken"]


def test_a_player_who_may_change_settings_gets_their_windows_and_none_of_the_gms_work(party):
    party.prompt()
    open_menu = "async (name) => void new (game.settings.menus.get(`mugging.${name}`).type)().render()"
    party.player.eval(open_menu, "waivers")
    expect(party.player.page.locator(".mugging-settings")).to_be_visible()
    party.player.eval(open_menu, "selfCheck")
    assert party.world.wait_for(lambda: told(party.player)) == ["Only a GM can do this."]
    party.world.settle()
    assert party.player.windows.count() == 1
