"""Opening an export, a scenario or a link on a page that already holds work."""

import json

from playwright.sync_api import expect

from tests.support.actors import WORLDS
from tests.support.page import exported
from tests.support.paths import EXAMPLES, RELEASED


def test_three_identical_goblins_stay_three_however_often_they_are_imported(tab):
    for count in (1, 2, 3):
        tab.open_actor(exported(WORLDS["ose"].guard(4), "ose", name="Goblin"), "victim")
        expect(tab.kept("victim")).to_have_count(count)
    export = tab.download("Export")
    tab.start_afresh().field("attacker.name").fill("Mouse")
    for added in (3, 0):
        tab.open_file(export)
        expect(tab.notices).to_contain_text(f"Characters added: {added}.")
        expect(tab.kept("victim")).to_have_text(["Goblin (4 hp)", "Goblin 2 (4 hp)", "Goblin 3 (4 hp)"])


def test_a_click_on_a_new_page_does_not_cost_an_import_its_rule_options(tab):
    export = (RELEASED / "page/export.json").read_bytes()
    rules = json.loads(export)["table"]["rules"]
    for click in (tab.button("Bob"), tab.field("victim.helmet")):
        click.click()
        tab.open_file(export)
        expect(tab.notices).to_contain_text("The rule options are now the file's.")
        expect(tab.field("attacker.name")).to_have_value("Mouse")
        assert tab.contents()["rules"] == rules
        tab.start_afresh()

    tab.press("Eorl")
    tab.open_file(export)
    expect(tab.differences("Rule options").first).to_contain_text("Noah")
    tab.press("Continue")
    expect(tab.notices).to_contain_text("Imported")
    assert tab.contents()["rules"] == rules

    tab.field("situation_modifier").fill("3")
    tab.open_file(export)
    tab.press("Continue")
    expect(tab.notices).to_contain_text("Blows added: 0.")
    assert tab.contents()["rules"] == rules | {"situation_modifier": "3"}


def test_a_half_rolled_blow_comes_along_with_its_export(tab):
    tab.press("Bob")
    tab.open_file((RELEASED / "page/storage-half-rolled.json").read_bytes())
    expect(tab.field("die-label")).to_have_text("Damage: roll 1d3")
    tab.strike(3)
    expect(tab.outcome).to_contain_text("At −3 hp the victim is dying")


def test_when_an_imported_character_differs_the_user_can_back_out_or_keep_both(tab):
    tab.press("Bob")
    tab.strike(15, 2, 3)
    export = tab.download("Export")
    tab.field("victim.hp").fill("10")
    before = tab.stored()

    tab.open_file(export)
    expect(tab.differences("Guard").locator("td")).to_have_text(["10", "19"])
    tab.page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert tab.stored() == before

    tab.open_file(export)
    tab.choose("Guard", "Keep both")
    tab.press("Continue")
    expect(tab.kept("victim")).to_have_text(["Guard (10 hp)", "Guard 2 (19 hp)"])


def test_a_scenario_file_says_what_it_leaves_out_and_its_sleeper_can_be_woken(tab):
    tab.press("Hamish")
    tab.strike(15, 4, 7)
    tab.press("Share")
    expect(tab.page.get_by_role("dialog")).to_contain_text("how long a victim is down")
    saved = tab.download("Save as a file")

    tab.start_afresh().open_file(saved)
    expect(tab.sleepers).to_have_text(["Captain Halcyon Unconscious"])
    tab.press("Wake Captain Halcyon")
    expect(tab.field("woke")).to_have_text("Awake again: Captain Halcyon.")
    expect(tab.field("victim.unconscious")).not_to_be_checked()


def test_a_scenario_finds_those_already_on_the_page_and_keeps_a_sleepers_countdown(tab):
    asleep = ["Captain Halcyon 7 rounds left"]
    tab.press("Hamish")
    tab.field("attacker.strength").fill("18(00)")
    tab.strike(15, 4, 7)
    tab.press("Share")
    saved = tab.download("Save as a file")
    tab.press("Close")
    tab.pick("weapon", "club")
    tab.pick("victim", "Ogre")

    tab.open_file(saved)
    expect(tab.notices).to_contain_text("Set up: Famous Hamish against Captain Halcyon.")
    expect(tab.field("weapon.magic")).to_have_value("4")
    expect(tab.kept("thief")).to_have_text(["Famous Hamish"])
    expect(tab.kept("victim")).to_have_text(["Captain Halcyon (57 hp)"])
    expect(tab.sleepers).to_have_text(asleep)

    tab.press("Dismiss")
    tab.drop((EXAMPLES / "hamish.toml").read_text(), "hamish.toml")
    expect(tab.differences("Captain Halcyon").locator("> *")).to_have_text(
        ["Hit points", "57", "68", "Unconscious", "Yes", "No", "Down", "7 rounds left", "No"]
    )
    tab.press("Continue")
    expect(tab.notices).to_contain_text("Set up")
    expect(tab.kept("victim")).to_have_text(["Captain Halcyon (57 hp)"])
    expect(tab.sleepers).to_have_text(asleep)


def test_a_link_carries_a_countdown_and_knows_its_victim_under_another_name(tab, open_tab):
    tab.press("Hamish")
    tab.strike(15, 4, 7)
    link = tab.link()
    tab.page.evaluate("localStorage.clear()")
    tab.page.close()

    tab = open_tab(link).ready()
    expect(tab.sleepers).to_have_text(["Captain Halcyon 7 rounds left"])
    tab.field("victim.name").fill("The captive")
    tab.press("A round passes")
    tab.page.goto(link)
    tab.press("Open it")
    expect(tab.differences("Captain Halcyon").locator("td")).to_have_text(
        ["The captive", "Captain Halcyon", "6 rounds left", "7 rounds left"]
    )
    tab.press("Continue")
    expect(tab.notices).to_contain_text("Set up: Famous Hamish against The captive.")
    expect(tab.sleepers).to_have_text(["The captive 6 rounds left"])
    expect(tab.kept("thief")).to_have_count(1)
