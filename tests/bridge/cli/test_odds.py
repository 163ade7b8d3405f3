import json
import re

from click.testing import CliRunner

from mugging_bridge.cli import main
from tests.support.scenarios import call, data


def mug(scenario, *options):
    return (
        CliRunner()
        .invoke(main, ["odds", "-", *options], input=json.dumps(scenario), catch_exceptions=False)
        .stdout
    )


BOB = data(attacker={"thief_level": 5}, victim={"hp": 21})


def test_it_shows_percentages_beside_exact_fractions():
    assert re.search(r"Knocked out +28\.3% +17/60", mug(BOB))


def test_json_is_the_protocols_odds():
    assert json.loads(mug(BOB, "--json")) == call(op="odds", scenario=BOB)["odds"]


def test_compare_shows_all_four_rule_sets():
    assert re.search(r"Knocked out( +[\d.]+%){4}", mug(BOB, "--compare"))
    assert json.loads(mug(BOB, "--compare", "--json")) == call(op="compare", scenario=BOB)["odds"]


def test_a_broken_condition_is_named_under_the_odds():
    assert "The victim wears a helmet. These odds need `helmet` waived." in mug(data(victim={"helmet": True}))
    assert "already down" in mug(data(victim={"hp": 0}))


def test_a_half_rounds_up():
    ogre = data(ruleset="thiefs_handbook", situation_modifier=2, victim={"save_petrification": 6})
    assert re.search(r"Knocked out +21\.3% +17/80", mug(ogre))


def test_a_condition_that_cannot_be_waived_is_not_said_to_need_waiving():
    output = mug(data(attacker={"down": True}))
    assert "These odds hold only once that has changed." in output
    assert "waived" not in output + mug(data(victim={"unconscious": True, "helmet": True}))
