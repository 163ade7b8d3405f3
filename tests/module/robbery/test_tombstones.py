"""An item that is taken from an unlinked token leaves a tombstone there, over which Undo creates it again."""

from tests.support.alley import GM_ROLLS
from tests.support.party import Gathering
from tests.support.robbing import Marks, undo_robbery


def tombstones(marks):
    return [
        each["_id"] for each in marks.world.source(marks.merchant)["delta"]["items"] if "_tombstone" in each
    ]


def rob_and_undo(marks):
    marks.take(marks.open_up(), "everything")
    assert tombstones(marks) != []
    marks.party.click(undo_robbery(marks.party.gm))


def test_undo_leaves_no_tombstone_on_the_token(marks):
    before = marks.wealth(marks.merchant)
    rob_and_undo(marks)
    assert (marks.wealth(marks.merchant), tombstones(marks)) == (before, [])


def test_nothing_is_lost_where_foundry_refuses_an_item_over_its_tombstone(world, kept_bridge):
    party = Gathering(kept_bridge)(world(settings=GM_ROLLS, switches={"tombstones_block_ids": True}))
    marks = Marks(party)
    before = marks.wealth(marks.merchant) + marks.wealth(party.thief)
    rob_and_undo(marks)
    assert party.gm.refusals != []
    assert marks.wealth(marks.merchant) + marks.wealth(party.thief) == before
    party.resume(action="giveUp")
    assert (marks.wealth(marks.merchant) + marks.wealth(party.thief), party.unfinished) == (before, [])
