"""A rule file that release 0.2.0 saved still loads. `results.json` is what that version made of it."""

import json

import pytest

from tests.support.paths import RELEASED
from tests.support.scenarios import call

HERE = RELEASED / "0.2.0/rules"
TEXT = (HERE / "house-rules.toml").read_text(encoding="utf-8")
RESULTS = json.loads((HERE / "results.json").read_bytes())


def test_it_has_no_mistakes():
    reply = call(op="check_rules", text=TEXT)
    assert (reply["faults"], reply["rules"]["name"]) == ([], "House rules")


@pytest.mark.parametrize("saved", RESULTS, ids=lambda saved: f"level {saved['scenario']['victim']['level']}")
def test_it_gives_the_same_odds_and_outcomes(saved):
    scenario = saved["scenario"] | {"ruleset": {"text": TEXT}}

    assert call(op="odds", scenario=scenario)["odds"]["chances"] == saved["chances"]
    for expected in saved["outcomes"]:
        outcome = call(op="resolve", scenario=scenario, rolls=expected["rolls"])["outcome"]
        assert {key: outcome[key] for key in expected} == expected
