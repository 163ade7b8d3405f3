"""What each release stored, exported and shared opens whole in today's page."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.paths import RELEASED

VICTIMS = ["Guard (19 hp)", "Captain Halcyon (57 hp)", "Commoner (-7 hp)", "Gate guard (6 hp)"]


def released(name):
    return (RELEASED / "page" / name).read_text(encoding="utf-8")


def from_version_3(state):
    """The same state, with the fields that version 4 adds."""
    added = {"scenario_name": None, "undone": [], "answers": {}, "damage": None}
    return state | {
        "characters": [each | added for each in state["characters"]],
        "log": [each | {"hit_dice": None} for each in state["log"]],
        "answers": {},
    }


def upgraded(name):
    """A released state with the fields that later versions add."""
    state = json.loads(released(name))["table"]
    left = {blow["id"]: blow["outcome"]["hp_after"] for blow in state["log"]}
    for blow in state["log"]:
        blow |= {"taken": {"hp": blow["outcome"]["damage"], "temp": 0}, "if_spared": None, "own_rule": None}
    for each in state["characters"]:
        each |= {"temp_hp": 0, "max_hp": None}
        if down := each["down"]:
            down["hp_after"] = left[down["blow"]]
    return from_version_3(state | {"own_rules": []})


def assert_holds_the_evening(tab):
    expect(tab.kept("victim")).to_have_text(VICTIMS)
    expect(tab.sleepers).to_have_text(["Captain Halcyon 6 rounds left", "Commoner Dying"])
    expect(tab.outcome).to_contain_text("Mouse against Gate guard")
    expect(tab.field("options.dead_at")).to_have_value("-5")
    expect(tab.page.get_by_label("Waive: No helmet")).to_be_checked()
    evening = upgraded("export.json")
    assert json.loads(tab.download("Export")) == {"format": "mugging-table", "version": 4, "table": evening}


@pytest.mark.main_flow
def test_released_storage_opens_whole_and_plays_on(tab):
    tab.store(released("storage.json"))
    assert_holds_the_evening(tab.reload())
    expect(tab.notices).to_be_empty()
    for _ in range(2):
        tab.press("Undo this blow")
    expect(tab.sleepers).to_have_text(["Captain Halcyon 6 rounds left"])
    expect(tab.reload().kept("victim")).to_contain_text(["Commoner (4 hp)"])


def test_a_released_export_opens_whole(tab):
    tab.open_file(released("export.json").encode())
    assert_holds_the_evening(tab)


def test_a_released_link_gives_its_scenario_and_finds_those_already_on_the_page(tab, open_tab):
    link = tab.page.url + released("link.txt").strip()
    linked = open_tab(link).ready()
    expect(linked.notices).to_contain_text("Set up: Mouse against Gate guard.")
    evening, opened = json.loads(released("storage.json"))["table"], linked.contents()
    assert (opened["rules"], opened["waive"]) == (evening["rules"], evening["waive"])
    assert {each["role"]: each["values"] for each in opened["characters"]} == {
        each["role"]: each["values"] for each in evening["characters"][-2:]
    }

    linked.page.close()
    tab.store(released("storage.json"))
    tab.reload().page.goto(link)
    tab.press("Open it")
    expect(tab.notices).to_contain_text("Set up: Mouse against Gate guard.")
    assert_holds_the_evening(tab)


def test_a_blow_that_was_half_rolled_keeps_its_rule_at_zero_and_the_next_has_todays(tab):
    tab.store(released("storage-half-rolled.json"))
    expect(tab.reload().field("die-label")).to_have_text("Damage: roll 1d3")
    tab.press("Back one die")
    expect(tab.field("die-label")).to_have_text("To hit: roll 1d20")
    tab.reload().strike(15, 3)
    expect(tab.outcome).to_contain_text("At −3 hp the victim is dying")

    tab.press("Undo this blow")
    expect(tab.field("victim.hp")).to_have_value("2")
    tab.strike(15, 3, 7)
    expect(tab.outcome).to_contain_text("The victim is spared")


def test_a_released_export_that_went_to_a_phone_comes_back_without_doubles(tab):
    tab.store(released("storage.json"))
    tab.reload().open_file(released("export-from-phone.json").encode())
    expect(tab.page.get_by_role("dialog").locator("legend")).to_have_text(["Guard", "Captain Halcyon"])
    expect(tab.differences("Guard").locator("> *")).to_have_text(["Hit points", "19", "16"])
    expect(tab.differences("Captain Halcyon").locator("td")).to_have_text(["6 rounds left", "4 rounds left"])
    tab.press("Replace all")
    expect(tab.notices).to_contain_text(
        "Characters added: 1. Blows added: 2. Replaced: Guard, Captain Halcyon."
    )
    phone = upgraded("export-from-phone.json")
    assert tab.contents()["characters"] == phone["characters"]
    assert tab.contents()["log"] == phone["log"]


def of_second_release(name):
    return (RELEASED / "0.2.0/page" / name).read_text(encoding="utf-8")


def test_the_second_releases_storage_opens_whole_and_its_blow_goes_on_under_its_own_rule(tab):
    tab.store(of_second_release("storage.json"))
    expect(tab.reload().field("die-label")).to_have_text("Damage: roll 1d2")
    assert tab.contents() == json.loads(of_second_release("storage.json"))["table"]
    tab.strike(2, 12, 2, 3)
    expect(tab.outcome).to_contain_text("the lights go out")
    tab.press("A round passes")
    left = ["Guard 5 rounds left", "Gate guard 4 rounds left", "Porter 2 rounds left"]
    expect(tab.sleepers).to_have_text(left)


def test_the_second_releases_export_opens_whole_and_its_blows_can_be_undone(tab):
    export = of_second_release("export.json")
    tab.open_file(export.encode())
    expect(tab.sleepers).to_have_text(["Guard 6 rounds left", "Gate guard 5 rounds left"])
    assert json.loads(tab.download("Export"))["table"] == from_version_3(json.loads(export)["table"])
    for _ in range(3):
        tab.press("Undo this blow")
    expect(tab.kept("victim")).to_have_text(["Guard (21 hp)", "Gate guard (11 hp)", "Porter (9 hp)"])
    expect(tab.sleepers).to_have_count(0)


def test_the_second_releases_link_brings_its_scenario_and_its_own_rule(open_tab, page_file):
    linked = open_tab(page_file.as_uri() + of_second_release("link.txt").strip()).ready()
    expect(linked.notices).to_contain_text("Set up: Mouse against Porter.")
    linked.press("Share")
    now, then = json.loads(linked.download("Save as a file")), json.loads(of_second_release("scenario.json"))
    for scenario in (now, then):
        del scenario["ruleset"]["id"]  # Each page gives its own.
    assert now == then
