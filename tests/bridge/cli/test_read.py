"""`mug read`, on constructed actors."""

import json
import re

import pytest
from click.testing import CliRunner

from mugging_bridge.cli import main
from tests.support.actors import UNKNOWN, WORLDS
from tests.support.encounters import change
from tests.support.scenarios import call


@pytest.fixture
def read(tmp_path):
    def run(content, *options):
        file = tmp_path / "actor.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return CliRunner(env={"COLUMNS": "160"}).invoke(main, ["read", str(file), *options])

    return run


def rows(result):
    return [re.split(r" {2,}", line.strip()) for line in result.stdout.splitlines()]


def test_each_fact_is_shown_with_its_source(read):
    result = read(WORLDS["ose"].guard(7).data)
    assert ["Guard (ose)"] in rows(result)
    assert ["Hit points", "7", "read"] in rows(result)
    assert ["Shield bonus", "1", "guessed", "Suggested by the description."] in rows(result)
    assert "Nothing is missing." in result.stdout


def test_what_is_missing_is_named_but_not_what_only_rests_on_it(read):
    data = WORLDS["ars"].thief().data
    change(data, {"attributes.hp.value": None, "abilities.str.value": "mighty"})
    result = read(data)
    assert ["Strength", "-", "missing", "The sheet holds 'mighty'."] in rows(result)
    assert "Missing: Hit points (as a victim); Strength (as a thief)." in result.stdout
    assert result.exit_code == 0


def test_a_correction_is_shown_with_the_sheets_value(read):
    facts = {"version": 1, "values": [{"name": "size", "value": "L"}]}
    result = read(WORLDS["ars"].guard(7).data | {"flags": {"mugging": {"facts": facts}}})
    assert ["Size", "L", "remembered", "Without the correction: M."] in rows(result)


def test_immunity_and_helplessness_are_shown(read):
    data = WORLDS["ose"].guard(7).data | {"name": "Skeleton", "effects": [{"statuses": ["paralysis"]}]}
    shown = rows(read(data))
    assert ["Immunity to knockouts", "yes", "guessed", "Suggested by a name."] in shown
    assert ["Helpless (asleep, held or tied up)", "yes", "read"] in shown


@pytest.mark.parametrize(
    ("system", "says"),
    [
        ("ose", "Dead."),
        ("hyp3e", "Dying (death's door). The dying die at -3."),
        ("adnd2e", "none, so the rule set decides. The dying die at -10."),
    ],
)
def test_the_game_systems_rule_at_zero_is_shown(read, system, says):
    assert [f"Game system's rule at 0 hit points: {says}"] in rows(read(WORLDS[system].guard(7).data))


def test_which_way_ac_runs_is_shown_only_where_the_system_is_unknown(read):
    assert "Better AC is" in read(WORLDS[UNKNOWN].guard(7).data, "--system", "other").stdout
    assert "Better AC is" not in read(WORLDS["ose"].guard(7).data).stdout


def test_json_is_the_protocols_export_with_null_for_what_is_missing(read):
    data = WORLDS["basicfantasyrpg"].guard(None).data
    del data["system"]["hitDice"]
    printed = json.loads(read(data, "--json").stdout)
    assert {"ok": True} | printed == call(op="export", text=json.dumps(data))
    assert (printed["victim"]["hp"], printed["sources"]["victim.hp"]) == (None, "missing")


def test_a_file_saved_on_windows_with_a_name_in_any_script_reads_the_same(read):
    data = WORLDS["dnd5e"].thief().data | {"name": "盗賊 Þórr"}
    saved = json.dumps(data, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig")
    assert read(saved, "--json").stdout == read(data, "--json").stdout
    assert "盗賊 Þórr (dnd5e)" in read(saved).stdout


def test_names_cannot_steer_the_terminal(read):
    data = WORLDS["ose"].thief().data | {"name": "\x1b[2JBob"}
    data["items"][0]["name"] = "[red]Club\x07 :smile:"
    output = read(data).stdout
    assert "\\x1b[2JBob" in output
    assert "[red]Club\\x07 :smile:" in output


def test_a_name_cut_in_the_middle_of_an_emoji_is_still_printed(read):
    assert "Bob? (ose)" in read(WORLDS["ose"].thief().data | {"name": "Bob\ud83d"}).stdout


def test_the_system_can_be_chosen_when_the_file_does_not_tell(read):
    data = WORLDS[UNKNOWN].guard(7).data
    refused = read(data)
    assert (refused.exit_code, "--system" in refused.stderr) == (1, True)
    assert "does not know this game system" in read(data, "--system", "other").stdout


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (WORLDS["ose"].thief().data["items"][0], "this is an item"),
        (b'weapon = "sap"\n[victim]\nhp = 4', "this is a scenario"),
        (WORLDS["ose"].guard(7).data | {"items": [{}] * 2001}, "has 2001 items"),
        (b'{"name": "Guard", ', "not valid JSON"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
)
def test_the_wrong_file_gets_one_clear_line(read, content, says):
    result = read(content)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert says in result.stderr
