import json
import tomllib

import pytest
from click.testing import CliRunner

from mugging_bridge.cli import main
from tests.support.paths import EXAMPLES
from tests.support.scenarios import call, data

HAMISH = EXAMPLES / "hamish.toml"


def mug(*arguments, stdin=None):
    return CliRunner().invoke(main, ["resolve", *map(str, arguments)], input=stdin, catch_exceptions=False)


def test_it_shows_the_arithmetic_and_the_result():
    output = mug(HAMISH, "--rolls", "15, 4, 7").stdout
    assert "× (5 for the backstab + 1 bonus) + 10 for Strength and magic = 58" in output
    assert "Knocked out for 7 rounds: 11 damage, hit points now 57" in output


def test_it_gives_the_temporary_damage_for_the_next_blow():
    second_blow = data(ruleset="combat_and_tactics", victim={"hp": 6, "temporary_damage": 5})
    output = mug("-", "--rolls", "19,6,12", stdin=json.dumps(second_blow)).stdout
    assert "Knocked out for 12 rounds: 1 damage, hit points now 5, temporary damage now 10" in output


def test_json_is_the_protocols_outcome():
    expected = call(op="resolve", scenario=tomllib.loads(HAMISH.read_text()), rolls=[15, 4, 7])["outcome"]
    assert json.loads(mug(HAMISH, "--rolls", "15,4,7", "--json").stdout) == expected


def test_a_seed_rolls_the_same_way_every_time_and_other_seeds_differ():
    assert mug(HAMISH, "--seed", 7).stdout == mug(HAMISH, "--seed", 7).stdout
    assert len({mug(HAMISH, "--seed", seed).stdout for seed in range(5)}) > 1


@pytest.mark.parametrize("as_json", [False, True])
def test_a_file_saved_on_windows_gives_the_same_result(tmp_path, as_json):
    text = json.dumps(tomllib.loads(HAMISH.read_text()), indent=2) if as_json else HAMISH.read_text()
    saved = tmp_path / "Hamish copy.txt"
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert mug(saved, "--seed", 1).stdout == mug(HAMISH, "--seed", 1).stdout


def test_a_name_cannot_drive_the_terminal():
    scenario = json.dumps(data(attacker={"name": "Иван\x1b]0;owned\x07\n"}))
    assert mug("-", "--rolls", "1", stdin=scenario).stdout.startswith(r"Иван\x1b]0;owned\x07\n mugs")


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ([HAMISH, "--rolls", "15"], None, "rolls: too few; the next roll is 1d4 (check)"),
        ([HAMISH, "--rolls", "15,x"], None, "rolls: 'x' is not a whole number"),
        ([HAMISH, "--rolls", "1", "--seed", 1], None, "give --rolls or --seed, not both"),
        (["nowhere.toml"], None, "nowhere.toml"),
        (
            ["-"],
            "[victim]\nhp = 3\n[weapon]\nnmae = 'club'",
            "weapon.nmae: unknown key; the nearest known one is name",
        ),
        (["-"], "hp = 3".encode("utf-16"), "save it again as UTF-8"),
    ],
)
def test_bad_input_gets_one_clear_message(arguments, stdin, message):
    result = mug(*arguments, stdin=stdin)
    assert result.exit_code != 0
    assert message in result.stderr
    assert result.stdout == ""


def test_rolls_on_a_barred_mugging_give_the_broken_condition():
    result = mug("-", "--rolls", "15,2,3", stdin=json.dumps(data(victim={"helmet": True})))
    assert (result.exit_code, result.stderr) == (0, "")
    assert "The victim wears a helmet." in result.stdout
    assert result.stdout.endswith(": helmet\n")


@pytest.mark.parametrize(
    "name", ["山田\u3000太郎", "علی\u200cقلی", "🧙\u200d♀️", "Jean\u202fLuc", "\U0001fae9"]
)
def test_a_name_keeps_its_spaces_joiners_and_new_emoji(name):
    scenario = json.dumps(data(attacker={"name": name}))
    assert mug("-", "--rolls", "1", stdin=scenario).stdout.startswith(f"{name} mugs")


@pytest.mark.parametrize("escape", [r"\x9b", r"\x7f", r"\r", r"\u2028", r"\u202e", r"\u2067"])
def test_what_a_terminal_would_obey_is_spelt_out(escape):
    scenario = json.dumps(data(attacker={"name": escape.encode().decode("unicode_escape")}))
    assert mug("-", "--rolls", "1", stdin=scenario).stdout.startswith(f"{escape} mugs")
