"""The operations that the offline page uses to open a file."""

import json

import pytest

from mugging.systems import SYSTEMS
from tests.support.actors import WORLDS
from tests.support.scenarios import call

CLUB = {"weapon": "club", "victim": {"hp": 30}}


def test_a_scenario_file_gives_its_own_keys_and_what_the_weapon_implies():
    scenario = call(op="scenario", text='weapon = "club"\n[victim]\nhp = "+3"')["scenario"]
    assert (scenario["victim"], scenario["weapon"]["kind"], len(scenario)) == ({"hp": 3}, "blunt", 2)


def test_an_actor_with_no_hit_points_gives_the_page_none():
    assert (
        call(op="export", text=json.dumps(WORLDS["ose"].guard(None).data), system="ose")["hit_points"] is None
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "fields"),
    [
        ({"victim.hp": "−5", "victim.aware": False}, {"victim.hp": "-5", "victim.size": "M"}, []),
        ({"weapon.name": "club"}, {"weapon.name": "club", "weapon.kind": "blunt"}, []),
        ({"ruleset": "kerry", "options.dead_at": " "}, {}, []),
        ({"victim.hp": "lots", "victim.level": "3"}, {"victim.level": "+3"}, ["victim.hp"]),
        ({"options.zero_hp": "spare"}, {"ruleset": "noah"}, ["ruleset", "options.zero_hp"]),
    ],
)
def test_two_forms_differ_only_where_their_meanings_do(ours, theirs, fields):
    assert call(op="differences", ours=ours, theirs=theirs)["fields"] == fields


@pytest.mark.parametrize("system", sorted(WORLDS.keys() & SYSTEMS.keys()))
def test_leaving_blank_what_an_export_takes_from_the_tables_changes_no_number(system):
    sheet = call(op="export", text=json.dumps(WORLDS[system].thief().data), system=system)
    parts = {
        part: {key: value for key, value in sheet[part].items() if value is not None}
        for part in ("attacker", "victim")
    }
    parts["victim"]["hp"] = 1
    implied = call(op="review", scenario=CLUB | parts)["implied"]
    for path in sheet["from_tables"]:
        part, key = path.split(".")
        assert implied[path] == sheet[part][key]
    assert ("attacker.backstab_multiplier" in sheet["from_tables"]) == ("thief_level" in parts["attacker"])


def test_a_form_with_thousands_of_keys_is_not_compared():
    error = call(op="differences", ours={}, theirs={f"values.a.{n}": "1" for n in range(3_000)})["error"]
    assert (error["field"], error["code"]) == ("theirs", "too_many_values")
