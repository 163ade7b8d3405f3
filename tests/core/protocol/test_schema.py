"""The published schema describes the real requests and replies."""

import json

import pytest
from jsonschema import Draft202012Validator

from mugging.protocol.schema import protocol_schema
from tests.support.goods import robbery_requests
from tests.support.paths import DOCS
from tests.support.rosters import roster_requests
from tests.support.rule_files import OWN
from tests.support.scenarios import call, data

PUBLISHED = DOCS / "protocol.schema.json"

GIVEN = {"attacker.thief_level": 5, "attacker.strength": 9, "victim.all_in_ac": 5}
VICTIM = {"system": "homebrew", "victim": {"bar": {"attribute": "hp", "value": 9, "max": 9}}}
MUGGING = VICTIM | {"attacker": {}, "improvised": "club", "given": GIVEN}


def fits(value, name=None):
    schema = json.loads(PUBLISHED.read_text(encoding="utf-8"))
    return Draft202012Validator(
        {"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"} if name else schema
    ).is_valid(value)


@pytest.mark.parametrize(
    "request_",
    [
        {"op": "hello", "protocol": 1, "token": "x"},
        {"op": "resolve", "scenario": data(), "rolls": [15]},
        {"op": "resolve", "scenario": data(waive=["size"]), "rolls": [15, 2, 3], "id": 4},
        {"op": "odds", "scenario": data()},
        {"op": "compare", "scenario": data()},
        {"op": "compare", "scenario": data(ruleset={"text": OWN["heavy-hand"]}, waive=["too_mighty"])},
        {"op": "resolve", "scenario": data(ruleset={"text": OWN["save-or-sleep"]}), "rolls": [15, 2]},
        {"op": "rulesets"},
        {"op": "editor"},
        {"op": "guide", "ruleset": {"text": OWN["heavy-hand"]}},
        {"op": "open_rules", "text": OWN["heavy-hand"]},
        {"op": "try_rules", "form": call(op="open_rules", text=OWN["heavy-hand"])["form"]},
        {"op": "check_rules", "text": OWN["heavy-hand"]},
        {"op": "check_rules", "text": "name = 1"},
        {"op": "chart", "scenario": data()},
        {"op": "read", **MUGGING},
        {"op": "allows", **MUGGING},
        {"op": "strike", **MUGGING, "rolls": [{"name": "attack", "dice": "1d20", "total": 1}]},
        {"op": "undo", **VICTIM, "taken": {"hp": 1, "temp": 0}},
        {"op": "wake", **VICTIM, "hp_after": 3},
        {"op": "temporary_damage", "victims": {"guard": {"total": 3}}},
        {"op": "move_silently", "chance": 40},
        *robbery_requests(),
        *roster_requests(),
    ],
    ids=lambda request: request["op"],
)
def test_real_requests_and_their_replies_fit_the_schema(request_):
    assert fits(request_)
    assert fits(call(**request_), f"{request_['op']}.reply")


def test_the_schema_rejects_what_the_core_does():
    request = {"op": "odds", "scenario": data(victim={"armor_ac": 31})}
    assert not fits(request)
    assert fits(call(**request), "refusal")


def test_the_published_schema_is_the_one_that_the_models_give():
    assert json.loads(PUBLISHED.read_text(encoding="utf-8")) == protocol_schema()
