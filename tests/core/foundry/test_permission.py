"""Who may strike, rob or tie whom, and when that needs the GM."""

import pytest

from tests.support.actors import UNKNOWN, WORLDS
from tests.support.encounters import FLAGS, Ambush, put

ACTIONS = ["strike", "rob", "tie"]


def felled(system="ars", status="unconscious"):
    ambush = Ambush(system)
    ambush.guard["statuses"] = [status]
    return ambush


def may(ambush, action, **more):
    reply = ambush.send("may", action=action, **{"attacker": ambush.sheet(ambush.thief)} | more)
    return reply["barred_by"], reply["needs_gm"]


@pytest.mark.parametrize("system", WORLDS)
@pytest.mark.parametrize("action", ACTIONS)
def test_a_thief_at_no_hit_points_can_do_nothing_although_no_status_says_so(system, action):
    ambush = felled(system)
    assert may(ambush, action) == ([], [])
    put(ambush.thief, ambush.world.hp_path, 0)
    assert may(ambush, action) == (["thief_down"], [])


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("state", [{"statuses": ["unconscious"]}, {"statuses": ["sleep"]}, {"tied_up": True}])
def test_a_helpless_thief_can_do_nothing(action, state):
    ambush = felled()
    ambush.thief |= state
    assert may(ambush, action) == (["thief_down"], [])


def test_a_thief_whom_the_rules_keep_standing_below_0_can_rob_just_as_they_can_strike():
    ambush = felled("ose")
    put(ambush.thief, ambush.world.hp_path, -3)
    assert may(ambush, "rob") == (["thief_down"], [])
    assert may(ambush, "rob", zero_hp="con_check") == ([], [])


@pytest.mark.parametrize(
    ("status", "rob", "tie"),
    [
        ("unconscious", [], []),
        ("dying", [], []),
        ("dead", [], ["dead"]),
        ("prone", ["not_helpless"], []),
        ("sleep", [], []),
        ("paralysis", [], []),
    ],
)
def test_the_helpless_can_be_robbed_and_anyone_living_tied(status, rob, tie):
    ambush = felled(status=status)
    assert (may(ambush, "rob")[0], may(ambush, "tie", attacker=None)[0]) == (rob, tie)


@pytest.mark.parametrize("system", WORLDS)
def test_the_module_offers_a_search_for_just_the_statuses_with_which_the_core_allows_one(system):
    wants = FLAGS["systems"].get(system, FLAGS["any_system"])
    statuses = {*wants["disabling_statuses"], *wants["bonds"]["ids"], "prone"}
    allowed = {status for status in statuses if not may(felled(system, status), "rob")[0]}
    assert allowed == set(wants["helpless_statuses"]) > {"unconscious", "dying", "dead"}


@pytest.mark.parametrize(("status", "action"), [("prone", "tie"), ("held", "tie"), ("held", "rob")])
def test_the_gm_is_asked_about_someone_who_is_awake_or_may_only_be_wrestled(status, action):
    ambush = felled("adnd2e", status)
    assert may(ambush, action) == ([], ["awake"])
    assert may(ambush, action, approved=True) == may(felled("adnd2e", "sleeping"), action) == ([], [])


def test_a_captive_who_is_awake_can_be_robbed():
    ambush = Ambush("ars")
    ambush.guard["tied_up"] = True
    assert may(ambush, "rob") == ([], [])


def test_a_sleeper_who_was_wounded_to_death_cannot_be_tied_but_one_whom_the_blow_left_at_0_can():
    ambush = felled()
    ambush.hp = 0
    assert [may(ambush, "tie", hp_after=left_at)[0] for left_at in (10, 0)] == [["dead"], []]


@pytest.mark.parametrize(("action", "reach"), [("strike", 2), ("rob", 3), ("tie", 3)])
def test_from_too_far_away_the_gm_is_asked(action, reach):
    distances = [None, 0, reach - 0.01, reach, 27, "elsewhere"]
    assert [may(felled(), action, distance=each)[1] for each in distances] == [[]] * 3 + [["too_far"]] * 3


def test_the_thief_whom_the_gm_approved_may_take_from_anywhere_and_anyone_until_denied():
    doubts = {"distance": "elsewhere", "players_character": True}
    assert may(felled(), "rob", **doubts)[1] == ["too_far", "players_character"]
    assert may(felled(), "rob", **doubts, approved=True)[1] == []
    assert may(felled(), "rob", **doubts, approved=True, denied=True)[1] == ["denied"]


@pytest.mark.parametrize(
    ("doubt", "reasons"),
    [
        ({"distance": 1}, []),
        ({"distance": 27}, ["too_far"]),
        ({"players_character": True}, ["players_character"]),
        ({"denied": True}, ["denied"]),
    ],
)
def test_a_blow_that_needs_the_gm_is_not_routine_but_can_be_approved(doubt, reasons):
    ambush = Ambush("ars", alertness="unaware")
    ambush.guard["remembered"] = {"helmet": False}
    prompt = ambush.read(**doubt)
    assert [each["code"] for each in prompt["not_routine"]] == reasons
    assert (prompt["routine"], prompt["ready"]) == (not reasons, True)


@pytest.mark.parametrize(("system", "sleep"), [("ars", "sleep"), ("dnd5e", "paralyzed"), (UNKNOWN, "asleep")])
def test_a_spell_keeps_a_victim_out_but_bonds_and_a_wrestling_hold_do_not(system, sleep):
    wants = FLAGS["systems"].get(system, FLAGS["any_system"])
    assert {sleep, "unconscious", "petrified"} <= set(wants["out_statuses"])
    assert {"held", *wants["bonds"]["ids"]}.isdisjoint(wants["out_statuses"])
