"""What the page's blows leave on a victim besides wounds, and the answers that its files bring."""

import json

import pytest

from tests.support.own_values import asking
from tests.support.rule_files import OWN
from tests.support.scenarios import call

POMMEL = {"ruleset": "combat_and_tactics", "weapon": "club"}
FIRST, SECOND = ({"blow": blow, "points": 5, "heals_every": 1, "waited": 0} for blow in "ab")


def undo(blow, hp=None, **more):
    points = blow["hit_points"] | ({} if hp is None else {"hp": hp})
    earlier = {
        "hp_after": blow["outcome"]["hp_after"],
        "taken": blow["taken"],
        "hit_dice": blow.get("hit_dice"),
    }
    return call(op="undo_blow", hit_points=points, **earlier, **more)


def after(passing, total, **more):
    damage = {"guard": {"shares": [FIRST, SECOND], "total": total}}
    return call(op="count_down", sleepers={}, damage=damage, passing=passing, **more)["temporary_damage"][
        "guard"
    ]


def test_a_second_blow_adds_its_share_and_undo_takes_back_what_is_left_of_it():
    scenario = POMMEL | {"victim": {"hp": 6, "temporary_damage": "5"}}
    blow = call(op="blow", scenario=scenario, shares=[FIRST], blow_id="b", rolls=[20, 6, 20])
    assert (blow["outcome"]["result"], blow["temporary_damage"]["shares"]) == ("knocked_out", [FIRST, SECOND])
    undone = undo(blow, blow_id="b", damage={"shares": [FIRST, SECOND], "total": "10"})
    assert (undone["hp"], undone["temporary_damage"]["shares"]) == (6, [FIRST])
    lowered = undo(blow, blow_id="a", damage={"shares": [FIRST, SECOND], "total": "7"})
    assert lowered["temporary_damage"]["total"] == 5


@pytest.mark.parametrize(
    ("typed", "left"), [("10", 9), (" 4 ", 3), ("12", 11), ("", 0), ("lots", 9), ("-1", 9)]
)
def test_a_round_heals_the_total_as_it_was_corrected_unless_that_cannot_be_read(typed, left):
    assert after("round", typed)["total"] == left


def test_points_that_are_typed_in_heal_at_the_rate_of_the_rule_set_in_use():
    tallies = [after("turn", "12", ruleset=each) for each in ({"text": OWN["subdual"]}, "kerry")]
    assert [(each["total"], each["rounds_left"]) for each in tallies] == [(2, 20), (2, 2)]


@pytest.mark.parametrize("rolls", [[9, 1], [9, 20, 2]], ids=["miss", "hit"])
def test_undo_gives_back_the_hit_dice_that_a_blow_rolled_unless_the_victim_was_wounded_since(rolls):
    blow = call(op="blow", scenario={"weapon": "club", "victim": {"hp": "2d8"}}, rolls=rolls, seed=1)
    assert (undo(blow)["hp"], undo(blow)["max_hp"]) == ("2d8", None)
    assert undo(blow, blow["hit_points"]["hp"] - 1)["hp"] == 8


def answers(values, **more):
    scenario = {"weapon": "sap", "victim": {"hp": 5}, "values": values} | more
    reply = call(op="scenario", text=json.dumps(scenario), others=[{"id": "ours", "text": asking()}])
    return reply["answers"] if reply["ok"] else (reply["error"]["field"], reply["error"]["code"])


def test_a_files_values_are_for_its_own_rule_file_or_else_for_the_pages():
    given = {"Save death": "+14", "humanoid": "no"}
    assert answers(given) == {"values.ours.save_death": "14", "values.ours.humanoid": False}
    assert list(answers(given, ruleset={"text": asking()})) == [
        "values.file.save_death",
        "values.file.humanoid",
    ]


def test_a_file_with_a_value_that_does_not_fit_or_is_mistyped_is_refused():
    assert answers({"save_death": 21}) == ("values.save_death", "too_high")
    assert answers({"save_daeth": 2}) == ("values.save_daeth", "unknown_key")


def test_answers_differ_only_in_meaning():
    ours = {"values.a.same": "−2", "values.a.other": "3", "values.a.tick": True}
    theirs = {"values.a.same": "-2", "values.a.other": "x", "values.a.tick": True, "values.a.new": False}
    assert call(op="differences", ours=ours, theirs=theirs)["fields"] == ["values.a.other", "values.a.new"]
