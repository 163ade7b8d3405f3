import json
from pathlib import Path

import pytest

from tests.support.scenarios import call

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text())


@pytest.mark.parametrize(
    "case", VECTORS, ids=[f"{n}-{c['scenario']['ruleset']}" for n, c in enumerate(VECTORS)]
)
def test_each_case_asks_for_its_dice_and_gives_its_outcome_and_odds(case):
    scenario, rolls = case["scenario"], case["rolls"]
    asked = [
        call(op="resolve", scenario=scenario, rolls=rolls[:n])["need"]["dice"] for n in range(len(rolls))
    ]
    outcome = call(op="resolve", scenario=scenario, rolls=rolls)["outcome"]

    assert asked == case["dice"]
    assert {key: outcome[key] for key in case["outcome"]} == case["outcome"]
    if "odds" in case:
        assert call(op="odds", scenario=scenario)["odds"]["chances"] == case["odds"]
