"""What keeps a request from being approved, by the GM or by itself."""

import pytest

from tests.support.actors import item
from tests.support.encounters import Ambush
from tests.support.rule_files import SAVE, rule


def helmeted():
    ambush = Ambush("ars")
    ambush.guard["items"].append(item("Great Helm", "item", location={"state": "equipped"}))
    return ambush


def test_a_broken_condition_names_the_gear_that_breaks_it_even_once_waived():
    for prompt in (helmeted().read(), helmeted().read(waive=["helmet"])):
        [found] = prompt["obstacles"]
        assert found == {
            "code": "helmet",
            "facts": ["victim.helmet"],
            "causes": ["Great Helm"],
            "secret": False,
        }
    [bow] = Ambush("ars").read(weapon=None, improvised="Long bow", given={"weapon.damage": "1d6"})[
        "obstacles"
    ]
    assert (bow["code"], bow["causes"]) == ("weapon", ["Long bow"])


def test_gear_is_not_blamed_once_the_gm_says_that_it_is_no_helmet():
    rules = {"text": rule(SAVE, conditions={"bare": "not helmet"})}
    [found] = helmeted().read(ruleset=rules, given={"victim.helmet": False})["obstacles"]
    assert (found["code"], found["causes"]) == ("bare", [])


def test_what_the_thief_could_not_tell_is_secret():
    rules = {"text": rule(SAVE, conditions={"aware": True, "in_combat": True, "tough": "hp > 1"})}
    given = {"victim.aware": True, "victim.immune": True, "victim.in_combat": True}
    found = Ambush("ars").read(ruleset=rules, given=given)["obstacles"]
    secrets = {each["code"]: each["secret"] for each in found}
    assert secrets == {"aware": True, "immune": True, "tough": True, "in_combat": False}


@pytest.mark.parametrize(
    ("remembered", "request_", "reasons"),
    [
        ({"helmet": False}, {}, {}),
        ({"helmet": False}, {"alertness": None, "in_tracker": True}, {"broken": [], "unmarked": []}),
        ({}, {}, {"guessed": ["victim.helmet"]}),
        ({"helmet": False}, {"zero_hp": "dead"}, {"lethal": []}),
        (
            {"helmet": False},
            {"weapon": None, "improvised": "a vase"},
            {"missing": ["weapon.damage"], "passing": ["weapon.kind", "weapon.magic"]},
        ),
    ],
)
def test_a_request_that_is_not_routine_says_why(remembered, request_, reasons):
    ambush = Ambush("ars", hp=3, alertness="unaware")
    ambush.guard["remembered"] = remembered
    prompt = ambush.read(**request_)
    assert {each["code"]: each["facts"] for each in prompt["not_routine"]} == reasons
    assert prompt["routine"] == (not reasons)
