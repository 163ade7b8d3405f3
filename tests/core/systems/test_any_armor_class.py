"""Armour class in a game system that has no adapter."""

import json

import pytest

from mugging.systems.any_armor_class import SETTING
from tests.support.actors import UNKNOWN, item
from tests.support.encounters import Ambush, change
from tests.support.more_actors import needs_more_actors, real_actor
from tests.support.scenarios import call

DIRECTION, UNARMORED, TOTAL = "victim.ac_direction", "victim.unarmored_ac", "victim.all_in_ac"


def guard(total=None, *, fields=None, own=None, **world):
    """A guard with no gear. The GM has typed his `total` AC, and given these answers for the `world`."""
    ambush = Ambush(UNKNOWN)
    del ambush.request["given"][TOTAL]
    ambush.request["given"] |= {} if total is None else {TOTAL: total}
    ambush.guard |= {"items": [], "remembered": own or []}
    change(ambush.guard, fields or {})
    ambush.settings[SETTING] = {"version": 1} | world
    return ambush


def told(ambush, *keys):
    facts = ambush.facts()
    return [(facts[key]["value"], facts[key]["source"]) for key in keys]


@pytest.mark.parametrize(
    ("direction", "unarmored", "total"),
    [("ascending", 0, 4), ("ascending", 10, 14), ("ascending", 11, 15), ("descending", 9, 5)],
)
def test_four_points_better_than_an_unarmoured_man_is_ac_6_however_the_world_counts(
    direction, unarmored, total
):
    ambush = guard(total, ac_direction=direction, unarmored_ac=unarmored)
    assert told(ambush, DIRECTION, UNARMORED) == [(direction, "remembered"), (unarmored, "remembered")]
    assert ambush.values("victim.armor_ac", "victim.natural_ac") == (6, 10)


@pytest.mark.parametrize(
    ("total", "world", "direction"),
    [(13, {}, "ascending"), (7, {}, "descending"), (5, {"unarmored_ac": 0}, "ascending")],
)
def test_until_the_world_is_asked_the_direction_is_a_guess_from_the_ac(total, world, direction):
    row = guard(total, **world).facts()[DIRECTION]
    assert (row["value"], row["source"], row["lasting"]) == (direction, "assumed", True)


@pytest.mark.parametrize("total", [8, 10])
def test_an_ac_that_could_run_either_way_cannot_be_approved_until_the_gm_says(total):
    ambush = guard(total)
    assert (ambush.read()["missing"], told(ambush, UNARMORED)) == ([DIRECTION], [(10, "assumed")])


@pytest.mark.parametrize("world", [{"version": 2, "ac_direction": "ascending"}, {"ac_direction": "sideways"}])
def test_a_correction_that_cannot_be_read_is_asked_again(world):
    assert guard(9, **world).read()["missing"] == [DIRECTION]


@pytest.mark.parametrize("evidence", ["", "descending", None])
@pytest.mark.parametrize(
    ("world", "armor_ac"),
    [
        ({}, 8),
        ({"ac_direction": "ascending", "unarmored_ac": 11}, 9),
        ({"ac_direction": "descending", "unarmored_ac": 9}, 8),
    ],
)
def test_a_direction_that_is_remembered_on_an_actor_still_counts(world, armor_ac, evidence):
    ambush = guard(12, own=[{"name": "ac_direction", "value": "ascending", "evidence": evidence}], **world)
    guessed = [key for key, row in ambush.facts().items() if row["source"] in ("assumed", "missing")]
    assert (ambush.values("victim.armor_ac"), {DIRECTION, UNARMORED} & set(guessed)) == ((armor_ac,), set())


@pytest.mark.parametrize(
    ("fields", "world", "total"),
    [
        ({"attributes.ac.value": "13"}, {}, 13),
        ({"ac.value": 6, "aac.value": 13}, {}, 13),
        ({"ac.value": 6, "aac.value": 13}, {"ac_direction": "descending"}, 6),
    ],
)
def test_the_ac_in_a_usual_field_is_suggested(fields, world, total):
    assert told(guard(fields=fields, **world), TOTAL) == [(total, "assumed")]


def test_with_no_usual_field_the_ac_is_asked_for():
    assert guard(fields={"ac.value": "tough"}).read()["missing"] == [TOTAL]


def test_an_ac_that_the_gm_once_typed_beats_a_usual_field_until_the_gear_changes():
    ambush = guard(
        fields={"ac.value": 15}, own=[{"name": "all_in_ac", "value": 14, "evidence": "Chain Mail"}]
    )
    ambush.guard["items"] = [item("Chain Mail", "gear")]
    assert told(ambush, TOTAL) == [(14, "remembered")]
    ambush.guard["items"] = []
    assert told(ambush, TOTAL) == [(15, "assumed")]


@needs_more_actors
@pytest.mark.parametrize(
    ("name", "points_of_armor"),
    [("acks-monster", 5), ("wwn-monster", 3), ("shadowdark-npc", 3), ("shadowdark-player", 4)],
)
def test_a_real_export_has_its_ac_as_a_guess(name, points_of_armor):
    reply = call(op="export", text=json.dumps(real_actor(name)))
    victim = reply["victim"]
    assert 10 - victim["armor_ac"] + victim["shield"] == points_of_armor
    assert reply["sources"]["victim.armor_ac"] == "assumed"
