import json

import pytest
from playwright.sync_api import expect

from mugging import odds
from mugging.api import read_scenario
from tests.support.actors import WORLDS
from tests.support.page import exported
from tests.support.paths import EXAMPLES


@pytest.mark.main_flow
@pytest.mark.pyodide
def test_a_dropped_scenario_sets_up_the_page_and_saves_back_as_the_same_scenario(tab):
    text = (EXAMPLES / "eorl-3.toml").read_text()
    tab.drop("\ufeff" + text.replace("\n", "\r\n"), "eorl.toml")
    expect(tab.notices).to_contain_text("Set up: Harald against Eorl.")
    tab.press("Share")
    saved = read_scenario(tab.download("Save as a file").decode())
    assert saved == read_scenario(text)
    tab.press("Close")
    chance = odds(saved).chances["dying"]
    expect(tab.odds("dying", "noah").locator(".fraction")).to_have_text(str(chance))

    tab.type_dice(15)
    tab.drop((EXAMPLES / "bob.toml").read_text(), "bob.toml")
    expect(tab.notices).to_contain_text("Finish or cancel it first")
    tab.strike(6, 16, 3)
    expect(tab.field("victim.hp")).to_have_value("-6")


def test_a_bad_file_is_refused_by_name_and_changes_nothing(tab, tmp_path):
    tab.field("victim.name").fill("Safe")
    saved = tab.stored()
    for content, reason in [
        (b"\xff\xfe", "not UTF-8"),
        (b"[victim", "not valid TOML"),
        ({"weapon": "club", "victim": {"hpp": 3}}, "nearest known one is hp. In the file, see “victim.hpp”."),
        (saved[:-9].encode(), "damaged export"),
        (json.loads(saved) | {"version": 5}, "newer version"),
    ]:
        tab.open_file(content, "<b>.json")
        expect(tab.notices).to_contain_text(reason)
        expect(tab.notices).to_contain_text("<b>.json was not opened")
    (tmp_path / "large.json").write_bytes(b" " * 16_000_001)
    tab.field("file").set_input_files(tmp_path / "large.json")
    expect(tab.notices).to_contain_text("larger than 16 MB")
    assert tab.stored() == saved


def test_a_foundry_export_becomes_the_thief_with_their_weapons(tab):
    thief = WORLDS["ose"].thief()
    tab.open_file(exported(thief, "ose"))
    tab.press("The thief")
    expect(tab.field("attacker.name")).to_have_value(thief.data["name"])
    expect(tab.field("attacker.thief_level")).to_have_value("5")
    expect(tab.field("attacker.strength")).to_have_value("16")
    expect(tab.field("victim.name")).to_have_value("Guard")
    tab.pick("weapon", "Sap")
    expect(tab.field("weapon.kind")).to_have_value("sap")
    expect(tab.field("weapon.kind-source")).to_have_text("guessed")
    tab.pick("weapon", "Club")
    expect(tab.field("weapon.kind-source")).to_be_empty()


def test_the_user_is_asked_for_a_game_system_that_the_export_does_not_name(tab):
    tab.open_file({"name": "Stranger", "type": "npc", "system": {}})
    expect(tab.page.get_by_role("dialog")).to_contain_text("Which game system")
    expect(tab.button("Swords & Wizardry")).to_be_visible()
    tab.press("Something else")
    tab.press("The victim")
    expect(tab.field("victim.name")).to_have_value("Stranger")


def test_what_an_export_does_not_say_is_labelled_until_the_user_corrects_or_accepts_it(tab):
    guard = WORLDS["ose"].guard(None)
    guard.data["system"]["hp"]["hd"] = "3-5"
    tab.open_file(exported(guard, "ose"))
    tab.press("The victim")
    expect(tab.field("victim.hp-source")).to_have_text("missing")
    expect(tab.error("victim.hp")).to_have_text("This is required.")
    expect(tab.field("victim.helmet-source")).to_have_text("guessed")

    tab.reload().field("victim.hp").fill("9")
    expect(tab.field("victim.hp-source")).to_be_empty()
    expect(tab.field("unchecked")).to_contain_text("Helmet")
    tab.field("victim.constitution").fill("15")
    expect(tab.field("victim.system_shock")).to_have_value("")
    expect(tab.field("victim.system_shock")).to_have_attribute("placeholder", "90")
    tab.press("They are right")
    expect(tab.page.locator(".source:not(:empty)")).to_have_count(0)


def test_a_rule_set_that_reads_a_missing_value_has_no_odds_and_no_blow_until_it_is_given(tab):
    guard = WORLDS["ose"].guard(9)
    guard.data["system"]["hp"]["hd"] = "?"
    del guard.data["system"]["saves"]
    tab.open_actor(exported(guard, "ose"), "victim")
    expect(tab.odds("knocked_out", "kerry")).to_contain_text("%")
    tab.field("ruleset").select_option("noah")
    expect(tab.field("victim.save_paralysis-source")).to_have_text("missing")
    expect(tab.odds("knocked_out", "noah")).to_have_text("?")
    expect(tab.field("obstacle")).to_contain_text("The sheet does not give these values.")
    tab.press("Roll all the dice")
    expect(tab.page.locator(".field:focus-within .source")).to_have_text("missing")
    expect(tab.outcome).to_be_empty()

    tab.field("victim.level").fill("4+1")
    expect(tab.field("victim.save_paralysis-source")).to_be_empty()
    expect(tab.odds("knocked_out", "noah")).to_contain_text("%")


def test_a_thief_at_zero_is_barred_with_no_odds_unless_the_rules_keep_them_standing(tab):
    thief = WORLDS["ose"].thief()
    thief.data["system"]["hp"] = {"value": 0, "max": 9}
    tab.open_actor(exported(thief, "ose", name="Fallen"), "thief")
    expect(tab.field("attacker.down")).to_be_checked()
    tab.page.get_by_text("Rule options").click()
    tab.field("options.zero_hp").select_option("con_check")
    tab.open_actor(exported(thief, "ose", name="Dogged"), "thief")
    expect(tab.field("attacker.down")).not_to_be_checked()
    rows = tab.page.locator("#roster tbody tr")
    expect(rows.filter(has_text="Dogged")).to_contain_text("%")
    expect(rows.filter(has_text="Fallen")).not_to_contain_text("%")


def test_correcting_a_level_keeps_the_sheets_own_numbers_and_updates_those_from_the_tables(tab):
    thief = exported(WORLDS["ose"].thief(), "ose")
    thief["system"]["thac0"] |= {"value": 18, "bba": 1}  # Just what the table gives at level 5.
    tab.open_actor(thief, "thief")
    tab.field("attacker.thief_level").fill("9")
    expect(tab.field("attacker.backstab_multiplier")).to_have_attribute("placeholder", "4")
    expect(tab.field("attacker.backstab_multiplier")).to_have_value("")
    expect(tab.field("attacker.thac0")).to_have_value("18")

    tab.open_actor(exported(WORLDS["ose"].guard(6), "ose"), "victim")
    tab.field("victim.level").fill("9")
    expect(tab.field("victim.save_paralysis")).to_have_attribute("placeholder", "8")
    expect(tab.field("victim.save_paralysis")).to_have_value("14")


def test_an_imported_victim_brings_their_systems_rule_at_zero_and_nobody_else_gets_it(tab):
    tab.press("Eorl")
    tab.open_actor(exported(WORLDS["ose"].guard(3), "ose", name="Sentry"), "victim")
    expect(tab.field("options.zero_hp").locator(":checked")).to_have_text("(Dead)")
    tab.strike(15, 4)
    expect(tab.sleepers).to_have_text(["Sentry Dead"])
    assert tab.contents()["rules"] == {"ruleset": "noah"}

    tab.pick("victim", "Commoner")
    expect(tab.field("victim.zero_hp").locator(":checked")).to_have_text("none")
    tab.strike(15, 5, 1, 2)
    expect(tab.outcome).to_contain_text("Still standing")
    expect(tab.field("victim.hp")).to_have_value("-1")


def test_an_imported_victim_loses_temporary_hit_points_first_and_undo_gives_them_back(tab):
    guard = exported(WORLDS["adnd2e"].guard(12), "adnd2e")
    guard["system"]["attributes"]["hp"]["temp"] = 4
    tab.press("Eorl")
    tab.open_actor(guard, "victim")
    expect(tab.notices).to_contain_text("Temporary hit points (4) are counted in.")
    expect(tab.field("victim.hp")).to_have_value("16")
    tab.strike(20, 3, 1)
    expect(tab.field("victim.hp")).to_have_value("13")
    assert tab.contents()["characters"][-1]["temp_hp"] == 1
    tab.reload().press("Undo this blow")
    expect(tab.field("victim.hp")).to_have_value("16")
