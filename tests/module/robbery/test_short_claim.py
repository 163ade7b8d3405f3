"""A search that moves nothing holds its locks until its request is deleted, and never saves its record."""

import pytest

from tests.support.jobs import SEARCH
from tests.support.party import told, veto
from tests.support.writes import CALLING_OFF, CLAIM, write

OPENING = write("the opening of the search", "update", "Actor", "flags.mugging.search")
DELETION = write("the deletion of the request", "delete", "ChatMessage")


@pytest.fixture
def party(gather):
    party = gather("assistant")
    SEARCH.prepare(party)
    return party


def approve_until(party, held):
    party.gm.hold_at(held)
    party.approve()
    assert party.gm.is_held


def release(party):
    party.gm.release()
    party.world.run_timers()
    assert (party.unfinished, party.requests) == ([], [])


def withdraw(party):
    party.player.eval("() => game.messages.contents.at(-1).delete().then(() => null)")


def test_an_approval_that_a_denial_overtakes_opens_nothing(party):
    approve_until(party, CLAIM)
    party.assistant.press("deny")
    release(party)
    assert (SEARCH.approvals(party), [each["ending"] for each in party.ledger]) == ([], ["denied"])


def test_a_denial_that_an_approval_overtakes_says_nothing(party):
    party.assistant.hold_at(CLAIM)
    party.assistant.press("deny")
    party.approve()
    party.assistant.release()
    party.world.settle()
    SEARCH.check(party)


def test_a_take_waits_until_the_search_has_ended(gather):
    party = gather("second_player")
    SEARCH.prepare(party)
    party.gm.delay(DELETION)
    party.approve()
    party.second_player.press("take", party.rogue, party.marks.merchant, "Ring")
    assert party.marks.wealth(party.rogue)["Ring"] == 0
    release(party)
    assert party.marks.wealth(party.rogue)["Ring"] == 1


@pytest.mark.parametrize("held", [CLAIM, OPENING], ids=["claim", "opening"])
def test_a_search_that_is_withdrawn_before_it_opens_stays_shut(party, held):
    approve_until(party, held)
    withdraw(party)
    release(party)
    assert (SEARCH.approvals(party), told(party.gm)) == ([], [])


def test_an_approval_that_arrives_after_a_takeover_and_a_take_does_not_offer_the_loot_again(party):
    approve_until(party, OPENING)
    party.resume(party.assistant)
    party.player.press("take", party.thief, party.marks.merchant, "Ring")
    party.world.wait_for(lambda: party.announcements)
    party.world.settle()
    left = SEARCH.approvals(party)
    release(party)
    assert SEARCH.approvals(party) == left
    assert "Ring" not in [find["name"] for find in left[0]["finds"]]


def test_an_approval_that_arrives_after_give_up_is_taken_back(party):
    approve_until(party, OPENING)
    party.resume(party.assistant, "giveUp")
    release(party)
    assert (SEARCH.approvals(party), [each["ending"] for each in party.ledger]) == ([], ["cancelled"])


def test_an_approval_that_lands_in_the_instant_of_giving_up_stands(party):
    approve_until(party, OPENING)
    party.assistant.hold_at(CALLING_OFF)
    party.resume(party.assistant, "giveUp")
    party.gm.release()
    party.world.settle()
    party.assistant.release()
    party.world.settle()
    SEARCH.check(party)


def test_a_vetoed_approval_keeps_its_request_and_can_be_resumed(party):
    lift = veto(party.gm, "preUpdateActor")
    party.assistant.close()
    party.approve()
    assert ("You can resume it" in told(party.gm)[0], len(party.requests)) == (True, 1)
    lift()
    party.resume()
    SEARCH.check(party)


def test_a_purse_that_is_typed_in_the_instant_of_approving_is_rolled_only_by_resume(party):
    party.assistant.close()
    approve_until(party, CLAIM)
    party.world.update(
        party.marks.merchant_actor, {"flags.mugging.purseDice": {"version": 1, "text": "1d6 cp"}}
    )
    party.gm.release()
    party.world.settle()
    assert ("You can resume it" in told(party.gm)[0], SEARCH.approvals(party)) == (True, [])
    party.resume()
    SEARCH.check(party)
    assert 1 <= party.marks.wealth(party.marks.merchant)["cp"] <= 6


def test_a_new_message_with_the_requests_id_does_not_open_the_search_again(party):
    [request] = party.world.messages
    party.approve()
    before = len(party.world.log.writes)
    script = (
        "({_id, flags}) => ChatMessage.implementation.create({_id, flags}, {keepId: true}).then(() => null)"
    )
    party.player.eval(script, request)
    party.world.run_timers()
    assert [each.tab for each in party.world.log.writes[before:]] == [party.player.name]
