"""`mug odds --thief --victim`."""

import csv
import json
import re

import pytest

from tests.support.actors import WORLDS, item
from tests.support.page import exported
from tests.support.paths import EXAMPLES, ROOT
from tests.support.rosters import mug_odds, saved
from tests.support.scenarios import call, data

HAMISH = str(ROOT / "examples/hamish.toml")
HEAVY_HAND = str(ROOT / "examples/rules/heavy-hand.toml")
OSE = WORLDS["ose"]


def monsters(folder, *victims):
    return saved(folder, [{"victim": {"hp": "2d8"} | each} for each in victims])


def rows(*arguments):
    return json.loads(mug_odds(*arguments, "--json").stdout)


def test_scenarios_and_exports_mix_and_each_pair_has_the_odds_of_its_own_scenario(tmp_path):
    bob = data(attacker={"name": "Bob", "thief_level": 5}, victim={"name": "Eorl", "hp": "2d8+1"})
    [scenario, thief, guard] = saved(
        tmp_path, [bob, exported(OSE.thief(), "ose"), exported(OSE.guard(0), "ose")]
    )
    found = rows("--thief", scenario, thief, "--victim", scenario, f"--victim={guard}")
    assert [(each["thief"], each["victim"]) for each in found[::4]] == [
        (thief, victim) for thief in ("Bob", "Thief") for victim in ("Eorl", "Guard")
    ]
    odds = call(op="compare", scenario=bob)["odds"]
    assert {each["ruleset"]: each["knocked_out"] for each in found[:4]} == {
        ruleset: each["chances"]["knocked_out"] for ruleset, each in odds.items()
    }
    assert "victim.helmet" in found[4]["guesses"]


def test_each_bad_file_is_named_and_the_rest_go_on(tmp_path):
    good, an_item = saved(tmp_path, [data(), item("Club", "weapon")])
    (typo := tmp_path / "typo.toml").write_text("[victim]\nhpp = 3")
    (latin := tmp_path / "latin.toml").write_bytes(b"\xff\xfe")
    (empty := tmp_path / "empty").mkdir()
    bad = [an_item, str(typo), str(latin), str(tmp_path / "gone.json"), str(empty)]
    result = mug_odds("--json", "--thief", HAMISH, "--victim", *bad, good)
    assert (result.exit_code, len(json.loads(result.stdout))) == (1, 4)
    assert [line.split(": ")[0] for line in result.stderr.splitlines()] == [
        f"Left out {each}" for each in bad
    ]


def test_the_table_says_why_a_pair_is_barred_and_keeps_a_name_on_its_line(tmp_path):
    files = monsters(tmp_path, {"name": "Orc\n\x1b[31m[b]", "helmet": True}, {"name": "Ghost", "hp": 0})
    lines = mug_odds("--thief", HAMISH, "--victim", *files, "--ruleset", "Kerry").stdout.splitlines()
    assert lines[0].split() == ["Thief", "Weapon", "Victim", "Rule", "set", "Knockout", "Death"]
    assert lines[1].endswith("(95.0%)    (0.0%)  Barred: The victim wears a helmet.")
    assert ("[b]" in lines[1], "\x1b" in lines[1], "already down" in lines[2]) == (True, False, True)


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-2", "@SUM(A1)", "\uff1d1", "1/2", "007", "TRUE", "$5", "(5)", "May 1"]
)
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name):
    files = monsters(tmp_path, {"name": name}, {"name": 'Zoë, "the Bold"'})
    output = mug_odds("--csv", "--ruleset", "kerry", "--thief", HAMISH, "--victim", *files).stdout
    found = [(each["victim"], each["knocked_out"]) for each in csv.DictReader(output.splitlines())]
    assert found == [(f"'{name}", "0.95"), ('Zoë, "the Bold"', "0.95")]


def test_it_sorts_with_the_barred_last_and_numbers_namesakes(tmp_path):
    kinds = [{"hp": 1, "helmet": True}, {"hp": 30}, {"hp": 1}]
    files = monsters(
        tmp_path, *({"name": "Orc", "zero_hp": "dead"} | each for each in kinds), {"name": "ape"}
    )
    asked = "--ruleset", "noah", "--thief", HAMISH, "--victim", *files
    orders = {
        by: [each["victim"] for each in rows(*asked, "--sort", by)]
        for by in ("knockout", "death", "victim", "thief")
    }
    assert (orders["knockout"][0], orders["death"][0], orders["death"][-1]) == ("Orc 2", "Orc 3", "Orc")
    assert (orders["victim"][0], orders["thief"]) == ("ape", ["Orc", "Orc 2", "Orc 3", "ape"])


def test_rule_files_join_the_built_in_rule_sets_or_those_that_are_named():
    def rulesets(*options):
        return [each["ruleset"] for each in rows("--thief", HAMISH, "--victim", HAMISH, *options)]

    assert rulesets("--rules", HEAVY_HAND, "--rules", HEAVY_HAND)[3:] == [
        "combat_and_tactics",
        "file",
        "file 2",
    ]
    assert rulesets("--rules", HEAVY_HAND, "--ruleset", "noah") == ["noah", "file"]


def test_one_scenario_takes_another_rule_set_or_several():
    assert rows(HAMISH, "--ruleset", "Noah")["ruleset"] == "noah"
    assert list(rows(HAMISH, "--ruleset", "noah", "--ruleset", "kerry")) == ["noah", "kerry"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "both --thief and --victim"),
        (["--thief", HAMISH], "both --thief and --victim"),
        ([HAMISH, "--thief", HAMISH, "--victim", HAMISH], "both --thief and --victim"),
        ([HAMISH, "--csv"], "are for a roster"),
        ([HAMISH, "--csv", "--json"], "not both"),
        ([HAMISH, "--ruleset", "kery"], "--ruleset: "),
    ],
)
def test_options_that_do_not_fit_are_explained(arguments, complaint):
    result = mug_odds(*arguments)
    assert (result.exit_code > 0, complaint in result.stderr) == (True, True)


def test_a_scenarios_own_options_and_waivers_count_in_its_rows(tmp_path):
    deadly = data(
        victim={"hp": 2, "helmet": True}, options={"zero_hp": "dead"}, waive=["helmet"], situation_modifier=-3
    )
    [file] = saved(tmp_path, [deadly])
    alone = json.loads(mug_odds("--json", file).stdout)["chances"]
    [row] = json.loads(mug_odds("--json", "--thief", file, "--victim", file, "--ruleset", "kerry").stdout)
    assert (row["knocked_out"], row["death"], row["barred_by"]) == (alone["knocked_out"], alone["dead"], [])
    assert row["death"] != "0"


def test_a_folder_stands_for_its_files_and_no_two_victims_share_a_name(tmp_path):
    long = "Guard of the Northern Watchtower"
    monsters(tmp_path, *({"name": name} for name in ("Guard", "Guard", "Guard 2", long, long)))
    table = mug_odds("--thief", HAMISH, "--victim", str(tmp_path), "--ruleset", "kerry").stdout
    names = [re.split(r"  +", line)[2] for line in table.splitlines()[1:]]
    assert names == ["Guard", "Guard 2", "Guard 2 2", long, f"{long} 2"]


def test_a_roster_takes_several_rule_files_after_one_option():
    files = sorted(map(str, EXAMPLES.glob("rules/*.toml")))[:2]
    result = mug_odds("--json", "--thief", HAMISH, "--victim", HAMISH, "--rules", *files)
    assert [row["ruleset"] for row in json.loads(result.stdout)][-2:] == ["file", "file 2"]


def test_every_form_of_the_roster_names_the_weapon_that_each_thief_holds(tmp_path):
    unarmed = exported(OSE.thief(), "ose") | {"items": []}
    scenarios = data(weapon="club"), data(weapon={"kind": "blunt", "damage": "1d4"})
    thieves = saved(tmp_path, [exported(OSE.thief(), "ose"), *scenarios, unarmed])
    asked = "--ruleset", "kerry", "--victim", HAMISH, "--thief", *thieves
    names = ["Sap", "club", "blunt"]
    assert [row["weapon"] for row in rows(*asked)] == [*names, None]
    sheet = csv.DictReader(mug_odds("--csv", *asked).stdout.splitlines())
    assert [row["weapon"] for row in sheet] == [*names, ""]
    table = mug_odds(*asked).stdout.splitlines()[1:]
    assert [re.split(r"  +", line)[1] for line in table] == [*names, "-"]
