"""The `strike`, `undo` and `wake` operations."""

import pytest

from tests.support.actors import UNKNOWN, WORLDS
from tests.support.encounters import Ambush, change, get, put

TEMP = {
    "ars": "system.attributes.hp.temp.hp.value",
    "hyp3e": "system.hp.tempHp",
    "adnd2e": "system.attributes.hp.temp",
    "dnd5e": "system.attributes.hp.temp",
}
STAYS_UP = {"shock": 1, "paralysis": 20, "constitution": 1}
GOES_DOWN = {"shock": 100, "paralysis": 1}


def blow(ambush, damage, rolls=GOES_DOWN, **more):
    """Deal exactly `damage` under Noah's rules."""
    exact = {"weapon.damage": damage, "attacker.strength_damage": 0, **more.pop("given", {})}
    return ambush.strike(rolls, ruleset="noah", given=exact, **more)


def statuses(writes):
    return [mark["ids"][0] for mark in writes["marks"]]


@pytest.mark.parametrize("system", WORLDS)
def test_a_knockout_takes_the_damage_and_leaves_the_victim_unconscious_until_they_wake(system):
    ambush = Ambush(system)
    outcome, writes = blow(ambush, 3)
    assert (outcome["result"], outcome["rounds"], ambush.hp) == ("knocked_out", 7, 9)
    assert (writes["hp_before"], writes["hp_after"], writes["taken"]) == (12, 9, {"hp": 3, "temp": 0})
    assert [mark["ids"] for mark in writes["marks"] if mark["ends_on_waking"]] == [["unconscious"]]


@pytest.mark.parametrize("system", ["dnd5e", "hyp3e"])
def test_prone_is_our_own_status_and_outlasts_the_knockout(system):
    marks = blow(Ambush(system), 3)[1]["marks"]
    assert [(mark["ids"], mark["ends_on_waking"]) for mark in marks] == [
        (["prone"], False),
        (["unconscious"], True),
    ]


@pytest.mark.parametrize("system", WORLDS)
def test_a_miss_writes_nothing(system):
    writes = Ambush(system).strike({"attack": 1})[1]
    assert (writes["updates"], writes["marks"]) == ([], [])


def test_a_broken_condition_writes_nothing_until_it_is_waived():
    ambush = Ambush("ars", given={"victim.helmet": True})
    outcome, writes = ambush.strike({})
    assert (outcome["result"], writes["updates"], writes["marks"]) == ("ineligible", [], [])
    assert ambush.strike({}, waive=["helmet"])[0]["result"] == "knocked_out"


@pytest.mark.parametrize(("damage", "left"), [(3, (1, 12)), (6, (0, 10))])
@pytest.mark.parametrize("system", TEMP)
def test_temporary_hit_points_go_first_and_come_back_on_undo(system, damage, left):
    ambush = Ambush(system)
    put(ambush.guard, TEMP[system], 4)
    prompt = ambush.read()
    assert (prompt["scenario"]["victim"]["hp"], prompt["notices"][0]["values"]) == (16, {"temp": 4})
    writes = blow(ambush, damage)[1]
    assert (get(ambush.guard, TEMP[system]), ambush.hp) == left
    ambush.store(ambush.send("undo", taken=writes["taken"]))
    assert (get(ambush.guard, TEMP[system]), ambush.hp) == (4, 12)


def test_old_ars_temporary_hit_points_are_left_alone_as_that_version_leaves_them():
    ambush = Ambush("ars")
    change(ambush.guard, {"attributes.hp.temp": 5})
    assert blow(ambush, 3)[1]["updates"] == [{"path": "system.attributes.hp.value", "value": 9}]


@pytest.mark.parametrize(
    ("system", "who", "below", "result", "stored", "marks"),
    [
        ("ars", "guard", 2, "dead", 0, ["dead"]),
        ("ars", "character", 2, "dying", -2, ["unconscious", "dying"]),
        ("ars", "character", 14, "dead", -10, ["dead"]),
        ("ose", "guard", 0, "dead", 0, ["dead"]),
        ("ose", "character", 2, "dead", 0, ["dead"]),
        ("hyp3e", "guard", 2, "dying", -2, ["prone", "unconscious"]),
        ("hyp3e", "guard", 5, "dead", -3, ["dead"]),
        ("hyp3e", "character", 3, "dying", -3, ["prone", "unconscious"]),
        ("hyp3e", "character", 4, "dying", -4, ["prone", "unconscious", "bleeding"]),
        ("hyp3e", "character", 12, "dead", -10, ["dead"]),
        ("basicfantasyrpg", "guard", 2, "dead", -2, ["dead"]),
        ("swords-wizardry", "guard", 2, "dying", -2, ["unconscious"]),
        ("adnd2e", "guard", 2, "dying", -2, ["unconscious"]),
        ("adnd2e", "character", 14, "dead", -14, ["dead"]),
        ("dnd5e", "guard", 2, "dead", 0, ["dead"]),
        ("dnd5e", "character", 19, "dying", 0, ["prone", "unconscious"]),
        ("dnd5e", "character", 20, "dead", 0, ["dead"]),
        (UNKNOWN, "guard", 2, "dying", 0, ["unconscious"]),
    ],
)
def test_a_blow_past_zero_ends_as_the_system_would_end_it(system, who, below, result, stored, marks):
    ambush = Ambush(system) if who == "guard" else Ambush(system).mug_the_thief()
    strength = {"attacker.strength_damage": ambush.hp + below - 1}
    outcome, writes = ambush.strike({"damage": 1}, given=strength, zero_hp="game_system")
    assert (outcome["result"], ambush.hp, statuses(writes)) == (result, stored, marks)


def test_a_hyperborean_monster_dies_at_zero():
    ambush = Ambush("hyp3e")
    change(ambush.guard, {"npcType": "monster"})
    assert (blow(ambush, 14)[0]["result"], ambush.hp) == ("dead", 0)


def test_the_ars_option_for_negative_hit_points_lowers_a_characters_floor():
    ambush = Ambush("ars").mug_the_thief()
    change(ambush.guard, {"attributes.hp.min": 0})
    assert ambush.read(ruleset="noah")["zero_hp"] == "dead"
    ambush.settings["optionNegativeHP"] = True
    assert (blow(ambush, 26, STAYS_UP)[0]["result"], ambush.hp) == ("standing", -6)


@pytest.mark.parametrize(("rolls", "result"), [(GOES_DOWN, "knocked_out"), (STAYS_UP, "standing")])
@pytest.mark.parametrize("system", ["ars", "ose", "dnd5e", UNKNOWN])
def test_a_survivor_is_never_stored_at_a_zero_that_means_death(system, rolls, result):
    ambush = Ambush(system)
    outcome, writes = blow(ambush, 14, rolls, zero_hp="con_check")
    assert (outcome["result"], ambush.hp, writes["taken"]["hp"]) == (result, 1, 11)


@pytest.mark.parametrize("system", WORLDS)
def test_a_spared_victim_is_left_at_one(system):
    ambush = Ambush(system)
    assert (blow(ambush, 30, zero_hp="spare")[0]["result"], ambush.hp) == ("knocked_out", 1)


@pytest.mark.parametrize("empty", [None, 0])
@pytest.mark.parametrize("system", WORLDS)
def test_hit_points_given_to_an_empty_monster_are_stored_with_their_maximum(system, empty):
    ambush = Ambush(system, hp=empty)
    writes = blow(ambush, 3, given={"victim.hp": 8})[1]
    points = get(ambush.guard, ambush.world.hp_path.removesuffix(".value"))
    assert (points["value"], points["max"]) == (5, 8)
    ambush.store(ambush.send("undo", taken=writes["taken"]))
    assert ambush.hp == 8


def test_earlier_rolls_are_kept_as_far_as_they_fit_the_victim_as_they_are_now():
    ambush = Ambush("ars", hp=30)
    rolls = [{"name": "attack", "dice": "1d20", "total": 15}, {"name": "damage", "dice": "1d3", "total": 2}]
    assert ambush.send("strike", rolls=rolls)["need"]["name"] == "check"
    ambush.hp = 3
    assert ambush.send("strike", rolls=rolls, zero_hp="dead")["outcome"]["result"] == "dead"
    assert ambush.send("strike", rolls=rolls, ruleset="noah")["need"]["dice"] == "1d6"


@pytest.mark.parametrize(("since", "after_undo"), [(7, 12), (2, 7), (10, 12), (15, 15)])
@pytest.mark.parametrize("system", WORLDS)
def test_undo_gives_back_what_was_taken_and_keeps_later_wounds_and_healing(system, since, after_undo):
    ambush = Ambush(system)
    writes = blow(ambush, 5)[1]
    ambush.hp = since
    ambush.store(ambush.send("undo", taken=writes["taken"]))
    assert ambush.hp == after_undo


def test_undo_gives_back_only_what_the_floor_let_the_blow_take():
    ambush = Ambush("ose")
    ambush.hp = 4
    ambush.store(ambush.send("undo", taken=blow(ambush, 9)[1]["taken"]))
    assert ambush.hp == 4


@pytest.mark.parametrize(
    ("hp_after", "hp_now", "status", "wakes"),
    [
        (9, 9, "unconscious", True),
        (9, 2, "unconscious", True),
        (-9, -9, "unconscious", True),
        (9, 0, "unconscious", False),
        (-6, -7, "unconscious", False),
        (9, 9, "dead", False),
        (9, 9, "dying", False),
    ],
)
def test_a_victim_wakes_unless_they_have_since_died_or_are_dying(hp_after, hp_now, status, wakes):
    ambush = Ambush("adnd2e")
    ambush.hp, ambush.guard["statuses"] = hp_now, [status]
    assert ambush.send("wake", hp_after=hp_after)["wakes"] is wakes


@pytest.mark.parametrize(
    ("system", "result", "hp_now", "status", "condition"),
    [
        ("adnd2e", "knocked_out", 5, "unconscious", "out"),
        ("adnd2e", "knocked_out", 5, "dying", "dying"),
        ("adnd2e", "knocked_out", 5, "dead", "dead"),
        ("adnd2e", "knocked_out", -9, "unconscious", "dying"),
        ("adnd2e", "knocked_out", -10, "unconscious", "dead"),
        ("ose", "knocked_out", 0, "unconscious", "dead"),
        ("ose", "knocked_out", 0, "dying", "dying"),
        ("ose", "dying", 0, "unconscious", "dying"),
        ("adnd2e", "dying", -1, "unconscious", "dying"),
        ("adnd2e", "dying", -10, "unconscious", "dead"),
        ("adnd2e", "dying", 1, "dying", "out"),
    ],
)
def test_a_sleeper_is_out_dying_or_dead(system, result, hp_now, status, condition):
    ambush = Ambush(system)
    ambush.hp, ambush.guard["statuses"] = hp_now, [status]
    reply = ambush.send("wake", hp_after=-2 if result == "dying" else 9, result=result)
    assert (reply["condition"], reply["wakes"]) == (condition, condition == "out")


def test_hit_points_typed_over_the_sheets_are_not_stored_by_a_miss():
    writes = Ambush("ars", hp=20).strike({"attack": 1}, given={"victim.hp": 2})[1]
    assert (writes["updates"], writes["taken"]["hp"]) == ([], 0)


@pytest.mark.parametrize(("typed", "after"), [(9, 6), (30, 27)])
def test_a_wound_to_typed_hit_points_records_all_that_the_sheet_lost(typed, after):
    writes = blow(Ambush("ars", hp=20), 3, given={"victim.hp": typed})[1]
    assert (writes["hp_before"], writes["hp_after"], writes["taken"]["hp"]) == (20, after, 20 - after)


@pytest.mark.parametrize("system", WORLDS)
def test_kerrys_rules_leave_a_weak_guard_alive_in_every_system(system):
    ambush = Ambush(system, hp=2)
    outcome, writes = ambush.strike({"damage": 3})
    assert (outcome["result"], ambush.hp, statuses(writes)[-1]) == ("knocked_out", 1, "unconscious")


@pytest.mark.parametrize("zero_hp", ["con_check", "spare"])
def test_a_wound_is_written_even_where_it_leaves_the_typed_hit_points_as_they_were(zero_hp):
    ambush = Ambush("ose")
    outcome, writes = blow(ambush, 5, zero_hp=zero_hp, given={"victim.hp": 1})
    assert (outcome["result"], ambush.hp, writes["taken"]["hp"]) == ("knocked_out", 1, 11)


def with_temp_from_effects(system, stored, *changes):
    ambush = Ambush(system)
    ambush.guard["changes"] = [
        {"effect": f"spell{number}", "key": TEMP[system], "value": value}
        for number, value in enumerate(changes)
    ]
    put(ambush.guard, TEMP[system], stored + sum(int(value) for value in changes if value.isdigit()))
    return ambush


@pytest.mark.parametrize("system", TEMP)
def test_temporary_hit_points_from_an_effect_are_taken_from_that_effect(system):
    writes = blow(with_temp_from_effects(system, 0, "5"), 1)[1]
    assert writes["updates"] == []
    assert writes["from_effects"] == [{"effect": "spell0", "key": TEMP[system], "points": 1}]


def test_a_blow_spends_effects_and_then_the_temporary_hit_points_on_the_sheet():
    ambush = with_temp_from_effects("hyp3e", 3, "2", "1")
    writes = blow(ambush, 4)[1]
    assert [each["points"] for each in writes["from_effects"]] == [2, 1]
    assert (writes["updates"], writes["taken"]["temp"]) == ([{"path": TEMP["hyp3e"], "value": 2}], 1)


def test_two_changes_of_one_effect_count_together():
    ambush = with_temp_from_effects("hyp3e", 0, "3", "2")
    ambush.guard["changes"][1]["effect"] = "spell0"
    writes = blow(ambush, 4)[1]
    assert (writes["updates"], [each["points"] for each in writes["from_effects"]]) == ([], [4])


def test_temporary_hit_points_that_an_effect_sets_instead_of_adding_do_not_swallow_a_wound():
    ambush = with_temp_from_effects("hyp3e", 3, "5")
    ambush.guard["changes"][0]["adds"] = False
    assert blow(ambush, 3)[1]["updates"] == [{"path": "system.hp.value", "value": 9}]


def test_temporary_hit_points_from_a_formula_are_left_alone():
    writes = blow(with_temp_from_effects("hyp3e", 4, "1d6"), 3)[1]
    assert writes["updates"] == [{"path": "system.hp.value", "value": 9}]


def kill(ambush, damage):
    """Strike under Noah's rules, with death's door. Gives the request that would spare the victim."""
    rolls = [{"name": "attack", "dice": "1d20", "total": 20}]
    given = {"weapon.damage": damage, "attacker.strength_damage": 0}
    reply = ambush.send("strike", ruleset="noah", zero_hp="deaths_door", given=given, rolls=rolls)
    ambush.store(reply["writes"])
    return {"scenario": reply["if_spared"], "earlier": reply["writes"], "rolls": rolls}


@pytest.mark.parametrize("damage", [14, 30])
@pytest.mark.parametrize("system", WORLDS)
def test_sparing_instead_gives_what_sparing_beforehand_would_have(system, damage):
    ambush = Ambush(system)
    request = kill(ambush, damage)
    assert ambush.send("spare", **request)["need"]["name"] == "duration"
    request["rolls"].append({"name": "duration", "dice": "3d4", "total": 7})
    reply = ambush.send("spare", **request)
    assert (reply["outcome"], reply["writes"]) == blow(Ambush(system), damage, zero_hp="spare")


@pytest.mark.parametrize(("hp", "statuses"), [(-5, []), (4, []), (-2, ["dead"])])
def test_it_is_too_late_to_spare_a_victim_who_has_since_been_wounded_healed_or_killed(hp, statuses):
    ambush = Ambush("adnd2e")
    request = kill(ambush, 14)
    ambush.hp, ambush.guard["statuses"] = hp, statuses
    assert ambush.send("spare", **request)["error"]["code"] == "too_late_to_spare"


def test_one_who_was_below_zero_before_the_blow_cannot_be_spared():
    ambush = Ambush("adnd2e", ruleset="noah")
    ambush.hp = -2
    prompt = ambush.read()
    assert (prompt["ready"], prompt["lethal"] != "0", prompt["can_spare"]) == (True, True, False)
    rolls = [{"name": "attack", "dice": "1d20", "total": 20}]
    reply = ambush.send("strike", given={"weapon.damage": 9}, rolls=rolls)
    assert (reply["outcome"]["result"], "if_spared" in reply) == ("dead", False)
