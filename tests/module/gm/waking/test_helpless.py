"""Searching and tying someone whom no blow has felled: a sleeping merchant, or a captain who surrenders."""

import pytest

from tests.support.party import ROUND, told
from tests.support.robbing import Marks
from tests.support.writes import nth_write

TIED = "Merchant is tied up."


@pytest.fixture
def marks(gather):
    return Marks(gather("assistant"))


def ask_to_tie(marks):
    party = marks.party
    party.player.press("tie", party.thief, marks.merchant)


def tie_requests(party):
    return party.gm.view("prompt")["ties"]


@pytest.mark.parametrize("status", ["sleep", "paralysis"])
def test_a_sleeper_is_robbed_and_tied_with_no_blow_and_the_search_goes_on_when_he_wakes_bound(marks, status):
    party = marks.party
    sleep = party.add_status(marks.merchant, status)
    marks.world.settle()
    marks.ask("coins")
    marks.approve()
    ask_to_tie(marks)
    party.gm.press("approveTie")
    assert [row["stateLabel"] for row in party.sleepers] == ["Out, tied up"]
    marks.world.delete(sleep)
    marks.world.settle()
    party.player.press("take", party.thief, marks.merchant, "Ring")
    assert (marks.wealth(marks.merchant)["gp"], marks.wealth(party.thief)["Ring"]) == (0, 1)
    assert (party.state(marks.merchant), party.cards) == ((20, "restrain"), [])


def test_a_search_ends_when_the_sleeper_wakes_and_does_not_return_with_his_next_sleep(marks):
    party = marks.party
    sleep = party.add_status(marks.merchant, "sleep")
    marks.world.settle()
    marks.ask("coins")
    marks.approve()
    marks.world.delete(sleep)
    party.add_status(marks.merchant, "sleep")
    marks.world.settle()
    marks.ask("everything")
    assert (len(party.requests), marks.wealth(marks.merchant)["Ring"]) == (1, 1)


def test_a_captain_who_surrenders_is_searched_only_while_he_is_tied(marks):
    party = marks.party
    assert marks.ask("coins") is None
    assert told(party.player)[0].startswith("Only someone who is helpless")
    party.gm.press("tie", marks.merchant)
    marks.ask("coins")
    marks.approve()
    assert party.announcements == [TIED, "Shadow robs Merchant of 12 gp and 30 sp."]
    party.gm.press("untie")
    party.gm.press("tie", marks.merchant)
    marks.ask("everything")
    assert (len(party.requests), party.announcements[2:]) == (1, [TIED])


def test_a_player_must_ask_even_with_routine_approval_and_only_that_namesake_is_tied(marks):
    party = marks.party
    party.make_routine()
    for _ in range(2):
        ask_to_tie(marks)
    [request] = tie_requests(party)
    assert (request["why"], request["possible"]) == (["The victim is awake, and may resist."], True)
    party.gm.press("approveTie")
    assert [party.state(each) for each in (marks.merchant, marks.other_merchant)] == [(20, "restrain"), (20,)]
    ask_to_tie(marks)
    assert (told(party.player)[-1], tie_requests(party)) == ("Merchant is already tied up.", [])


def test_the_gms_own_tying_answers_the_request_that_waits(marks):
    ask_to_tie(marks)
    marks.party.gm.press("tie", marks.merchant)
    assert (tie_requests(marks.party), marks.party.announcements) == ([], [TIED])


def test_two_gms_who_click_at_once_tie_once(marks):
    party = marks.party
    for tab in (party.gm, party.assistant):
        tab.hold()
        tab.press("tie", marks.merchant)
    for tab in (party.gm, party.assistant):
        tab.release()
    marks.world.settle()
    assert (party.state(marks.merchant), party.announcements) == ((20, "restrain"), [TIED])


@pytest.mark.parametrize("write", [1, 2, 3])
def test_an_approval_that_a_reload_cuts_short_is_finished_by_approving_again(marks, write):
    party = marks.party
    ask_to_tie(marks)
    party.gm.cut_off(nth_write(write), applied=False)
    party.gm.press("approveTie")
    party.gm.reload()
    marks.world.settle()
    party.gm.press("approveTie")
    assert (party.state(marks.merchant), party.announcements) == ((20, "restrain"), [TIED])
    assert tie_requests(party) == []


def test_such_bonds_are_listed_after_a_reload_and_a_copy_is_untied_by_itself(marks):
    party = marks.party
    party.gm.press("tie", marks.merchant)
    copy = marks.world.copy_token(marks.merchant, marks.world.scene)
    party.advance(100 * ROUND)
    party.gm.reload()
    marks.world.settle()
    assert [row["stateLabel"] for row in party.sleepers] == ["Awake, tied up"] * 2
    party.gm.press("untie")
    assert [party.state(each) for each in (marks.merchant, copy)] == [(20,), (20, "restrain")]


def test_undoing_a_later_blow_leaves_the_bonds(marks):
    party = marks.party
    party.gm.press("tie", party.guard)
    party.mug((1, 6, 7))
    assert party.state() == (18, "restrain", "unconscious")
    party.undo()
    assert party.state() == (20, "restrain")


def test_a_monster_with_no_hit_points_on_its_sheet_is_not_taken_for_dead(gather):
    party = gather(system="ose")
    party.world.update(party.guard_actor, {"system.hp.value": 0, "system.hp.max": 0})
    party.world.settle()
    party.gm.press("tie", party.guard)
    assert [row["stateLabel"] for row in party.sleepers] == ["Awake, tied up"]


def test_players_do_not_hear_of_a_hidden_captive(marks):
    party = marks.party
    marks.world.update(marks.merchant, {"hidden": True})
    marks.world.settle()
    party.gm.press("tie", marks.merchant)
    assert (party.state(marks.merchant), party.read_by(party.alice)) == ((20, "restrain"), [])


def test_the_player_who_asked_is_told_even_if_results_go_to_the_gm_alone(marks):
    party = marks.party
    marks.world.set_setting("mugging.audience", "gm")
    ask_to_tie(marks)
    party.gm.press("approveTie")
    assert (party.read_by(party.alice), party.read_by(party.bram)) == ([TIED], [])
