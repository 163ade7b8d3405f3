"""A thief's chance to Move Silently, and being tied up."""

import json

import pytest

from tests.support.actors import WORLDS, item
from tests.support.encounters import Ambush
from tests.support.scenarios import call


def ose(**changes):
    return item(
        "Move silently (MS)", "ability", **{"roll": "1d100", "rollType": "below", "rollTarget": 35} | changes
    )


def feature(**system):
    return item("Move Silently", "feature", **system)


@pytest.mark.parametrize(
    ("system", "skill", "chance"),
    [
        ("ose", ose(), 35),
        ("ose", ose(roll="1d6", rollTarget=3), 50),
        ("ose", ose(rollTarget=None), None),
        ("ose", ose(rollTarget=120), 100),
        ("ose", ose(rollType="above"), None),
        ("ose", ose(roll="2d6", rollTarget=7), None),
        ("ose", ose() | {"name": "Hide in shadows (HS)"}, None),
        ("basicfantasyrpg", feature(formula={"value": "d100"}, targetNumber={"value": "45"}), 45),
        ("basicfantasyrpg", feature(formula={"value": "d100"}, targetNumber={"value": "20+5*@lvl"}), None),
        ("hyp3e", feature(formula="1d12", tn="5"), 42),
        ("swords-wizardry", feature(formula="d100", target="30", targetType="descending"), 30),
        ("swords-wizardry", feature(formula="d6", target="1", targetType="descending"), None),
    ],
)
def test_the_chance_is_read_only_where_the_sheet_has_a_plain_number(system, skill, chance):
    ambush = Ambush(system)
    ambush.thief["items"].append(skill)
    reply = ambush.read()
    row = reply["move_silently"]
    assert (row["value"], row["lasting"], reply["ready"]) == (chance, chance is None, True)


def test_the_gms_correction_is_remembered():
    ambush = Ambush("dnd5e")
    ambush.thief["remembered"] = [{"name": "move_silently", "value": "55%", "evidence": ""}]
    assert ambush.read()["move_silently"]["value"] == 55


@pytest.mark.parametrize(
    ("chance", "roll", "aware"), [(40, 40, False), (40, 41, True), (0, 1, True), (100, 100, False)]
)
def test_a_roll_at_or_under_the_chance_is_not_heard(chance, roll, aware):
    assert call(op="move_silently", chance=chance)["need"]["dice"] == "1d100"
    assert call(op="move_silently", chance=chance, roll=roll)["aware"] is aware


def test_a_victim_who_is_tied_up_is_helpless_and_a_thief_cannot_mug():
    ambush = Ambush("ose", alertness="alert")
    ambush.guard["tied_up"] = True
    assert ambush.values("victim.helpless", "victim.aware") == (True, False)
    ambush.thief["tied_up"] = True
    assert ambush.read()["odds"]["blocked_by"] == ["thief_down"]


@pytest.mark.parametrize("disabled", [False, True])
def test_an_exported_captive_is_helpless_too(disabled):
    bonds = {"statuses": ["restrain"], "disabled": disabled, "flags": {"mugging": {"bonds": {"version": 1}}}}
    text = json.dumps(WORLDS["ose"].guard(8).data | {"effects": [bonds]})
    assert call(op="export", text=text, system="ose")["victim"]["helpless"] is not disabled
