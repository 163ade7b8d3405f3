"""What is kept of a search that the GM approves, for the actor's other tokens."""

import pytest

from tests.support.goods import DAGGER
from tests.support.robbing import Marks


@pytest.fixture
def marks(gather):
    marks = Marks(gather())
    marks.knock_out()
    marks.knock_out(marks.other_merchant)
    return marks


def test_what_was_struck_off_one_guard_starts_struck_off_on_the_next(marks):
    marks.ask("coins")
    marks.party.gm.press("edit", {"name": "find", "row": DAGGER, "checked": False})
    marks.approve()
    marks.ask("everything", marks.other_merchant)
    marks.approve()
    loot = marks.wealth(marks.party.thief)
    assert (loot["Arrows"], loot["Dagger"]) == (20, 0)
