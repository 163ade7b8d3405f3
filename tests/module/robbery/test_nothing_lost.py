"""Robberies that cross with each other, with a waking and with spending, and their undoing."""

import pytest
from playwright.sync_api import expect

from tests.support.alley import GM_ROLLS
from tests.support.goods import ARROWS, ars_coins, named
from tests.support.party import ROUND, Gathering, button, panel, told, veto
from tests.support.robbing import Marks, row, undo_robbery
from tests.support.writes import PAGE, write

ARRIVAL = write("the arrival of the items", "create", "Item")


def held_half_way(marks):
    """Knock the merchant out, and approve a robbery that then waits at its first write to an actor."""
    party = marks.party
    party.mug(victim=marks.merchant)
    marks.ask("everything")
    party.gm.hold_at(ARRIVAL)
    marks.approve()
    assert party.gm.is_held


def set_gold(marks, token, count):
    actor = marks.world.actor_of(token)
    heap = named(marks.world.actor(actor), "Gold Coins")
    marks.world.update(actor.child("Item", heap["_id"]), {"system.quantity": count})


def test_of_two_players_who_take_the_same_ring_one_gets_it_and_the_other_is_told(marks):
    party = marks.party
    windows = marks.open_up(), marks.search(tab=party.second_player, thief=party.rogue)
    party.gm.hold()
    for window in windows:
        marks.take(window, "ticked", "Ring")
    party.gm.release()
    marks.world.settle()
    assert [marks.wealth(each)["Ring"] for each in (party.thief, party.rogue, marks.merchant)] == [1, 0, 0]
    assert party.announcements == [
        "Shadow robs Merchant of Ring.",
        "Rogue takes nothing from Merchant. Some of what was asked for was already gone.",
    ]


def test_a_take_that_cannot_begin_by_itself_waits_for_the_gm(marks):
    party = marks.party
    window = marks.open_up()
    lift = veto(party.gm, "preCreateJournalEntryPage")
    marks.take(window, "ticked", "Ring")
    lift()
    assert (len(told(party.gm)), marks.wealth(party.thief)["Ring"]) == (1, 0)
    party.click(party.gm.chat.last.get_by_role("button", name="Review"))
    marks.approve()
    assert party.announcements == ["Shadow robs Merchant of Ring."]


def test_a_double_click_takes_once(marks):
    window = marks.open_up()
    row(window, "Arrows").get_by_role("spinbutton").fill("5")
    window.locator('[data-action="ticked"]').dblclick()
    marks.world.settle()
    assert (marks.wealth(marks.party.thief)["Arrows"], len(marks.party.announcements)) == (5, 1)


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
    set_gold(marks, party.thief, 100)
    party.gm.release()
    marks.world.settle()
    assert marks.wealth(party.thief)["gp"] == 112


def test_coins_that_leave_the_victim_meanwhile_stop_the_robbery_and_give_up_puts_all_back(marks):
    party = marks.party
    own, goods = marks.wealth(party.thief), marks.wealth(marks.merchant)
    held_half_way(marks)
    set_gold(marks, marks.merchant, 2)
    party.gm.release()
    marks.world.settle()
    assert "You can resume it" in told(party.gm)[0]
    party.click(button(party.gm, "giveUp"))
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
    party.click(button(party.gm, "giveUp"))
    assert (marks.wealth(party.thief), marks.wealth(marks.merchant)) == (own, goods)


def test_an_undo_that_can_return_nothing_is_kept_for_later(marks):
    party = marks.party
    marks.take(marks.open_up(), "ticked", "Dagger")
    marks.knock_out(party.thief)
    marks.ask("everything", party.thief, tab=party.second_player, thief=party.rogue)
    marks.approve()
    party.click(undo_robbery(party.gm).first)
    assert "undo that first" in told(party.gm)[0]
    for _ in range(2):
        party.click(undo_robbery(party.gm).last)
    assert marks.wealth(marks.merchant)["Dagger"] == 1


def test_undo_returns_what_is_still_there_and_says_what_is_not(marks):
    party, world = marks.party, marks.world
    marks.take(marks.open_up(), "ticked", "Gold pieces", "Dagger", "Rope")
    thief = world.actor_of(party.thief)
    set_gold(marks, party.thief, 5)
    [rope] = (each for each in world.actor(thief)["items"] if each["name"] == "Rope")
    world.delete(thief.child("Item", rope["_id"]))
    world.settle()
    assert undo_robbery(party.player).count() == 0
    party.click(undo_robbery(party.gm))
    assert [marks.wealth(marks.merchant)[name] for name in ("gp", "Dagger", "Rope")] == [5, 1, 0]
    missing = "Not returned, as the thief no longer has it: 7 gp and Rope."
    assert (told(party.gm), missing in party.announcements[0]) == ([missing], True)
    assert undo_robbery(party.gm).count() == 0


def test_undoing_a_mugging_says_that_its_robberies_stand_and_offers_to_undo_them(marks):
    party = marks.party
    goods = marks.wealth(marks.merchant)
    party.mug(victim=marks.merchant)
    marks.ask("coins")
    marks.approve()
    marks.ask("everything", tab=party.second_player, thief=party.rogue)
    party.undo()
    reminder = party.gm.chat.filter(has_text="The mugging of Merchant is undone, but the robbery stands")
    assert marks.wealth(marks.merchant) == {"Claw": 1, "Sleep": 1}
    party.click(reminder.get_by_role("button", name="Undo the robbery"))
    assert marks.wealth(marks.merchant) == goods
    expect(reminder).to_have_count(0)


def test_a_robbery_can_be_undone_from_the_list_of_recent_muggings_once_the_chat_is_cleared(marks):
    party = marks.party
    marks.take(marks.open_up(), "coins")
    marks.world.clear_chat()
    recent = panel(party.gm).locator("article", has_text="Took 12 gp and 30 sp")
    party.click(recent.get_by_role("button", name="Undo"))
    assert (marks.wealth(marks.merchant)["gp"], told(party.gm)) == (12, [])


def test_coins_that_arrive_while_a_lagging_tab_takes_over_are_not_taken_back(kept_world, kept_bridge):
    party = kept_world(Gathering(kept_bridge, ("assistant",), "dnd5e"), system="dnd5e", settings=GM_ROLLS)
    marks = Marks(party)
    own = marks.wealth(party.thief)["gp"]
    marks.knock_out()
    marks.ask("coins")
    party.gm.hold_at(write("the arrival of the coins", "update", "Actor", "system.currency"))
    marks.approve()

    # The other tab had not yet heard of the plan when it made its claim.
    party.assistant.hold_at(write("the confirmation of the claim", "update", PAGE))
    claim = """async (record) => {
        const { Claim } = await import("/modules/mugging/scripts/gm/ledger/claim.mjs");
        const { context } = await import("/modules/mugging/scripts/gm/this-tab.mjs");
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
