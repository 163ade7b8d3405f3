"""What the first release stored, exported and shared opens whole in today's page."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.paths import RELEASED

VICTIMS = ["Guard (19 hp)", "Captain Halcyon (57 hp)", "Commoner (-7 hp)", "Gate guard (6 hp)"]


def released(name):
    return (RELEASED / "page" / name).read_text(encoding="utf-8")


def assert_holds_the_evening(table):
    expect(table.kept("victim")).to_have_text(VICTIMS)
    expect(table.sleepers).to_have_text(["Captain Halcyon 6 rounds left", "Commoner Dying"])
    expect(table.outcome).to_contain_text("Mouse against Gate guard")
    expect(table.field("options.dead_at")).to_have_value("-5")
    expect(table.page.get_by_label("Waive: No helmet")).to_be_checked()
    evening = json.loads(released("export.json"))["table"]
    evening["log"] = [blow | {"if_spared": None} for blow in evening["log"]]
    assert json.loads(table.download("Export")) == {"format": "mugging-table", "version": 2, "table": evening}


@pytest.mark.main_flow
def test_released_storage_opens_whole_and_plays_on(table):
    table.store(released("storage.json"))
    assert_holds_the_evening(table.reload())
    expect(table.notices).to_be_empty()
    for _ in range(2):
        table.press("Undo this blow")
    expect(table.sleepers).to_have_text(["Captain Halcyon 6 rounds left"])
    expect(table.reload().kept("victim")).to_contain_text(["Commoner (4 hp)"])


def test_a_released_export_opens_whole(table):
    table.open_file(released("export.json").encode())
    assert_holds_the_evening(table)


def test_a_released_link_gives_its_scenario_and_finds_those_already_at_the_table(table, open_table):
    link = table.page.url + released("link.txt").strip()
    linked = open_table(link).ready()
    expect(linked.notices).to_contain_text("Set up: Mouse against Gate guard.")
    evening, opened = json.loads(released("storage.json"))["table"], linked.contents()
    assert (opened["rules"], opened["waive"]) == (evening["rules"], evening["waive"])
    assert {each["role"]: each["values"] for each in opened["characters"]} == {
        each["role"]: each["values"] for each in evening["characters"][-2:]
    }

    linked.page.close()
    table.store(released("storage.json"))
    table.reload().page.goto(link)
    table.press("Open it")
    expect(table.notices).to_contain_text("Set up: Mouse against Gate guard.")
    assert_holds_the_evening(table)


def test_a_blow_that_was_half_rolled_keeps_its_rule_at_zero_and_the_next_has_todays(table):
    table.store(released("storage-half-rolled.json"))
    expect(table.reload().field("die-label")).to_have_text("Damage: roll 1d3")
    table.press("Back one die")
    expect(table.field("die-label")).to_have_text("To hit: roll 1d20")
    table.reload().strike(15, 3)
    expect(table.outcome).to_contain_text("At -3 hit points the victim is dying")

    table.press("Undo this blow")
    expect(table.field("victim.hp")).to_have_value("2")
    table.strike(15, 3, 7)
    expect(table.outcome).to_contain_text("The victim is spared")


def test_a_released_table_that_went_to_a_phone_comes_back_without_doubles(table):
    table.store(released("storage.json"))
    table.reload().open_file(released("export-from-phone.json").encode())
    expect(table.page.get_by_role("dialog").locator("legend")).to_have_text(["Guard", "Captain Halcyon"])
    expect(table.differences("Guard").locator("> *")).to_have_text(["Hit points", "19", "16"])
    expect(table.differences("Captain Halcyon").locator("td")).to_have_text(
        ["6 rounds left", "4 rounds left"]
    )
    table.press("Replace all")
    expect(table.notices).to_contain_text(
        "Characters added: 1. Blows added: 2. Replaced: Guard, Captain Halcyon."
    )
    phone = json.loads(released("export-from-phone.json"))["table"]
    assert table.contents()["characters"] == phone["characters"]
    assert table.contents()["log"] == [blow | {"if_spared": None} for blow in phone["log"]]
