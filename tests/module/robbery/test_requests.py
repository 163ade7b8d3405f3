"""What becomes of a request to search or take, whatever window it came from."""

import pytest

from mugging.sheets.limits import MOST
from tests.support.goods import POUCH, named
from tests.support.party import told
from tests.support.robbing import Marks


@pytest.fixture
def marks(gather):
    return Marks(gather())


@pytest.mark.parametrize("status", ["unconscious", "dying", "dead"])
def test_search_is_offered_only_while_the_victim_is_helpless(marks, status):
    party = marks.party
    marks.ask("coins")
    assert (party.requests, "Only someone who is helpless" in told(party.player)[0]) == ([], True)
    party.add_status(marks.merchant, status)
    marks.world.settle()
    party.player.press("search", party.thief, marks.merchant)
    assert len(party.requests) == 1


@pytest.mark.parametrize("take", ["purse", [{"key": POUCH, "count": 1}, {"key": POUCH, "count": "all"}]])
def test_a_request_that_can_be_read_only_in_part_is_refused_whole_and_says_so(marks, take):
    party = marks.party
    marks.open_search()
    request = {"version": 1, "thief": party.thief.uuid, "victim": marks.merchant.uuid, "take": take}
    party.player.eval("(robbery) => void ChatMessage.create({flags: {mugging: {robbery}}})", request)
    assert "Part of the request could not be read" in party.read_by(party.alice)[-1]
    assert marks.wealth(marks.merchant)["Pouch"] == 1


def test_a_robbery_that_could_not_be_undone_is_refused_and_the_search_stays_approved(marks):
    party, world = marks.party, marks.world
    room = MOST["items"] - len(world.actor(party.thief)["items"])
    world.add_many("Item", [{"name": "Pebble", "type": "item"}] * (room - 3), party.thief)
    marks.knock_out()
    marks.ask("everything")
    marks.approve()
    [line] = party.announcements
    assert line.startswith("Shadow takes nothing from Merchant. The thief would then have")
    assert str(MOST["items"]) in line
    marks.ask("coins")
    assert (party.announcements[1:], party.unfinished) == (["Shadow robs Merchant of 12 gp and 30 sp."], [])


def test_a_player_is_told_on_waking_of_what_an_undo_could_not_return(marks):
    party, world = marks.party, marks.world
    knockout, sleep = marks.knock_out(marks.noble), party.add_status(marks.noble, "sleep")
    marks.ask("everything", marks.noble)
    marks.approve()
    world.delete(world.actor_of(party.thief).child("Item", named(world.actor(party.thief), "Arrows")["_id"]))
    world.settle()
    party.gm.press("undoRobbery")
    world.delete(knockout)
    world.settle()
    assert party.read_by(party.bram) == []
    world.delete(sleep)
    assert party.read_by(party.bram) == ["Noble has been robbed. Gone: Arrows ×20."]
