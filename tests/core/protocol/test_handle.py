import json
import re
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mugging
from mugging.api import ruleset_of
from mugging.messages import FILES, RULE_FILES, catalogue
from mugging.protocol import MAX_CHARS, handle, operations
from mugging.rulesets import RULESETS
from tests.support.scenarios import call, data, scenario

# The deadline is no measure of speed: it is a thousand times the usual reply, and catches only a hang.
never_hangs = settings(deadline=10_000)

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=300),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=6,
)
FULL = scenario().model_dump(mode="json")
PATHS = [
    *[(key,) for key in ("op", "id", "rolls", "scenario")],
    *[("scenario", key) for key in FULL],
    *[("scenario", part, key) for part, keys in FULL.items() if isinstance(keys, dict) for key in keys],
]


def assert_is_a_reply(text):
    reply = json.loads(text)
    assert reply["ok"] or (reply["error"]["code"] != "internal" and reply["error"]["message"])


@settings(never_hangs, max_examples=500)
@given(st.text(st.characters()) | JSON.map(json.dumps))
def test_any_text_gets_a_reply(text):
    assert_is_a_reply(handle(text))


@settings(never_hangs, max_examples=2000)
@given(st.sampled_from(PATHS), JSON | st.text("0123456789dD+-/() ", max_size=12))
def test_any_value_in_any_field_gets_a_reply(path, value):
    request = json.loads(json.dumps({"op": "resolve", "scenario": FULL, "rolls": [15, 2]}))
    reduce(dict.get, path[:-1], request)[path[-1]] = value
    assert_is_a_reply(handle(json.dumps(request)))


@pytest.mark.parametrize("op", operations())
def test_every_operation_refuses_an_unknown_key(op):
    assert call(op=op, bogus=1)["error"]["code"] == "unknown_key"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "not_json"),
        ("\ud800", "not_json"),
        ("[" * 100_000, "not_json"),
        ('{"op": NaN}', "not_json"),
        ("[]", "not_object"),
        ("{}", "unknown_word"),
        (" " * (MAX_CHARS + 1), "too_long"),
    ],
    ids=range(7),
)
def test_what_is_no_request_is_refused(text, code):
    assert json.loads(handle(text))["error"]["code"] == code


@pytest.mark.parametrize("request_id", [0, "", "a", [1], {"n": 1}])
def test_the_id_is_echoed_by_answers_and_refusals(request_id):
    assert call(op="odds", scenario=data(), id=request_id)["id"] == request_id
    assert call(op="nonsense", id=request_id)["id"] == request_id


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({"scenario": data(victim={"hp": "many"})}, "victim.hp"),
        ({"scenario": data(rulesett="noah")}, "rulesett"),
        ({"scenario": 5}, "scenario"),
        ({}, "scenario"),
        ({"scenario": data(), "rolls": [15, 9]}, "rolls.1"),
        ({"scenario": data(), "rolls": ["x"]}, "rolls.0"),
        ({"scenario": data(), "rolls": [1, 1]}, "rolls"),
    ],
)
def test_a_refusal_names_the_field(request_, field):
    error = call(op="resolve", **request_)["error"]
    assert error["field"] == field
    assert error["message"].startswith(f"{field}: ")


def test_compare_gives_each_rule_set_its_own_conditions():
    each = call(op="compare", scenario=data(victim={"helmet": True}))["odds"]
    assert {name: column["conditions"].get("helmet") for name, column in each.items()} == {
        "kerry": "broken",
        "noah": "broken",
        "thiefs_handbook": None,
        "combat_and_tactics": None,
    }


def test_a_chart_never_has_more_than_100_points():
    assert call(op="chart", scenario=data(), max_hp=30)["hp"] == list(range(1, 31))
    assert len(call(op="chart", scenario=data(), max_hp=1_000_000)["knocked_out"]["noah"]) == 100


def test_every_rule_set_condition_roll_and_error_has_its_messages():
    keys = set()
    for name in RULESETS:
        rules = ruleset_of(name)
        keys |= {f"ruleset.{name}", *(f"roll.{roll.name}" for roll in rules.rolls)}
        keys |= {
            f"{kind}.{code}"
            for code in rules.conditions
            for kind in ("condition", "step.broken", "step.waived")
        }
    for source in Path(mugging.__file__).parent.rglob("*.py"):
        keys |= {f"error.{code}" for code in re.findall(r'MuggingError\(\s*"(\w+)"', source.read_text())}
    assert keys - set(catalogue(FILES + RULE_FILES)) == set()


def test_a_bug_in_the_core_is_a_refusal_and_does_not_stop_the_engine(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("mugging.odds_data.count_odds", lambda *_: 1 / 0)
        reply = call(op="odds", scenario=data(), id=7)
    assert (reply["ok"], reply["id"], reply["error"]["code"]) == (False, 7, "internal")
    assert call(op="odds", scenario=data())["ok"]
