"""How the prompt presents a fact, a warning or a mistake."""

import pytest

from tests.support.actors import CLUB, UNKNOWN, ars_class, item
from tests.support.encounters import Ambush, change
from tests.support.scenarios import call


@pytest.mark.parametrize(
    ("key", "control", "choices"),
    [
        ("victim.size", "size", list("TSMLHG")),
        ("victim.helmet", "checkbox", []),
        ("victim.hp", "text", []),
        ("situation_modifier", "text", []),
    ],
)
def test_each_fact_has_the_control_that_fits_it(key, control, choices):
    row = Ambush("ars").facts()[key]
    assert (row["control"], row["choices"]) == (control, choices)


@pytest.mark.parametrize(("weapon", "is_kept"), [(CLUB, True), (None, False)])
def test_only_an_improvised_weapon_has_nowhere_to_keep_a_correction(weapon, is_kept):
    facts = Ambush("ars").facts(weapon=weapon, improvised="club")
    assert (facts["weapon.kind"]["keepable"], facts["victim.size"]["keepable"]) == (is_kept, True)


def test_the_guesses_about_one_actor_can_be_remembered():
    ambush = Ambush("ose")
    world = {"system": "ose", "sheet": ambush.sheet(ambush.guard), "role": "victim"}
    rows = {row["key"]: row for row in call(op="guesses", **world)["facts"]}
    assert (rows["victim.helmet"]["keepable"], rows["victim.helmet"]["lasting"]) == (True, True)


@pytest.mark.parametrize(
    ("system", "typed", "value"),
    [("ars", "+2", 2), ("ars", None, 0), (UNKNOWN, "+2", "+2"), (UNKNOWN, None, "0")],
)
def test_the_modifier_is_shown_as_typed_until_nothing_is_missing_and_is_never_remembered(
    system, typed, value
):
    row = Ambush(system, given={"situation_modifier": typed} if typed else {}).facts()["situation_modifier"]
    source = "given" if typed else "read"
    assert (row["value"], row["source"], row["sheet"], row["keepable"]) == (value, source, 0, False)


def test_there_is_no_warning_of_death_while_a_fact_is_missing():
    prompt = Ambush(UNKNOWN, given={}).read()
    assert (prompt["odds"], prompt["lethal"]) == (None, "0")


def test_constitution_is_shown_only_where_the_rule_at_zero_checks_it():
    ambush = Ambush("ars", ruleset="thiefs_handbook")
    shown = ["victim.constitution" in ambush.facts(zero_hp=rule) for rule in ("dead", "con_check")]
    assert shown == [False, True]


def test_a_thac0_from_the_matrix_says_so_unless_it_is_a_guess_or_the_gms():
    def thac0():
        row = ambush.facts(given={"victim.armor_ac": -4})["attacker.thac0"]
        return row["source"], row["note"] == "matrix"

    ambush = Ambush("ars", live=False)
    ambush.settings["systemVariant"] = "0"
    assert thac0() == ("derived", True)
    ambush.thief["items"].append(ars_class("Fighter", 4))
    assert thac0() == ("assumed", False)
    ambush.thief["remembered"] = {"thac0": 3}
    assert (thac0(), ambush.values("attacker.thac0")) == (("remembered", False), (3,))


def test_a_weapon_that_cannot_knock_out_is_named():
    ambush = Ambush("ars")
    [obstacle] = ambush.read(given={"weapon.kind": "other"})["obstacles"]
    assert obstacle["causes"] == [ambush.club["name"]]


def test_temporary_hit_points_count_and_are_pointed_out_down_to_the_last_real_one():
    ambush = Ambush("dnd5e", hp=1)
    change(ambush.guard, {"attributes.hp.temp": 4})
    assert ambush.read()["notices"] == [{"code": "temp_hp", "values": {"temp": 4}}]


@pytest.mark.parametrize(
    ("zero_hp", "code"), [("game_system", "floor_without_con_check"), ("con_check", "floor_with_con_check")]
)
def test_the_gm_is_warned_of_a_floor_whichever_rule_at_zero_they_chose(zero_hp, code):
    assert Ambush("ose").read(ruleset="noah", zero_hp=zero_hp)["notices"] == [{"code": code, "values": {}}]


def test_a_mistyped_key_is_answered_with_the_one_that_was_meant():
    message = Ambush("ars").send("read", given={"victim.sise": "L"})["error"]["message"]
    assert ("victim.size" in message, "victim.helmet" in message) == (True, False)


def test_a_weapon_that_has_gone_is_the_field_at_fault():
    assert Ambush("ars", weapon="sold").send("read")["error"]["field"] == "weapon"


def test_being_down_is_changed_on_the_token_and_so_has_no_row():
    assert Ambush("ars").facts().keys().isdisjoint({"victim.unconscious", "attacker.down"})


def test_no_more_than_three_pieces_of_gear_are_blamed():
    ambush = Ambush("ose")
    ambush.guard["items"] = [item(f"{metal} Helm", "item") for metal in ("Brass", "Copper", "Iron", "Steel")]
    [obstacle] = ambush.read()["obstacles"]
    assert obstacle["causes"] == ["Brass Helm", "Copper Helm", "Iron Helm"]
