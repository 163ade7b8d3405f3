"""The `mug` command with rule files that have values of their own."""

import json

import pytest
from click.testing import CliRunner

from mugging_bridge.cli import main
from tests.support.own_values import DECLARED, asking
from tests.support.rule_files import SAVE, rule


@pytest.fixture
def mug(tmp_path, monkeypatch):
    """Runs a command beside the rule files `asking` and `lucky`, and a scenario for each keyword."""
    monkeypatch.chdir(tmp_path)
    luck = {"luck": DECLARED["save_death"] | {"label": "Luck"}}
    (tmp_path / "asking").write_text(asking())
    (tmp_path / "lucky").write_text(rule(SAVE | {"at_least": "luck"}, name="Lucky", values=luck))

    def run(command, **scenarios):
        for name, values in scenarios.items():
            (tmp_path / name).write_text(
                json.dumps({"weapon": "sap", "victim": {"hp": 20}, "values": values})
            )
        return CliRunner().invoke(main, command.split(), catch_exceptions=False)

    return run


@pytest.mark.parametrize("command", ["odds", "resolve --seed 1"])
def test_one_rule_set_is_refused_until_the_scenario_gives_what_it_asks_for(mug, command):
    refused = mug(f"{command} case --rules lucky", case={})
    assert refused.exit_code == 1
    assert "values.luck: this is required; the rule set asks for “Luck”" in refused.output
    assert mug(f"{command} case --rules lucky", case={"luck": 11}).exit_code == 0


def test_a_comparison_shows_the_rule_sets_that_it_can_and_says_what_the_others_lack(mug):
    command = "odds case --compare --rules asking --rules lucky"
    columns = json.loads(mug(f"{command} --json", case={"luck": 11, "knack": 9}).stdout)
    assert columns["file 2"]["chances"]["knocked_out"] == "1/2"
    assert columns["file"]["missing"] == ["values.file.knack", "values.file.save_death"]
    assert mug(command).stdout.splitlines()[-2:] == [
        "Asking: values.knack: 9 is too high; the most is 3",
        "Asking: values.save_death: this is required; the rule set asks for “Save vs death”",
    ]


def test_a_roster_takes_each_value_from_the_file_of_whoever_it_is_about(mug):
    command = "odds --thief thief --victim guard dog typo --ruleset kerry --rules asking"
    thief = {"knack": 1, "save_death": 20, "aiming": 1}
    result = mug(command, thief=thief, guard={"save_death": 11, "humanoid": True}, dog={}, typo={"sav": 1})
    guard, dog = (line for line in result.stdout.splitlines() if "Asking" in line)
    assert "35" in guard
    assert dog.endswith("Guessed: Humanoid. Missing: Save vs death.")
    assert result.stderr.startswith("Left out typo: values.sav: unknown key")


@pytest.mark.parametrize(
    ("thief", "guard", "cause"),
    [
        ({"knack": 9}, {}, "thief: values.knack: 9 is too high; the most is 3"),
        ({"aiming": -1}, {}, "thief: values.aiming: -1 is too low; the least is 0"),
        ({}, {"humanoid": "mostly"}, "guard: values.humanoid: 'mostly'"),
    ],
)
def test_a_roster_says_what_is_wrong_with_a_value_that_does_not_fit(mug, thief, guard, cause):
    result = mug("odds --thief thief --victim guard --rules asking", thief=thief, guard=guard)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Left out {cause}")
