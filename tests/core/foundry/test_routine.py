"""Which ties, searches and takedowns need no GM, and what a roll to Move Silently counts for."""

import pytest

from tests.support.encounters import Ambush


def ambush(*statuses, chance=None):
    made = Ambush("ars")
    made.guard |= {"remembered": {"helmet": False}, "statuses": list(statuses)}
    made.thief["remembered"] = {"move_silently": chance} if chance else {}
    return made


def why(reply):
    codes = [each["code"] for each in reply["not_routine"]]
    assert reply["routine"] == (not codes)
    return codes


def may(made, action, **more):
    return made.send("may", action=action, **{"attacker": made.sheet(made.thief)} | more)


@pytest.mark.parametrize("asked", [{"action": "tie"}, {"action": "rob", "finds": "precedent"}])
@pytest.mark.parametrize(
    ("doubt", "codes"),
    [
        ({}, []),
        ({"alertness": "alert"}, ["alert"]),
        ({"distance": 3}, ["too_far"]),
        ({"distance": 3, "players_character": True, "approved": True}, ["too_far", "players_character"]),
        ({"denied": True}, ["denied"]),
        ({"gm_was_absent": True}, ["absent"]),
        ({"attacker": None}, ["absent"]),
    ],
)
def test_tying_or_searching_someone_who_is_out_is_routine_unless_the_gm_must_see_it(asked, doubt, codes):
    assert why(may(ambush("unconscious"), **asked | doubt)) == codes


@pytest.mark.parametrize("finds", [None, "new"])
def test_a_search_with_no_precedent_is_not_routine(finds):
    assert why(may(ambush("unconscious"), "rob", finds=finds)) == ["new_finds"]


@pytest.mark.parametrize("statuses", [(), ("held",)])
def test_tying_someone_who_is_awake_is_not_routine(statuses):
    assert why(may(ambush(*statuses), "tie")) == ["awake"]


@pytest.mark.parametrize(("action", "status"), [("tie", "dead"), ("rob", "prone"), ("strike", "prone")])
def test_may_calls_neither_a_blow_routine_nor_what_is_barred(action, status):
    assert not may(ambush(status), action, finds="precedent")["routine"]


@pytest.mark.parametrize(("finds", "codes"), [("new", ["new_finds"]), ("precedent", []), ("own", [])])
def test_a_takedown_is_routine_only_if_its_search_is(finds, codes):
    assert why(ambush().read(alertness="unaware", finds=finds)) == codes


@pytest.mark.parametrize("must_sneak", [False, True])
@pytest.mark.parametrize(
    ("doubt", "codes"),
    [({}, []), ({"alertness": "alert"}, ["alert"]), ({"players_character": True}, ["players_character"])],
)
def test_a_helpless_victim_needs_no_mark_and_no_roll(must_sneak, doubt, codes):
    prompt = ambush("sleep", chance=50).read(must_sneak=must_sneak, **doubt)
    assert (why(prompt), prompt["sneak_due"]) == (codes, False)


@pytest.mark.parametrize(
    ("request_", "codes", "is_due"),
    [
        ({}, ["unrolled"], True),
        ({"alertness": "unaware"}, ["unrolled"], True),
        ({"heard": False}, [], False),
        ({"heard": False, "alertness": "alert"}, ["alert", "broken"], False),
        ({"heard": False, "in_tracker": True}, ["broken"], False),
        ({"heard": False, "must_sneak": False}, ["unmarked"], False),
        ({"heard": True, "alertness": "unaware"}, ["heard"], False),
        ({"alertness": "alert"}, ["alert", "broken"], False),
        ({"distance": 2}, ["too_far", "unrolled"], False),
        ({"denied": True}, ["denied", "unrolled"], False),
        ({"players_character": True}, ["players_character", "unrolled"], False),
        ({"gm_was_absent": True}, ["absent", "unrolled"], False),
    ],
)
def test_move_silently_is_rolled_once_and_a_success_stands_in_for_the_unaware_mark(request_, codes, is_due):
    prompt = ambush(chance=50).read(**{"must_sneak": True} | request_)
    assert (why(prompt), prompt["sneak_due"]) == (codes, is_due)


def test_an_unknown_chance_asks_the_gm():
    prompt = ambush().read(must_sneak=True, alertness="unaware")
    assert (why(prompt), prompt["sneak_due"]) == (["no_chance"], False)


@pytest.mark.parametrize("who", ["thief", "guard"])
def test_nothing_is_rolled_when_either_is_down(who):
    made = ambush(chance=50)
    getattr(made, who)["statuses"] = ["unconscious"]
    assert not made.read(must_sneak=True)["sneak_due"]


def test_after_a_success_the_prompt_no_longer_guesses_that_the_victim_is_unaware():
    aware = ambush(chance=50).facts(must_sneak=True, heard=False)["victim.aware"]
    assert (aware["value"], aware["source"], aware["note"]) == (False, "derived", "unheard")
