"""The buttons with which a robbery is reviewed, made and undone."""

from playwright.sync_api import expect

from tests.support.party import panel, told, veto
from tests.support.robbing import row, undo_robbery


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


def test_the_window_follows_the_sheet_and_the_purse_is_taken_with_what_else_is_ticked(marks):
    window = marks.open_up()
    row(window, "Arrows").get_by_role("spinbutton").fill("5")
    marks.set_gold(marks.merchant, 7)
    expect(row(window, "Gold pieces")).to_contain_text("of 7")
    marks.take(window, "coins", "Ring")
    assert marks.party.announcements == ["Shadow robs Merchant of 7 gp, 30 sp, Arrows ×5, and Ring."]


def test_a_double_click_takes_once(marks):
    window = marks.open_up()
    row(window, "Arrows").get_by_role("spinbutton").fill("5")
    window.locator('[data-action="ticked"]').dblclick()
    marks.world.settle()
    assert (marks.wealth(marks.party.thief)["Arrows"], len(marks.party.announcements)) == (5, 1)


def test_undo_returns_what_is_still_there_and_says_what_is_not(marks):
    party, world = marks.party, marks.world
    marks.take(marks.open_up(), "ticked", "Gold pieces", "Dagger", "Rope")
    thief = world.actor_of(party.thief)
    marks.set_gold(party.thief, 5)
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
    party = marks.party.join(["second_player"])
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
