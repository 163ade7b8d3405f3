"""Robberies that cross with each other, with a waking and with spending, and their undoing."""

import pytest

from tests.support.goods import ARROWS, ars_coins, named
from tests.support.party import ROUND, told
from tests.support.robbing import Marks
from tests.support.writes import CLAIM, PAGE, RECORD, write

ARRIVAL = write("the arrival of the items", "create", "Item")


@pytest.fixture
def marks(gather):
    return Marks(gather("second_player"))


def held_half_way(marks):
    """Knock the merchant out, and approve a robbery that then waits at its first write to an actor."""
    party = marks.party
    party.mug(victim=marks.merchant)
    marks.ask("everything")
    party.gm.hold_at(ARRIVAL)
    marks.approve()
    assert party.gm.is_held


def test_of_two_players_who_take_the_same_ring_one_gets_it_and_the_other_is_told(marks):
    party = marks.party
    marks.open_search()
    party.gm.hold()
    for tab, thief in ((party.player, party.thief), (party.second_player, party.rogue)):
        tab.press("take", thief, marks.merchant, "Ring")
    party.gm.release()
    marks.world.settle()
    assert [marks.wealth(each)["Ring"] for each in (party.thief, party.rogue, marks.merchant)] == [1, 0, 0]
    assert party.announcements == [
        "Shadow robs Merchant of Ring.",
        "Rogue takes nothing from Merchant. Some of what was asked for was already gone.",
    ]


def test_a_victim_who_wakes_before_the_gm_has_answered_loses_nothing(marks):
    party = marks.party
    party.mug(victim=marks.merchant)
    goods = marks.wealth(marks.merchant)
    marks.ask("everything")
    party.advance(7 * ROUND)
    assert (marks.wealth(marks.merchant), party.requests) == (goods, [])
    assert any("Shadow takes nothing from Merchant. Only someone" in text for text in party.announcements)


def test_a_robbery_that_has_begun_is_finished_before_the_victim_wakes(marks):
    party = marks.party
    held_half_way(marks)
    party.advance(7 * ROUND)
    party.gm.release()
    marks.world.settle()
    assert (marks.wealth(marks.merchant), party.state(marks.merchant)) == ({"Claw": 1, "Sleep": 1}, (18,))
    assert [text.split()[1] for text in party.announcements] == ["robs", "wakes"]


def test_coins_that_the_thief_gains_meanwhile_are_kept(marks):
    party = marks.party
    marks.world.add("Item", ars_coins("gp", 1), marks.world.actor_of(party.thief))
    held_half_way(marks)
    marks.set_gold(party.thief, 100)
    party.gm.release()
    marks.world.settle()
    assert marks.wealth(party.thief)["gp"] == 112


@pytest.mark.parametrize(("gold", "plans"), [(12, 1), (2, 2)])
def test_the_plan_that_is_made_beside_the_claim_is_used_only_if_the_sheets_stay_the_same(marks, gold, plans):
    party = marks.party
    marks.knock_out()
    marks.ask("everything")
    party.gm.hold_at(CLAIM)
    marks.approve()
    assert party.gm.engine_calls.count("rob") == 1
    marks.set_gold(marks.merchant, gold)
    party.gm.release()
    marks.world.settle()
    assert (marks.wealth(party.thief)["gp"], marks.wealth(marks.merchant)["gp"]) == (gold, 0)
    assert (party.gm.engine_calls.count("rob"), told(party.gm)) == (plans, [])


def test_coins_that_leave_the_victim_meanwhile_stop_the_robbery_and_give_up_puts_all_back(marks):
    party = marks.party
    own, goods = marks.wealth(party.thief), marks.wealth(marks.merchant)
    held_half_way(marks)
    marks.set_gold(marks.merchant, 2)
    party.gm.release()
    marks.world.settle()
    assert "You can resume it" in told(party.gm)[0]
    party.gm.press("giveUp")
    assert (marks.wealth(party.thief), marks.wealth(marks.merchant)) == (own, {**goods, "gp": 2})


@pytest.mark.parametrize("change", ["shot", "dropped"])
def test_an_item_that_changes_meanwhile_stops_the_robbery_and_is_not_doubled(marks, change):
    party, world = marks.party, marks.world
    own = marks.wealth(party.thief)
    held_half_way(marks)
    arrows = world.actor_of(marks.merchant).child("Item", ARROWS)
    world.update(arrows, {"system.quantity": 5}) if change == "shot" else world.delete(arrows)
    goods = marks.wealth(marks.merchant)
    party.gm.release()
    world.settle()
    assert "has changed on the sheet" in told(party.gm)[0]
    party.gm.press("giveUp")
    assert (marks.wealth(party.thief), marks.wealth(marks.merchant)) == (own, goods)


@pytest.mark.parametrize(
    "lost",
    [
        write("the save", "update", PAGE, f"{RECORD}.body.plan.phase", lambda phase: phase == "taking"),
        write("the victim's receipt", "update", "Actor", "flags.mugging.receipt"),
    ],
    ids=lambda lost: lost.name,
)
def test_either_the_record_or_a_receipt_shows_that_an_absent_item_was_used_up(marks, lost):
    party, world = marks.party, marks.world
    marks.open_search()
    party.gm.delay(lost)
    party.player.press("take", party.thief, marks.merchant, "Rope")
    thief = world.actor_of(party.thief)
    world.delete(thief.child("Item", named(world.actor(thief), "Rope")["_id"]))
    party.gm.reload()
    assert [marks.wealth(each)["Rope"] for each in (party.thief, marks.merchant)] == [0, 0]
    assert party.announcements == ["Shadow robs Merchant of Rope."]


def test_an_undo_that_can_return_nothing_is_kept_for_later(marks):
    party = marks.party
    marks.open_search()
    party.player.press("take", party.thief, marks.merchant, "Dagger")
    marks.knock_out(party.thief)
    marks.ask("everything", party.thief, tab=party.second_player, thief=party.rogue)
    marks.approve()
    party.gm.press("undoRobbery", 0)
    assert "undo that first" in told(party.gm)[0]
    for _ in range(2):
        party.gm.press("undoRobbery")
    assert marks.wealth(marks.merchant)["Dagger"] == 1


def test_coins_that_arrive_while_a_lagging_tab_takes_over_are_not_taken_back(gather):
    party = gather("assistant", system="dnd5e")
    marks = Marks(party)
    own = marks.wealth(party.thief)["gp"]
    marks.knock_out()
    marks.ask("coins")
    party.gm.hold_at(write("the arrival of the coins", "update", "Actor", "system.currency"))
    marks.approve()

    # The other tab had not yet heard of the plan when it made its claim.
    party.assistant.hold_at(write("the confirmation of the claim", "update", PAGE))
    claim = """async (record) => {
        const { Claim } = await standin.load("scripts/gm/ledger/claim.mjs");
        const { context } = await standin.load("scripts/gm/this-tab.mjs");
        void Claim.takeOver(context, { ...record, body: { ...record.body, plan: null } });
    }"""
    party.assistant.eval(claim, party.unfinished[0])
    party.world.wait_for(lambda: party.assistant.is_held)
    party.gm.release()
    party.world.settle()
    written_to = [each.data[0]["_id"] for each in party.writes("Actor")]
    assert written_to.count(party.world.actor_of(party.thief).id) == 1

    party.assistant.release()
    party.assistant.reload()
    party.gm.reload()
    party.world.wait_for(lambda: not party.unfinished)
    assert [marks.wealth(each)["gp"] for each in (party.thief, marks.merchant)] == [own + 12, 0]
