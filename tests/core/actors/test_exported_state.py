"""What an export says besides its numbers: effects in each Foundry version's form, bonds and corrections."""

import json

import pytest

from mugging.actors.active_effects import applied
from tests.support.actors import WORLDS, item, ose_weapon
from tests.support.encounters import Ambush, document
from tests.support.scenarios import call

STRENGTH = "system.abilities.str.value"


def export(system="dnd5e", **parts):
    """The system's thief, who has a Strength of 16."""
    data = document(WORLDS[system].thief(), live=False) | parts
    return call(op="export", text=json.dumps(data), system=system)


def stronger(by, **more):
    return {"changes": [{"key": STRENGTH, "mode": 2, "value": str(by)}], **more}


def belt(*effects):
    return item("Belt", "equipment", equipped=True) | {"effects": list(effects)}


def test_an_export_gives_its_name_whether_it_is_a_character_and_the_source_of_a_thiefs_fact():
    reply = export(name="Alice")
    assert (reply["name"], reply["is_character"], reply["sources"]["attacker.strength"]) == (
        "Alice",
        True,
        "read",
    )


def test_an_effect_as_foundry_14_stores_it_counts():
    effect = {"system": {"changes": [{"key": STRENGTH, "type": "add", "value": 2}]}}
    assert export(effects=[effect])["attacker"]["strength"] == 18


def test_an_items_effect_counts_even_after_one_that_does_not_reach_its_wearer():
    assert export(items=[belt(stronger(1), stronger(2, transfer=True))])["attacker"]["strength"] == 18


def test_effects_from_before_foundry_11_are_told_from_their_copies_by_their_labels():
    worn = belt(stronger(1, label="Might", transfer=True), stronger(2, label="Vigour", transfer=True))
    copy = stronger(1, label="Might", origin=f"Actor.a.Item.{worn['_id']}")
    assert export(items=[worn], effects=[copy])["attacker"]["strength"] == 19


@pytest.mark.parametrize(
    ("stored", "change", "result"),
    [
        (4, {"mode": "unheard of", "value": "3"}, 4),
        ("", {"mode": 2, "value": "3"}, 3),
        ("12", {"mode": 5, "value": "@prof"}, "12"),
        (["a"], {"mode": 4, "value": "b"}, ["a"]),
    ],
)
def test_a_change_adds_to_a_blank_and_does_nothing_where_it_makes_no_sense(stored, change, result):
    assert applied({"key": stored}, [{"key": "key", **change}]) == {"key": result}


def test_a_change_with_no_priority_takes_its_turn_at_ten_times_its_mode():
    double = {"key": "key", "mode": 1, "value": "2", "priority": 21}
    assert applied({"key": 1}, [double, {"key": "key", "mode": 2, "value": "3"}]) == {"key": 8}


def test_a_captive_in_an_export_is_helpless_and_cannot_mug():
    reply = export("ose", effects=[{"flags": {"mugging": {"bonds": {"version": 1}}}}])
    assert (reply["victim"]["helpless"], reply["attacker"]["down"]) == (True, True)


def test_a_sleeper_in_an_export_who_is_also_knocked_out_is_already_down():
    effects = [{"statuses": ["sleeping", "unconscious"]}, {"statuses": ["unconscious"]}]
    assert export(effects=effects)["victim"]["unconscious"] is True


def test_a_correction_in_an_export_counts_only_while_its_evidence_stands():
    ambush = Ambush("ose")
    ambush.guard["items"] = [item("Helm of Telepathy", "item")]
    answer = {"name": "helmet", "value": False, "evidence": ambush.facts()["victim.helmet"]["evidence"]}
    flags = {"mugging": {"facts": {"version": 1, "values": [answer]}}}

    def has_helmet(name):
        data = ambush.guard | {"flags": flags, "items": [item(name, "item")]}
        return call(op="export", text=json.dumps(data))["victim"]["helmet"]

    assert (has_helmet("Helm of Telepathy"), has_helmet("Great Helm")) == (False, True)


def test_corrections_from_a_later_version_are_named_as_the_field_at_fault():
    assert export(flags={"mugging": {"facts": {"version": 2}}})["error"]["field"] == "flags.mugging.facts"


def test_in_a_system_with_no_adapter_the_bar_gives_the_maximum():
    data = {"type": "NPC", "system": {"hp": {"value": 4, "max": 6}}}
    reply = call(op="export", text=json.dumps(data), system="other")
    assert reply["hit_points"] == {"hp": 4, "temp_hp": 0, "max_hp": 6}


@pytest.mark.parametrize(
    ("weapons", "fittest"),
    [
        ([("Sap", "1d2+@mod"), ("Club", "1d4")], "Club"),
        ([("Long bow", "1d6"), ("Club", "1d4+@mod")], "Club"),
    ],
)
def test_a_weapon_whose_damage_is_unreadable_is_fittest_only_if_no_other_can_knock_out(weapons, fittest):
    reply = export("ose", items=[ose_weapon(*each) for each in weapons])
    assert reply["weapons"][reply["fittest_weapon"]]["name"] == fittest


@pytest.mark.parametrize(("is_equipped", "strength"), [(True, 18), (False, 16)])
def test_a_hyperborean_character_has_the_effects_only_of_what_is_equipped(is_equipped, strength):
    change = {"key": "system.attributes.str.value", "mode": 2, "value": "2"}
    girdle = item("Girdle", "item", equipped=is_equipped) | {
        "effects": [{"transfer": True, "changes": [change]}]
    }
    assert export("hyp3e", items=[girdle])["attacker"]["strength"] == strength


def test_an_effect_does_not_make_up_a_score_that_the_export_lacks():
    data = document(WORLDS["dnd5e"].thief(), live=False) | {"effects": [stronger(2)]}
    del data["system"]["abilities"]["str"]
    assert call(op="export", text=json.dumps(data), system="dnd5e")["attacker"]["strength"] is None


def test_a_blunt_weapon_is_fitter_than_a_hilt():
    reply = export("ose", items=[item(name, "weapon", damage="1d4") for name in ("Dagger", "Club")])
    assert ([each["kind"] for each in reply["weapons"]], reply["fittest_weapon"]) == (["hilt", "blunt"], 1)


@pytest.mark.parametrize("system", [{"resources": {"hp": {"value": 4}}}, {"hitPoints": {"value": 4}}])
def test_hit_points_are_also_found_among_resources_and_under_their_long_name(system):
    text = json.dumps({"type": "NPC", "system": system})
    assert call(op="export", text=text, system="other")["victim"]["hp"] == 4


def test_effects_that_multiply_without_end_stop_at_a_number_that_can_still_be_printed():
    changes = [{"key": "key", "mode": 1, "value": "1000"}] * 2000
    assert applied({"key": 1}, changes) == {"key": 10**12}
