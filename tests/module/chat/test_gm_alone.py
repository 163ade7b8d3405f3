"""A player whose result goes to the GM alone is told that, and nothing more."""

import pytest

from tests.support.alley import KILLING_BLOW, KNOCKOUT, MISS, STANDING
from tests.support.writes import write

TOLD = "Shadow strikes at Guard. The result goes to the GM alone."


@pytest.fixture
def party(gather):
    party = gather()
    party.world.set_setting("mugging.audience", "gm")
    return party


@pytest.mark.parametrize("rolls", [MISS, STANDING, KNOCKOUT], ids=["miss", "standing", "knockout"])
def test_the_player_reads_the_same_line_whatever_the_result(party, rolls):
    party.mug(rolls)
    assert (party.read_by(party.alice), party.read_by(party.bram)) == ([TOLD], [])


def test_sparing_and_undoing_tell_the_player_no_more(party):
    party.world.set_setting("mugging.zeroHp", "game_system")
    party.set_hp(party.guard, 2)
    party.mug((*KILLING_BLOW, 7))
    party.gm.press("spare")
    party.undo()
    assert (party.endings, party.read_by(party.alice)) == (["dead", "knocked_out"], [TOLD])


def test_the_line_does_not_name_a_hidden_victim(party):
    party.world.update(party.guard, {"hidden": True})
    party.mug()
    assert party.read_by(party.alice) == [TOLD.replace("Guard", "Someone")]


def test_a_blow_that_is_resumed_tells_the_player_once(party):
    party.prompt()
    party.gm.cut_off(write("the line", "create", "ChatMessage"), applied=True)
    party.gm.eval("void standin.press('approve')")
    party.world.settle()
    party.gm.reload()
    party.resume()
    assert (party.endings, party.read_by(party.alice)) == (["knocked_out"], [TOLD])


def test_there_is_no_such_line_for_a_denial_or_for_the_gms_own_blow(party):
    party.prompt(())
    party.gm.press("deny")
    party.mug(tab=party.gm)
    assert (party.endings, party.announcements) == (["denied", "knocked_out"], [])
