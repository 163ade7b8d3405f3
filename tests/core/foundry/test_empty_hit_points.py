"""A victim whose sheet has no hit points, or no real ones."""

import pytest

from mugging.actors.hit_points import from_form
from tests.support.encounters import Ambush, change


def test_a_refused_blow_does_not_store_the_hit_points_that_the_gm_typed():
    ambush = Ambush("ars", hp=0, given={"victim.hp": 8, "victim.helmet": True})
    outcome, writes = ambush.strike({})
    assert (outcome["result"], writes["updates"]) == ("ineligible", [])


@pytest.mark.parametrize(
    "changes", [[], [{"effect": "aid", "key": "system.attributes.hp.temp", "value": "5"}]]
)
def test_a_monster_whose_hit_dice_are_rolled_by_the_blow_takes_all_its_damage(changes):
    ambush = Ambush("adnd2e", hp=0)
    change(ambush.guard, {"attributes.hp.temp": 5})
    ambush.guard["changes"] = changes
    outcome, writes = ambush.strike({"hit_dice": 8, "damage": 1})
    assert outcome["damage"] > 0
    assert (ambush.hp, writes["taken"]["temp"], writes["from_effects"]) == (8 - outcome["damage"], 0, [])


@pytest.mark.parametrize(("typed", "real", "temp"), [(4, 1, 3), (3, 3, 0)])
def test_a_form_lowered_to_its_temporary_hit_points_keeps_them_as_real_ones(typed, real, temp):
    points = from_form({"hp": typed, "temp_hp": 3, "max_hp": None}, 1)
    assert (points.on_sheet, points.temp) == (real, temp)


def test_undo_leaves_a_sheet_empty_if_its_hit_points_have_since_been_erased():
    ambush = Ambush("ars")
    writes = ambush.strike({})[1]
    ambush.hp = None
    assert (writes["taken"]["hp"] > 0, ambush.send("undo", taken=writes["taken"])["updates"]) == (True, [])
