"""A table, a scenario or a link that arrives at a table which is already in use."""

import json

from playwright.sync_api import expect

from tests.support.actors import WORLDS
from tests.support.page import exported
from tests.support.paths import EXAMPLES, RELEASED


def test_three_identical_goblins_stay_three_however_often_they_are_imported(table):
    for count in (1, 2, 3):
        table.open_actor(exported(WORLDS["ose"].guard(4), "ose", name="Goblin"), "victim")
        expect(table.kept("victim")).to_have_count(count)
    export = table.download("Export")
    table.start_afresh().field("attacker.name").fill("Mouse")
    for added in (3, 0):
        table.open_file(export)
        expect(table.notices).to_contain_text(f"Characters added: {added}.")
        expect(table.kept("victim")).to_have_text(["Goblin (4 hp)"] * 3)


def test_a_click_on_a_new_table_does_not_cost_an_import_its_rule_options(table):
    export = (RELEASED / "page/export.json").read_bytes()
    rules = json.loads(export)["table"]["rules"]
    for click in (table.button("Bob"), table.field("victim.helmet")):
        click.click()
        table.open_file(export)
        expect(table.notices).to_contain_text("The rule options are now the file's.")
        expect(table.field("attacker.name")).to_have_value("Mouse")
        assert table.contents()["rules"] == rules
        table.start_afresh()

    table.press("Eorl")
    table.open_file(export)
    expect(table.differences("Rule options").first).to_contain_text("Noah")
    table.press("Continue")
    expect(table.notices).to_contain_text("Imported")
    assert table.contents()["rules"] == rules

    table.field("situation_modifier").fill("3")
    table.open_file(export)
    table.press("Continue")
    expect(table.notices).to_contain_text("Blows added: 0.")
    assert table.contents()["rules"] == rules | {"situation_modifier": "3"}


def test_a_half_rolled_blow_comes_along_with_its_table(table):
    table.press("Bob")
    table.open_file((RELEASED / "page/storage-half-rolled.json").read_bytes())
    expect(table.field("die-label")).to_have_text("Damage: roll 1d3")
    table.strike(3)
    expect(table.outcome).to_contain_text("At -3 hit points the victim is dying")


def test_one_who_changed_in_both_places_is_kept_replaced_or_kept_both_ways(table):
    table.press("Bob")
    table.strike(15, 2, 3)
    home = table.stored()
    table.strike(15, 3, 1)
    phone = table.download("Export")

    def bring_home():
        table.store(home)
        table.reload().field("victim.hp").fill("10")
        table.open_file(phone)
        expect(table.differences("Guard").locator("td")).to_have_text(["10", "16"])

    bring_home()
    before = table.stored()
    table.page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    assert table.stored() == before

    # The phone's blow is the latest in the log. Undoing it heals only a guard who took it.
    for choice, chosen, undone in [
        ("Keep mine", ["Guard (10 hp)"], ["Guard (10 hp)"]),
        ("Replace", ["Guard (16 hp)"], ["Guard (19 hp)"]),
        ("Keep both", ["Guard (10 hp)", "Guard 2 (16 hp)"], ["Guard (10 hp)", "Guard 2 (19 hp)"]),
    ]:
        bring_home()
        table.choose("Guard", choice)
        table.press("Continue")
        expect(table.notices).to_contain_text("Blows added: 1.")
        expect(table.kept("victim")).to_have_text(chosen)
        table.press("Undo this blow")
        expect(table.outcome).to_contain_text("21 − 2 = 19")
        expect(table.kept("victim")).to_have_text(undone)


def test_a_scenario_finds_those_already_at_the_table_and_keeps_a_sleepers_countdown(table):
    asleep = ["Captain Halcyon 7 rounds left"]
    table.press("Hamish")
    table.field("attacker.strength").fill("18(00)")
    table.strike(15, 4, 7)
    table.press("Share")
    saved = table.download("Save as a file")
    table.press("Close")
    table.pick("weapon", "club")
    table.pick("victim", "Ogre")

    table.open_file(saved)
    expect(table.notices).to_contain_text("Set up: Famous Hamish against Captain Halcyon.")
    expect(table.field("weapon.magic")).to_have_value("4")
    expect(table.kept("thief")).to_have_text(["Famous Hamish"])
    expect(table.kept("victim")).to_have_text(["Captain Halcyon (57 hp)"])
    expect(table.sleepers).to_have_text(asleep)

    table.open_file(saved.replace(b'"57"', b'"50"'))
    table.choose("Captain Halcyon", "Replace")
    table.press("Continue")
    expect(table.kept("victim")).to_have_text(["Captain Halcyon (50 hp)"])
    expect(table.sleepers).to_have_text(asleep)

    table.press("Dismiss")
    table.drop((EXAMPLES / "hamish.toml").read_text(), "hamish.toml")
    expect(table.differences("Captain Halcyon").locator("> *")).to_have_text(
        ["Hit points", "50", "68", "Unconscious", "Yes", "No", "Down", "7 rounds left", "No"]
    )
    table.press("Continue")
    expect(table.notices).to_contain_text("Set up")
    expect(table.kept("victim")).to_have_text(["Captain Halcyon (50 hp)"])
    expect(table.sleepers).to_have_text(asleep)


def test_a_link_carries_a_countdown_and_knows_its_victim_under_another_name(table, open_table):
    table.press("Hamish")
    table.strike(15, 4, 7)
    link = table.link()
    table.page.evaluate("localStorage.clear()")
    table.page.close()

    table = open_table(link).ready()
    expect(table.sleepers).to_have_text(["Captain Halcyon 7 rounds left"])
    table.field("victim.name").fill("The captive")
    table.press("A round passes")
    table.page.goto(link)
    table.press("Open it")
    expect(table.differences("Captain Halcyon").locator("td")).to_have_text(
        ["The captive", "Captain Halcyon", "6 rounds left", "7 rounds left"]
    )
    table.press("Continue")
    expect(table.notices).to_contain_text("Set up: Famous Hamish against The captive.")
    expect(table.sleepers).to_have_text(["The captive 6 rounds left"])
    expect(table.kept("thief")).to_have_count(1)
