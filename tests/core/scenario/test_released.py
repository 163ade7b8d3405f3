"""A scenario saved for Mugging 0.1.0 still opens whole. `results.json` is what that version made of it."""

import json

import pytest

from tests.support.paths import RELEASED
from tests.support.scenarios import call

HERE = RELEASED / "scenario"
SAVED = json.loads((HERE / "every-key.json").read_bytes())
RESULTS = json.loads((HERE / "results.json").read_bytes())


@pytest.fixture(params=["every-key.toml", "every-key.json"])
def opened(request):
    return call(op="scenario", text=(HERE / request.param).read_text(encoding="utf-8"))["scenario"]


def test_every_key_keeps_its_value(opened):
    assert opened | {"version": 1} == SAVED


@pytest.mark.parametrize("ruleset", RESULTS)
def test_it_gives_the_same_odds_and_outcomes(opened, ruleset):
    scenario = opened | {"ruleset": ruleset}

    assert call(op="odds", scenario=scenario)["odds"]["chances"] == RESULTS[ruleset]["chances"]
    for expected in RESULTS[ruleset]["outcomes"]:
        outcome = call(op="resolve", scenario=scenario, rolls=expected["rolls"])["outcome"]
        assert {key: outcome[key] for key in expected} == expected
