import json

import pytest
from click.testing import CliRunner

from mugging.rulesets import RULESETS
from mugging_bridge.cli import main
from tests.support.paths import EXAMPLES
from tests.support.rule_files import SAVE, rule

BOB, SLEEP, HEAVY = (
    str(EXAMPLES / name) for name in ("bob.toml", "rules/save-or-sleep.toml", "rules/heavy-hand.toml")
)


def mug(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin)


def test_the_rule_sets_and_the_names_are_listed():
    assert [each for each in RULESETS if each not in mug("rules").stdout] == []
    assert "the victim's level or hit dice" in mug("rules", "names").stdout


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_file_that_is_shown_can_be_saved_checked_and_played(ruleset, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(mug("rules", "show", ruleset).stdout, encoding="utf-8-sig", newline="\r\n")
    assert "The victim is knocked out for" in mug("rules", "check", str(path)).stdout
    columns = json.loads(mug("odds", BOB, "--rules", str(path), "--compare", "--json").stdout)
    assert columns["file"]["chances"] == columns[ruleset]["chances"]


def test_an_unknown_id_lists_the_known_ones():
    result = mug("rules", "show", "bob")
    assert (result.exit_code, "kerry, noah" in result.stderr) == (1, True)


def test_a_file_is_explained_in_words():
    lines = mug("rules", "check", HEAVY).stdout.splitlines()
    assert "  too_mighty: The victim is far above the thief. That is when level > thief_level + 6." in lines
    assert (
        "3. Crushing blow. It passes when blow >= 3 * level, and otherwise fails. "
        "If it passes, the victim is knocked out; if it fails, go on."
    ) in lines
    assert "6. The victim is knocked out for 1d6 + thief_level minutes." in lines
    assert "level: the victim's level or hit dice" in lines


def test_checking_lists_every_mistake():
    result = mug("rules", "check", "-", stdin=rule(SAVE | {"plus": "helmet", "at_least": "save"}))
    assert result.exit_code == 1
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["step.1.plus", "step.1.at_least"]


@pytest.mark.parametrize("command", [("rules", "check"), ("odds", BOB, "--rules")])
def test_a_file_with_a_decimal_comma_is_refused(command):
    result = mug(*command, "-", stdin=rule(SAVE | {"at_least": "min(1,5 * level, 15)"}))
    assert (result.exit_code, "has a comma between digits" in result.stderr) == (1, True)


def test_a_mugging_by_a_rule_file_has_its_name_its_words_and_its_unit():
    output = mug("resolve", BOB, "--rules", SLEEP, "--rolls", "15,3,2,7").stdout
    assert [
        text for text in ("by Save or sleep", "Damage: 3 on 1d4.", "for 7 turns") if text not in output
    ] == []


def test_a_scenario_may_waive_a_rule_files_own_condition():
    scenario = 'weapon = "club"\nvictim = { hp = 9, level = 12 }\n'
    assert "Heavy hand: The victim is far above" in mug("odds", "-", "--rules", HEAVY, stdin=scenario).stdout
    waived = mug("odds", "-", "--rules", HEAVY, "--json", stdin=scenario + 'waive = ["too_mighty"]')
    assert json.loads(waived.stdout)["conditions"]["too_mighty"] == "waived"


def test_a_rule_sets_name_is_printed_as_it_is():
    assert "[red]:smile:" in mug("odds", BOB, "--rules", "-", stdin=rule(name="[red]:smile:")).stdout


@pytest.mark.parametrize(
    ("file", "stdin", "message"),
    [
        (BOB, rule(SAVE | {"dice": "1x20"}), "--rules: step.1.dice: "),
        (BOB, b"\xff\xfe", "--rules: this is not UTF-8"),
        ("-", rule(), "only one of FILE and --rules"),
    ],
)
def test_an_error_says_that_it_is_in_the_rule_file(file, stdin, message):
    assert message in mug("odds", file, "--rules", "-", stdin=stdin).stderr
