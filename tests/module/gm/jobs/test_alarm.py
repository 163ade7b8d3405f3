"""The alarm: when it is offered, what the table reads of it, and its Undo."""

import pytest

from tests.support.alley import MISS
from tests.support.party import ROUND, told
from tests.support.writes import nth_write

ALARM = "Guard raises the alarm!"


@pytest.fixture
def party(gather):
    party = gather("assistant")
    party.mark("unaware", *party.guards)
    party.world.settle()
    return party


def miss(party):
    party.mug(MISS)


def waking(party):
    party.mug()
    party.advance(7 * ROUND)


def sneak(party, roll=41):
    party.give_chance(40, party.thief)
    party.prompt((roll,))
    party.gm.press("sneak")


def marks_of(party):
    return [party.mark_of(each) for each in party.guards]


def alarms(party, user):
    return [line for line in party.read_by(user) if "alarm" in line]


def offers(party):
    return [each for each in party.world.messages if "alarm" in each["flags"]["mugging"].get("news", {})]


@pytest.mark.parametrize("cause", [miss, sneak, waking])
def test_the_table_reads_one_line_however_often_and_by_whomever_it_is_clicked(party, cause):
    cause(party)
    assert alarms(party, party.bram) == []
    for tab in (party.gm, party.assistant):
        tab.hold()
        tab.press("alarm")
    for tab in (party.gm, party.assistant):
        tab.release()
    party.world.settle()
    party.gm.reload()
    party.gm.press("alarm")
    assert (alarms(party, party.bram), marks_of(party)) == ([ALARM], ["alert"] * 3)


def test_a_sneak_that_succeeds_and_a_victim_whom_a_spell_keeps_down_offer_none(party):
    sneak(party, 40)
    party.mug()
    party.add_status(party.guard, "sleep")
    party.advance(7 * ROUND)
    assert (len(party.announcements), offers(party)) == (2, [])


@pytest.mark.parametrize("secret", [{"hidden": True}, {"displayName": 0}, {"disposition": -2}])
def test_the_line_tells_neither_a_secret_name_nor_who_heard(party, secret):
    miss(party)
    party.world.update(party.guard, secret)
    party.world.update(party.guards[1], {"hidden": True})
    party.world.settle()
    party.gm.press("alarm")
    assert alarms(party, party.bram) == ["The alarm is raised!"]
    assert party.world.messages[-1]["flags"]["mugging"]["news"] == {"token": "", "version": 1}
    assert told(party.gm) == ["The alarm is raised. Guards now alert: 2."]


@pytest.mark.parametrize("cause", [miss, sneak, waking])
def test_the_line_goes_to_those_who_are_shown_results(party, cause):
    party.world.set_setting("mugging.audience", "participants")
    cause(party)
    party.gm.press("alarm")
    assert (alarms(party, party.alice), alarms(party, party.bram)) == ([ALARM], [])


@pytest.mark.parametrize("cause", [miss, waking])
def test_undo_of_the_blow_takes_back_its_alarm_and_the_line(party, cause):
    cause(party)
    party.gm.press("alarm")
    party.undo()
    assert (marks_of(party), alarms(party, party.bram)) == (["unaware"] * 3, [])


def test_the_line_of_a_waking_raises_no_alarm_once_the_blow_is_undone(party):
    waking(party)
    party.undo()
    party.gm.press("alarm")
    assert (marks_of(party), told(party.gm)) == (["unaware"] * 3, ["This mugging has been undone."])


def test_an_alarm_that_arrives_after_another_gms_undo_leaves_nothing(party):
    miss(party)
    party.assistant.hold_at(nth_write(1))
    party.assistant.press("alarm")
    party.undo()
    party.assistant.release()
    party.world.settle()
    assert (marks_of(party), alarms(party, party.bram)) == (["unaware"] * 3, [])


def test_a_mark_by_hand_that_crosses_another_gms_alarm_stands_with_no_error(party):
    for state in ("alert", "unaware"):
        party.gm.press("mark", state, party.guards[1])
    miss(party)
    party.gm.hold_at(nth_write(1))
    party.gm.press("mark", "alert", party.guards[1])
    party.assistant.press("alarm")
    party.gm.release()
    party.world.settle()
    assert told(party.gm)[2:] == ["Tokens marked alert: 1."]
    party.undo()
    assert marks_of(party) == ["unaware", "alert", "unaware"]


def test_a_copy_of_the_victim_can_raise_it_although_the_blow_is_undone(party):
    party.mug()
    party.world.copy_token(party.guard, party.world.scene)
    party.undo()
    party.advance(7 * ROUND)
    party.gm.press("alarm")
    assert (marks_of(party), alarms(party, party.bram)) == (["alert"] * 3, [ALARM])


def test_the_list_of_recent_muggings_offers_it_once_the_victim_has_woken(party):
    party.mug()
    assert not party.gm.view("panel")["recent"][0]["alarm"]
    party.advance(7 * ROUND)
    assert party.gm.view("panel")["recent"][0]["alarm"]
