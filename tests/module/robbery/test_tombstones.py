"""An item that is taken from an unlinked token leaves a tombstone there, over which Undo creates it again."""

from tests.support.robbing import Marks


def tombstones(marks):
    return [
        each["_id"] for each in marks.world.source(marks.merchant)["delta"]["items"] if "_tombstone" in each
    ]


def rob_and_undo(marks):
    marks.knock_out()
    marks.ask("everything")
    marks.approve()
    assert tombstones(marks) != []
    marks.party.gm.press("undoRobbery")


def test_undo_leaves_no_tombstone_on_the_token(gather):
    marks = Marks(gather())
    before = marks.wealth(marks.merchant)
    rob_and_undo(marks)
    assert (marks.wealth(marks.merchant), tombstones(marks)) == (before, [])


def test_nothing_is_lost_where_foundry_refuses_an_item_over_its_tombstone(gather):
    party = gather(switches={"tombstones_block_ids": True})
    marks = Marks(party)
    before = marks.wealth(marks.merchant) + marks.wealth(party.thief)
    rob_and_undo(marks)
    assert party.gm.refusals != []
    assert marks.wealth(marks.merchant) + marks.wealth(party.thief) == before
    party.resume(action="giveUp")
    assert (marks.wealth(marks.merchant) + marks.wealth(party.thief), party.unfinished) == (before, [])
