"""What the module reads from its manifest before an engine has started."""

import pytest

from mugging.foundry.manifest import manifest_flags
from tests.support.encounters import Ambush


def test_the_settings_start_as_the_core_would_play_without_them():
    flags, scenario = manifest_flags(), Ambush("ars").read()["scenario"]
    assert flags["ruleset"] == scenario["ruleset"] == flags["rulesets"][0]
    assert flags["multiplier_bonus"] == scenario["options"]["multiplier_bonus"]


def test_the_core_accepts_every_choice_that_the_settings_offer():
    flags, ambush = manifest_flags(), Ambush("ars", given={"victim.helmet": True})
    assert {ambush.read(zero_hp=each)["zero_hp"] for each in flags["zero_hp"]} == {
        "dead",
        "deaths_door",
        "con_check",
        "spare",
    }
    assert ambush.read(waive=flags["waivable"])["ready"]


@pytest.mark.parametrize(("system", "seconds", "sleep"), [("ose", 10, "sleep"), ("dnd5e", 6, "sleeping")])
def test_the_module_knows_each_systems_round_and_what_stops_a_thief(system, seconds, sleep):
    wants = manifest_flags()["systems"][system]
    assert wants["round_seconds"] == seconds
    assert {sleep, "unconscious", "dead"} <= set(wants["disabling_statuses"])


@pytest.mark.parametrize("system", ["swords-wizardry", "basicfantasyrpg"])
def test_the_module_knows_where_a_system_rolls_hit_points_without_storing_them(system):
    assert Ambush(system).world.hp_path in manifest_flags()["systems"][system]["rolled_in_memory"]


def test_the_module_knows_which_of_a_systems_settings_to_send():
    assert {"systemVariant", "optionNegativeHP"} <= set(manifest_flags()["systems"]["ars"]["setting_keys"])
