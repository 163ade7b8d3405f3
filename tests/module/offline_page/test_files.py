import json

import pytest
from playwright.sync_api import expect

from mugging import odds
from mugging.api import read_scenario
from tests.support.actors import WORLDS
from tests.support.page import exported
from tests.support.paths import EXAMPLES


@pytest.mark.main_flow
def test_a_dropped_scenario_sets_up_the_table_and_saves_back_as_the_same_scenario(table):
    text = (EXAMPLES / "eorl-3.toml").read_text()
    table.drop("\ufeff" + text.replace("\n", "\r\n"), "eorl.toml")
    expect(table.notices).to_contain_text("Set up: Harald against Eorl.")
    table.press("Share")
    saved = read_scenario(table.download("Save as a file").decode())
    assert saved == read_scenario(text)
    table.press("Close")
    chance = odds(saved).chances["dying"]
    expect(table.odds("dying", "noah").locator(".fraction")).to_have_text(str(chance))

    table.type_dice(15)
    table.drop((EXAMPLES / "bob.toml").read_text(), "bob.toml")
    expect(table.notices).to_contain_text("Finish or cancel it first")
    table.strike(6, 16, 3)
    expect(table.field("victim.hp")).to_have_value("-6")


def test_a_bad_file_is_refused_by_name_and_changes_nothing(table):
    table.field("victim.name").fill("Safe")
    saved = table.stored()
    for content, reason in [
        (b"\xff\xfe", "not UTF-8"),
        (b"[victim", "not valid TOML"),
        ({"weapon": "club", "victim": {"hpp": 3}}, "victim.hpp: unknown key; the nearest known one is hp"),
        (saved[:-9].encode(), "damaged export"),
        (json.loads(saved) | {"version": 3}, "newer version"),
        (b" " * 16_000_001, "larger than 16 MB"),
    ]:
        table.open_file(content, "<b>.json")
        expect(table.notices).to_contain_text(reason)
        expect(table.notices).to_contain_text("<b>.json was not opened")
    assert table.stored() == saved


def test_a_foundry_export_becomes_the_thief_with_their_weapons(table):
    thief = WORLDS["ose"].thief()
    table.open_file(exported(thief, "ose"))
    table.press("The thief")
    expect(table.field("attacker.name")).to_have_value(thief.data["name"])
    expect(table.field("attacker.thief_level")).to_have_value("5")
    expect(table.field("attacker.strength")).to_have_value("16")
    expect(table.field("victim.name")).to_have_value("Guard")
    table.pick("weapon", "Sap")
    expect(table.field("weapon.kind")).to_have_value("sap")
    expect(table.field("weapon.kind-mark")).to_have_text("assumed")
    table.pick("weapon", "Club")
    expect(table.field("weapon.kind-mark")).to_be_empty()


def test_the_user_is_asked_for_a_game_system_that_the_export_does_not_name(table):
    table.open_file({"name": "Stranger", "type": "npc", "system": {}})
    expect(table.page.get_by_role("dialog")).to_contain_text("Which game system")
    table.press("other")
    table.press("The victim")
    expect(table.field("victim.name")).to_have_value("Stranger")


def test_what_an_export_does_not_settle_is_marked_until_the_user_does(table):
    table.open_file(exported(WORLDS["ose"].guard(None), "ose"))
    table.press("The victim")
    expect(table.field("victim.hp-mark")).to_have_text("missing")
    expect(table.error("victim.hp")).to_have_text("this is required")
    expect(table.field("victim.helmet-mark")).to_have_text("assumed")

    table.reload().field("victim.hp").fill("9")
    expect(table.field("victim.hp-mark")).to_be_empty()
    expect(table.field("unchecked")).to_contain_text("Wears a helmet")
    table.field("victim.constitution").fill("15")
    expect(table.field("victim.system_shock")).to_have_value("")
    expect(table.field("victim.system_shock")).to_have_attribute("placeholder", "90")
    table.press("They are right")
    expect(table.page.locator(".mark:not(:empty)")).to_have_count(0)


def test_correcting_a_level_keeps_the_sheets_own_numbers_and_updates_those_from_the_tables(table):
    thief = exported(WORLDS["ose"].thief(), "ose")
    thief["system"]["thac0"] |= {"value": 18, "bba": 1}  # Just what the table gives at level 5.
    table.open_actor(thief, "thief")
    table.field("attacker.thief_level").fill("9")
    expect(table.field("attacker.backstab_multiplier")).to_have_attribute("placeholder", "4")
    expect(table.field("attacker.backstab_multiplier")).to_have_value("")
    expect(table.field("attacker.thac0")).to_have_value("18")

    table.open_actor(exported(WORLDS["ose"].guard(6), "ose"), "victim")
    table.field("victim.level").fill("9")
    expect(table.field("victim.save_paralysis")).to_have_attribute("placeholder", "8")
    expect(table.field("victim.save_paralysis")).to_have_value("14")


def test_an_imported_victim_brings_their_systems_rule_at_zero_and_nobody_else_gets_it(table):
    table.press("Eorl")
    table.open_actor(exported(WORLDS["ose"].guard(3), "ose", name="Sentry"), "victim")
    expect(table.field("options.zero_hp").locator(":checked")).to_have_text("(Dead)")
    table.strike(15, 4)
    expect(table.sleepers).to_have_text(["Sentry Dead"])
    assert table.contents()["rules"] == {"ruleset": "noah"}

    table.pick("victim", "Commoner")
    expect(table.field("victim.zero_hp").locator(":checked")).to_have_text("none")
    table.strike(15, 5, 1, 2)
    expect(table.outcome).to_contain_text("Still standing")
    expect(table.field("victim.hp")).to_have_value("-1")
